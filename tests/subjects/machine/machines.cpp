#include "machines.hpp"

#include <fmt/core.h>

#include "lts/systems.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::test {

std::string scxml(const std::string& content, const std::string& attributes) {
  return fmt::format("<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" {}>\n{}\n</scxml>\n",
                     attributes, content);
}

std::string send(const std::string& name) {
  return fmt::format(R"(<send event="{}" target="#_parent"/>)", name);
}

namespace uml {
namespace {

std::string next_id() {
  static int count = 0;
  return fmt::format("_{}", ++count);
}

}  // namespace

std::string file(const std::string& machine, const std::string& beside) {
  constexpr std::string_view signal =
      R"(<packagedElement xmi:type="uml:Signal" xmi:id="signal_{0}" name="{0}"/>
<packagedElement xmi:type="uml:SignalEvent" xmi:id="on_{0}" signal="signal_{0}"/>
)";
  constexpr std::string_view time =
      R"(<packagedElement xmi:type="uml:TimeEvent" xmi:id="on_t{0}" isRelative="true">
<when xmi:type="uml:TimeExpression"><expr xmi:type="uml:LiteralInteger" value="{0}"/></when></packagedElement>
)";
  std::string events = fmt::format(time, 5) + fmt::format(time, 8);
  for (const char* name : {"a", "b", "c", "d"}) {
    events += fmt::format(signal, name);
  }
  return fmt::format(
      R"(<uml:Model xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML">
<packagedElement xmi:type="uml:StateMachine" xmi:id="main" name="Main">
{}</packagedElement>
{}{}</uml:Model>
)",
      machine, beside, events);
}

std::string region(const std::string& initial, const std::string& content) {
  const std::string id = next_id();
  const std::string start =
      fmt::format(R"(<subvertex xmi:type="uml:Pseudostate" xmi:id="{}"/>)", id);
  return R"(<region xmi:type="uml:Region">)" +
         (initial.empty() ? "" : start + transition(id, initial)) + content + "</region>\n";
}

std::string state(const std::string& name, const std::string& content) {
  return fmt::format(R"(<subvertex xmi:type="uml:State" xmi:id="{0}" name="{0}">{1}</subvertex>)",
                     name, content) +
         "\n";
}

std::string loud_state(const std::string& name, const std::string& content) {
  return state(name, code("entry", "enter_" + name) + code("exit", "exit_" + name) + content);
}

std::string final_state(const std::string& name) {
  return fmt::format(R"(<subvertex xmi:type="uml:FinalState" xmi:id="{0}" name="{0}"/>)", name);
}

std::string pseudostate(const std::string& name, const std::string& kind, const std::string& tag) {
  return fmt::format(R"(<{2} xmi:type="uml:Pseudostate" xmi:id="{0}" name="{0}" kind="{1}"/>)",
                     name, kind, tag);
}

std::string code(const std::string& tag, const std::string& body, const std::string& language) {
  return fmt::format(
      R"(<{0} xmi:type="uml:Opaque{1}"><language>{2}</language><body>{3}</body></{0}>)", tag,
      tag == "specification" ? "Expression" : "Behavior", language, as_markup(body));
}

std::string integer(const std::string& name, int first) {
  return fmt::format(R"(<ownedAttribute xmi:type="uml:Property" name="{}">
<type xmi:type="uml:PrimitiveType" href="pathmap://UML_LIBRARIES/UMLPrimitiveTypes.library.uml#Integer"/>
<defaultValue xmi:type="uml:LiteralInteger" {}/></ownedAttribute>)",
                     name, first == 0 ? "" : fmt::format(R"(value="{}")", first));
}

std::string transition(const std::string& source, const std::string& target, const Arc& arc) {
  const std::string id = next_id();
  std::string text = fmt::format(
      R"(<transition xmi:type="uml:Transition" xmi:id="{}" kind="{}" source="{}" target="{}")", id,
      arc.kind, source, target);
  text +=
      arc.guard.empty()
          ? ">"
          : fmt::format(
                R"( guard="{0}g"><ownedRule xmi:type="uml:Constraint" xmi:id="{0}g">{1}</ownedRule>)",
                id, code("specification", arc.guard));
  text += arc.effect.empty() ? "" : code("effect", arc.effect);
  text += arc.on.empty()
              ? ""
              : fmt::format(R"(<trigger xmi:type="uml:Trigger" event="on_{}"/>)", arc.on);
  return text + "</transition>\n";
}

}  // namespace uml

Words walk(const std::string& name, const std::string& text, const std::string& events) {
  const TempFile model(name, text);
  const json report = json_of(Words{"simulate", model.path()} +
                              (events.empty() ? Words{} : Words{"--events", events}));
  Words steps;
  for (const json& step : report["steps"]) {
    steps.push_back(join(step["outputs"].get<Words>(), " ") + ">" +
                    join(step["states"].get<Words>(), " "));
  }
  return steps;
}

testing::AssertionResult has_traces(const std::string& name, const std::string& text,
                                    const std::string& system, const Words& options) {
  const TempFile model(name, text);
  const Reply reply =
      sosie(Words{"lts", "compare", model.path(), model.beside("expected.aut", aut(system)), "--by",
                  "trace", "--rename", R"(ctr \(.*\) -> ?\1)", "--rename", R"(obs \(.*\) -> !\1)"} +
            options);
  return reply.status == 0 ? testing::AssertionSuccess()
                           : testing::AssertionFailure() << reply.out << reply.messages;
}

std::string refusal_of(const std::string& name, const std::string& text, const Words& options) {
  const TempFile model(name, text);
  const Reply reply =
      sosie(Words{"convert", model.path(), "-o", model.folder() + "/out.aut"} + options);
  EXPECT_EQ(reply.status, 2) << reply.out;
  return reply.messages;
}

std::string car_alarm(const std::string& name) {
  return project_path("examples/car-alarm/" + name);
}

}  // namespace sosie::test
