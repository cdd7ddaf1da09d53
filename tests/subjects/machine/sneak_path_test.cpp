// A suite notices a reaction to an input that the model ignores.

#include <fmt/core.h>

#include <set>
#include <string>

#include "machines.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

class SneakPath : public testing::Test {
 protected:
  /// Gives what the mutants of `SP` do, each after its state. All must be valid.
  std::set<std::string> generate(const std::string& name, const std::string& text,
                                 const Words& options = {}) {
    name_ = name;
    const json report =
        json_of(Words{"generate", home_.beside(name, text), "-o", suite_} + options);
    EXPECT_FALSE(is_noticed(text));
    std::set<std::string> reactions;
    for (const json& mutant : report["mutants"]) {
      if (mutant["operator"] == "SP") {
        EXPECT_THAT(mutant["status"], testing::AnyOf("killed", "equivalent")) << mutant;
        reactions.insert(mutant["scope"].get<std::string>() + ": " +
                         mutant["after"].get<std::string>());
      }
    }
    return reactions;
  }

  [[nodiscard]] bool is_noticed(const std::string& version) const {
    const Reply reply =
        sosie({"test", suite_, "--against", home_.beside("other-" + name_, version)});
    EXPECT_LE(reply.status, 1) << reply.messages;
    return reply.status == 1;
  }

 private:
  TempFile home_{"home", ""};
  std::string suite_ = home_.folder() + "/suite";
  std::string name_;
};

constexpr const char* fan_timer = R"(<send id="t" event="Over" delay="90s"/>)";

/// `extra` is a further transition of `state`.
std::string fan(const std::string& state = "none", const std::string& extra = "") {
  const std::string text = scxml(fmt::format(
      R"(<state id="Idle"><transition event="Damp" target="Run"/></state>
<state id="Run"><onentry>{}{}</onentry><onexit><cancel sendid="t"/></onexit>
<transition event="Over" target="Idle">{}</transition><transition event="Pin" target="Pinned"/></state>
<state id="Pinned"><transition event="Unpin" target="Run"/></state>)",
      fan_timer, send("Spin"), send("Stop")));
  const std::string tag = fmt::format(R"(<state id="{}">)", state);
  return replace_all(text, tag, tag + extra);
}

TEST_F(SneakPath, EachIgnoredInputIsTestedForOutputsMovesAndRestarts) {
  generate("fan.scxml", fan());
  const std::vector<Words> ignored = {{"Idle", "Pin"},  {"Idle", "Unpin"},  {"Run", "Damp"},
                                      {"Run", "Unpin"}, {"Pinned", "Damp"}, {"Pinned", "Pin"}};
  for (const Words& pair : ignored) {
    SCOPED_TRACE(pair[0] + " " + pair[1]);
    const auto with = [&](const std::string& rest) {
      return fan(pair[0], fmt::format(R"(<transition event="{}"{}</transition>)", pair[1], rest));
    };
    EXPECT_TRUE(is_noticed(with(">" + send("Beep"))));
    for (const char* target : {"Idle", "Run", "Pinned"}) {
      EXPECT_TRUE(target == pair[0] || is_noticed(with(fmt::format(R"( target="{}">)", target))))
          << target;
    }
    EXPECT_TRUE(pair[0] != "Run" ||
                is_noticed(with(fmt::format(R"(><cancel sendid="t"/>{})", fan_timer))));
  }
}

TEST_F(SneakPath, ThePartialCriterionHasNone) {
  EXPECT_THAT(generate("fan.scxml", fan(), {"--partial"}), testing::IsEmpty());
}

TEST_F(SneakPath, ARestartInUmlIsNoticedWithoutTheEntryThatWouldBetrayIt) {
  using namespace uml;
  const auto machine = [](const std::string& inside, const std::string& timed) {
    return file(region("s", state("s") + state("t", code("entry", "start") + inside) +
                                transition("s", "t", {"a"}) +
                                transition(timed, "s", {"t5", "", "stop"})));
  };
  const std::string clock = region("w", state("w") + transition("w", "w", {"a"}));
  generate("m.uml", machine("", "t"), {"--operators", "SP"});
  EXPECT_TRUE(is_noticed(machine(clock, "w")));

  const std::string steps = region("u", state("u") + state("v") + transition("u", "v", {"b"}));
  generate("m.uml", machine(steps, "t"), {"--operators", "SP"});
  for (const std::string inner : {"u", "v"}) {
    const std::string loop = transition("w", "w", {"a", "In(" + inner + ")"});
    EXPECT_TRUE(is_noticed(machine(steps + region("w", state("w") + loop), "w"))) << inner;
  }
}

TEST_F(SneakPath, AnInputIsTriedWhileItsGuardsAreFalseAndUnderTheirConditions) {
  const auto gate = [](const std::string& in_shut, const std::string& in_off) {
    return scxml(fmt::format(
                     R"x(<datamodel><data id="n" expr="0"/></datamodel>
<state id="Off"><transition event="On" target="Up"/>{}</state>
<state id="Up"><transition event="Down" target="Off"/>
<transition event="Coin" cond="n &lt; 2"><assign location="n" expr="n + 1"/></transition>
<transition event="Go" cond="(n + 1) * 2 > 5 &amp;&amp; (n &lt; 3 || n > 7)">{}</transition>
<state id="Shut">{}</state></state>)x",
                     in_off, send("Pass"), in_shut),
                 R"(datamodel="ecmascript")");
  };
  const auto beep_if = [](const std::string& condition) {
    return fmt::format(R"(<transition event="Go" cond="{}">{}</transition>)", condition,
                       send("Beep"));
  };
  generate("gate.scxml", gate("", ""), {"--operators", "SP"});
  EXPECT_TRUE(is_noticed(gate(beep_if("n != 2"), "")));
  EXPECT_TRUE(is_noticed(gate("", beep_if("n == 2"))));
}

TEST_F(SneakPath, WhatIsTakenFurtherOutIsNotIgnored) {
  const std::string text = R"(<s:scxml xmlns:s="http://www.w3.org/2005/07/scxml">
<s:state id="A"><s:transition event="key" target="C"><s:raise event="click"/></s:transition>
<s:state id="B"><s:transition event="key.up"/></s:state></s:state><s:state id="C"/></s:scxml>)";
  EXPECT_THAT(generate("keys.scxml", text),
              testing::UnorderedElementsAre("C: key gives an output", "C: key leads to B",
                                            "C: key.up gives an output", "C: key.up leads to B"));
}

}  // namespace
}  // namespace sosie::test
