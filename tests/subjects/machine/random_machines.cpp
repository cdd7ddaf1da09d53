#include "random_machines.hpp"

#include <fmt/core.h>

#include "machines.hpp"
#include "support/markup.hpp"

namespace sosie::test {
namespace {

std::string one_of(random::Stream& stream, const Words& words) {
  return words[random::position(stream, words.size())];
}

const Words guards = {"n == 0", "n < 2", "n != 1", "true"};
const Words values = {"(n + 1) % 3", "0", "2 - n"};

std::string scxml_action(random::Stream& stream) {
  const std::string assignment =
      fmt::format(R"(<assign location="n" expr="{}"/>)", one_of(stream, values));
  return one_of(stream, {"", "", send("x"), send("y"), assignment});
}

std::string scxml_state(random::Stream& stream, const std::string& id, const Words& targets,
                        const std::string& content = "") {
  const bool has_timer = random::position(stream, 4) == 0;
  std::string text = fmt::format(R"(<state id="{}"><onentry>{})", id, scxml_action(stream));
  text += has_timer ? fmt::format(R"(<send id="{0}" event="t{0}" delay="{1}s"/>)", id,
                                  2 + random::position(stream, 2))
                    : "";
  text += fmt::format(R"(</onentry><onexit><cancel sendid="{}"/></onexit>)", id);
  for (std::size_t count = 1 + random::position(stream, 2); count > 0; --count) {
    const std::string event =
        has_timer && count == 1 ? "t" + id : one_of(stream, {"a", "b", "a.more", "a b"});
    const std::string guard = random::position(stream, 3) == 0
                                  ? fmt::format(R"(cond="{}")", as_markup(one_of(stream, guards)))
                                  : "";
    const std::string target = one_of(stream, targets);
    text += fmt::format("\n<transition event=\"{}\" {} target=\"{}\">{}</transition>", event, guard,
                        target, scxml_action(stream));
  }
  return text + content + "</state>\n";
}

}  // namespace

std::string random_scxml(random::Stream& stream) {
  const Words all = {"s", "p", "l1", "l2", "r2", "h"};
  std::string left = R"(<history id="h"><transition target="l2"/></history>)";
  std::string right;
  for (const char* number : {"1", "2"}) {
    left += scxml_state(stream, std::string("l") + number, {"l1", "l2", "l2", "s"});
    right += scxml_state(stream, std::string("r") + number, {"r1", "r2"});
  }
  const std::string start = scxml_state(stream, "s", all);
  return scxml(
      R"(<datamodel><data id="n" sosie:type="0..3"/></datamodel>)" + start +
      fmt::format(R"(<parallel id="p"><state id="l">{}</state><state id="r">{}</state></parallel>)",
                  left, right));
}

std::string random_uml(random::Stream& stream) {
  using namespace uml;
  const Words states = {"s", "c", "x", "y"};
  const auto effect = [&] {
    return one_of(stream, {"", "beep", "flash", "n = (n + 1) % 3", "n = 0"});
  };
  const std::string defers = random::position(stream, 3) == 0
                                 ? R"(<deferrableTrigger xmi:type="uml:Trigger" event="on_b"/>)"
                                 : "";
  const std::string inside =
      region("x", state("x", defers) + loud_state("y") + pseudostate("h", "deepHistory"));
  std::string content =
      state("s") + state("c", inside) + pseudostate("p", one_of(stream, {"choice", "junction"}));
  for (const std::string& guard : Words{one_of(stream, guards), "else"}) {
    const Arc branch{.guard = guard, .effect = effect()};
    content += transition("p", one_of(stream, states), branch);
  }
  for (std::size_t count = 0; count < 6; ++count) {
    const Arc arc{one_of(stream, {"a", "b", "a", "b", "t5", "t8"}),
                  random::position(stream, 3) == 0 ? one_of(stream, guards) : "", effect()};
    content += transition(states[count % states.size()],
                          one_of(stream, {"s", "c", "x", "y", "p", "h"}), arc);
  }
  return file(R"(<ownedAttribute name="n" type="small"/>)" + region("s", content),
              R"(<packagedElement xmi:type="uml:PrimitiveType" xmi:id="small" name="0..3"/>)");
}

std::string random_action_system(random::Stream& stream) {
  std::string text = "actions M {\nvar n: 0..3;\nvar on = false;\n";
  for (int count = 0; count < 6; ++count) {
    text += one_of(stream, {"input a", "input b", "input a", "output x", "output y", "internal i"});
    text += " when " + one_of(stream, guards);
    text += one_of(stream, {"", " and on", " and not on"});
    text += " { n = " + one_of(stream, values) + "; ";
    text += one_of(stream, {"", "on = not on;"}) + " }\n";
  }
  return text + "}\n";
}

}  // namespace sosie::test
