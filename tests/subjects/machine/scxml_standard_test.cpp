// What is expected here follows from the W3C's recommendation for SCXML, and from ECMAScript.

#include <fmt/core.h>

#include "formats/machines/read.hpp"
#include "machines.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

constexpr const char* in_ecmascript = R"(datamodel="ecmascript")";

Words steps_of_scxml(const std::string& content, const std::string& events = "") {
  return walk("m.scxml", scxml(content), events);
}

std::string with_condition(const std::string& condition) {
  return scxml(fmt::format(R"(<datamodel><data id="n" expr="2147483647"/></datamodel>
    <state id="no"><transition cond="{}" target="yes"/></state><state id="yes"/>)",
                           as_markup(condition)),
               in_ecmascript);
}

TEST(ScxmlStandard, AStateWithoutAnIdIsDoneTooButNotAsItsParent) {
  EXPECT_THAT(steps_of_scxml(R"(<state id="p">
      <transition event="done.state.p" target="wrong"/><transition event="done.state.*" target="right"/>
      <parallel><state><final/></state><state><final/></state></parallel></state>
      <state id="wrong"/><state id="right"/>)"),
              ElementsAre(">right"));
}

TEST(ScxmlStandard, ATransitionToAHistoryLeavesOnlyWhatLiesBetweenItAndTheRememberedState) {
  const std::string machine = fmt::format(
      R"(<state id="p"><history id="h" type="deep"><transition target="far"/></history>
      <state id="c"><onentry>{}</onentry><onexit>{}</onexit>
        <state id="x"><transition event="on" target="y"/><transition event="back" target="h"/></state>
        <state id="y"/></state>
      <state id="far"/><transition event="again" target="p"/></state>)",
      send("enter"), send("exit"));
  EXPECT_THAT(steps_of_scxml(machine, "on,again,back"),
              ElementsAre("enter>x", ">y", "exit enter>x", ">y"));
  EXPECT_THAT(steps_of_scxml(machine, "back"), ElementsAre("enter>x", "exit>far"));
}

TEST(ScxmlStandard, ASendThatCannotBeDeliveredRaisesAnErrorAndEndsItsBlock) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"(target="display")", "execution"},
      {R"(type="radio")", "execution"},
      {R"(target="#_child")", "communication"},
      {R"(type="basichttp")", "communication"}};
  for (const auto& [attribute, error] : cases) {
    EXPECT_THAT(
        steps_of_scxml(fmt::format(
            R"(<state id="s"><onentry>{}<send event="e" {}/>{}</onentry><onentry>{}</onentry>
                    <transition event="error.{}" target="t"/></state><state id="t"/>)",
            send("before"), attribute, send("skipped"), send("next"), error)),
        ElementsAre("before next>t"))
        << attribute;
  }
}

TEST(ScxmlStandard, RefusesErrorsThatItCannotFollow) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"(<onentry><send event="e" target="#_scxml_7"/></onentry><transition event="error"/>)",
       "depends on the platform"},
      {R"(<onentry><if cond="true"><send event="e" target="x"/></if><raise event="f"/></onentry>)",
       "a <send> in this <if> raises an error"},
      {R"(<onentry><log expr="'at ' + place"/><raise event="f"/></onentry>)",
       "`place` is not declared"},
      {R"(<datamodel><data id="n" expr="0"/></datamodel><onentry><log expr="'n=' + n++"/></onentry>)",
       "<log> that changes a variable"},
      {R"(<datamodel><data id="n" expr="4"/></datamodel><onentry><log expr="n >>= 1"/></onentry>)",
       "<log> that changes a variable"},
      {R"(<onentry><log expr="/* it's */ '//' + place"/><raise event="f"/></onentry>)", "`place`"},
      {R"(<i:include xmlns:i="http://www.w3.org/2001/XInclude" href="more.xml"/>)", "XInclude"}};
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(refusal_of("m.scxml", scxml("<state>" + content + "</state>", in_ecmascript)),
                AllOf(HasSubstr("m.scxml:2:"), HasSubstr(cause)));
  }
  EXPECT_THAT(walk("m.scxml",
                   scxml(R"x(<state id="s"><transition cond="In(&quot;s&quot;)" target="t"/>)x"
                         R"(</state><state id="t"/>)",
                         in_ecmascript),
                   ""),
              ElementsAre(">t"));
  const std::string harmless = R"x(<log expr="'a = b--' + JSON.stringify(_event.data)"/>)x"
                               R"x(<log expr="/* it's c = 1 */ '/*' + 1 // and d++"/>)x";
  EXPECT_THAT(walk("m.scxml",
                   scxml(R"(<state id="s"><onentry>)" + harmless + send("x") + "</onentry></state>",
                         in_ecmascript),
                   ""),
              ElementsAre("x>s"));
}

TEST(ScxmlStandard, OnlyADelayedEventCanBeCancelled) {
  EXPECT_THAT(steps_of_scxml(R"(<state id="s"><onentry><send id="i" event="e"/><cancel sendid="i"/>
      </onentry><transition event="e" target="t"/></state><state id="t"/>)"),
              ElementsAre(">t"));
}

TEST(ScxmlStandard, ASendThatNothingTakesIsAnOutput) {
  EXPECT_TRUE(has_traces("m.scxml", scxml(R"(<state id="s"><transition event="a" target="t">
      <send event="step.one"/><send event="Show"><param name="n" expr="3"/></send>
      <send event="Ring" delay="2s"/><raise event="note"/></transition></state>
      <state id="t"><transition event="step"><send event="Beep"/></transition></state>)"),
                         "0 ?a 1, 1 !Show(3) 2, 2 !Beep 3, 3 !after(2) 4, 4 !Ring 5"));
}

TEST(ScxmlStandard, ARaiseThatNothingTakesIsAnOutputOfAMachineThatSendsNone) {
  EXPECT_TRUE(has_traces(
      "m.scxml",
      scxml(R"(<state><transition event="a"><raise event="Beep"/></transition></state>)"),
      "0 ?a 1, 1 !Beep 0"));
}

TEST(ScxmlStandard, AMutantThatLosesATriggerGainsNoOutput) {
  const std::string text =
      scxml(R"(<state id="s"><transition event="a"><send event="idle"/>)" + send("x") +
            R"(</transition><transition event="idle b"/></state>)");
  Sources sources;
  machines::Alphabet alphabet;
  const machines::Machine original = read_machine(sources.add("m.scxml", text), alphabet);
  const machines::Machine mutant =
      read_machine(sources.add("n.scxml", replace_all(text, "idle b", "b")), alphabet,
                   {.own_events = original.own_events});
  Words outputs;
  for_each_action(mutant, [&](const machines::Action& action) {
    if (action.kind == machines::Action::Kind::output) {
      outputs.push_back(alphabet.name(action.label));
    }
  });
  EXPECT_THAT(outputs, ElementsAre("x"));
}

TEST(ScxmlStandard, NamespacesCountAndNotTheirPrefixes) {
  const std::string text = R"(<a:scxml xmlns:a="http://www.w3.org/2005/07/scxml">
    <datamodel xmlns="http://www.w3.org/2005/07/scxml"><data id="n" xmlns:t="urn:sosie" t:type="4..6"/></datamodel>
    <state xmlns="urn:editor" id="drawn"/><a:state xmlns:a="urn:editor" id="hidden"/><note/>
    <b:state xmlns:b="http://www.w3.org/2005/07/scxml" id="s">
      <transition event="e" cond="n == 4" target="t"/></b:state><a:state id="t"/></a:scxml>)";
  EXPECT_THAT(walk("m.scxml", text, "e"), ElementsAre(">s", ">t"));
}

TEST(ScxmlStandard, AnInputMayHaveANumberAsItsName) {
  EXPECT_THAT(
      steps_of_scxml(R"(<state id="s"><transition event="7" target="t"/></state><state id="t"/>)",
                     "8,7"),
      ElementsAre(">s", ">s", ">t"));
}

/// The values are those of doubles: 2147483647 * 1103515245 is rounded to a multiple of 512.
TEST(Ecmascript, ComputesAsItDoes) {
  for (const char* truth :
       {"(n * 1103515245 + 12345) % 512 === 0", "7 / 2 === 3.5", "-7 % 4 === -3", "1 - -1 === 2",
        "1 < 2 == true", "!false == true", "1e2 === 100", "true || false && false",
        "8 - 2 - 1 === 5", "In('no')"}) {
    EXPECT_THAT(walk("m.scxml", with_condition(truth), ""), ElementsAre(">yes")) << truth;
  }
}

TEST(Ecmascript, RefusesWhatItWouldReadWithAnotherMeaning) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"--n > 0", "`--` changes"},   {"n-- - 1 > 0", "`--` changes"},
      {"n-->0", "`--` changes"},     {"++n > 0", "`++` changes"},
      {"n == 010", "octal"},         {"n < 9007199254740993", "rounded"},
      {"n in 0..4", "`in`"},         {"true and true", "`and`"},
      {"abs(n) > 0", "no function"}, {"In(no)", "as a string"},
      {"n == true", "types"},        {"n == '1'", "no texts"}};
  for (const auto& [condition, cause] : cases) {
    EXPECT_THAT(refusal_of("m.scxml", with_condition(condition)),
                AllOf(HasSubstr("m.scxml:3:"), HasSubstr(cause)));
  }
  EXPECT_THAT(refusal_of("m.scxml", replace_all(with_condition("--n > 0"), in_ecmascript, "")),
              HasSubstr("`--` is not supported"));
}

}  // namespace
}  // namespace sosie::test
