#include <fmt/core.h>

#include "machines.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

Words run(const std::string& content, const std::string& events) {
  return walk("m.scxml", scxml(content), events);
}

std::string loud(const std::string& tag, const std::string& id, const std::string& content = "") {
  return fmt::format(R"(<{0} id="{1}"><onentry>{2}</onentry><onexit>{3}</onexit>{4}</{0}>)", tag,
                     id, send("+" + id), send("-" + id), content);
}

TEST(Scxml, LeavesFromWithinAndEntersFromWithout) {
  const std::string go = R"(<transition event="go" target="y">)" + send("effect") + "</transition>";
  EXPECT_THAT(
      run(loud("parallel", "p", loud("state", "a", loud("state", "a1", go)) + loud("state", "b")) +
              loud("state", "q", loud("state", "x") + loud("state", "y")),
          "go"),
      ElementsAre("+p +a +a1 +b>a1 b", "-b -a1 -a -p effect +q +y>y"));
}

TEST(Scxml, AnInternalTransitionStaysInItsState) {
  const std::string ways =
      R"(<transition event="in" type="internal" target="x"/><transition event="out" target="x"/>)";
  EXPECT_THAT(run(loud("state", "s", ways + loud("state", "x")), "in,out"),
              ElementsAre("+s +x>x", "-x +x>x", "-x -s +s +x>x"));
}

TEST(Scxml, HistoriesRememberOneLevelOrAll) {
  const std::string machine =
      R"(<state id="s"><history id="h" type="{}"><transition target="b"/></history>
      <state id="a"/><transition event="leave" target="out"/>
      <state id="b"><state id="b1"><transition event="on" target="b2"/></state><state id="b2"/></state></state>
      <state id="out"><transition event="back" target="h"/></state>)";
  const auto with = [&](const char* type) {
    return walk("m.scxml", scxml(fmt::format(fmt::runtime(machine), type), R"(initial="out")"),
                "back,on,leave,back");
  };
  EXPECT_THAT(with("shallow"), ElementsAre(">out", ">b1", ">b2", ">out", ">b1"));
  EXPECT_THAT(with("deep"), ElementsAre(">out", ">b1", ">b2", ">out", ">b2"));
}

TEST(Scxml, AParallelStateIsDoneWhenAllItsRegionsAre) {
  EXPECT_THAT(run(R"(<parallel id="p"><transition event="done.state.p" target="end"/>
      <state id="l"><state id="l1"><transition event="a" target="l2"/></state><final id="l2"/></state>
      <state id="r"><state id="r1"><transition event="b" target="r2"/></state><final id="r2"/></state>
      </parallel><final id="end"/>)",
                  "a,b"),
              ElementsAre(">l1 r1", ">l2 r1", ">end"));
}

const std::string counter =
    scxml(R"x(<datamodel><data id="n" expr="0" sosie:type="0..3"/></datamodel>
<state id="s"><transition event="up" cond="n &lt; 2 and In('s')"><assign location="n" expr="n + 1"/>
  <if cond="n == 1"><send event="One" target="#_parent"/>
  <else/><send event="Many" target="#_parent"><param name="n" expr="n * 10"/></send></if>
</transition></state>)x");

TEST(Scxml, GuardsAndAssignmentsGiveStates) {
  EXPECT_TRUE(has_traces("m.scxml", counter, "0 ?up 1, 1 !One 2, 2 ?up 3, 3 !Many(20) 4"));
  EXPECT_TRUE(has_traces("m.xml", counter, "0 ?up 1, 1 !One 2, 2 ?up 3, 3 !Many(20) 4, 4 ?up 4",
                         {"--swallow"}));
}

TEST(Scxml, ADelayedEventOutlivesItsStateUnlessItIsCancelled) {
  const auto machine = [](const std::string& on_exit) {
    return scxml(
        R"(<state id="a"><onentry><send id="t" event="ring" delay="1500ms"/></onentry><onexit>)" +
        on_exit +
        R"(</onexit><transition event="go" target="b"/></state>
                    <state id="b"><transition event="ring">)" +
        send("x") + "</transition></state>");
  };
  EXPECT_TRUE(has_traces("m.scxml", machine(""),
                         "0 !after(1.5) 1, 1 ?go 4, 0 ?go 2, 2 !after(1.5) 3, 3 !x 4"));
  EXPECT_TRUE(has_traces("m.scxml", machine(R"(<cancel sendid="t"/>)"),
                         "0 !after(1.5) 1, 1 ?go 2, 0 ?go 2"));
}

TEST(Scxml, InputsAreWhatItDoesNotSendItselfUnlessTheyAreListed) {
  const std::string states = R"(<state id="s"><transition event="a"><raise event="b"/></transition>
      <transition event="b">)" +
                             send("x") + "</transition></state>";
  EXPECT_TRUE(has_traces("m.scxml", scxml(states), "0 ?a 1, 1 !x 0"));
  EXPECT_TRUE(
      has_traces("m.scxml", scxml(states, R"(sosie:inputs="a b")"), "0 ?a 1, 0 ?b 1, 1 !x 0"));
}

TEST(Scxml, ARemainderFollowsTheLanguage) {
  const std::string states =
      R"(<state id="s"><transition cond="-1 % 3 == 2" target="t"/></state><state id="t"/>)";
  EXPECT_THAT(run(states, ""), ElementsAre(">t"));
  EXPECT_THAT(walk("m.scxml", scxml(states, R"(datamodel="ecmascript")"), ""), ElementsAre(">s"));
}

TEST(Scxml, ReadsAndMutatesTheConditionsOfEcmascript) {
  const std::string text =
      scxml(R"x(<datamodel><data id="n" expr="1"/><data id="on" expr="false"/></datamodel>
    <state id="s"><transition event="a" cond="!on&amp;&amp;n===1 || n !== n" target="t"/></state><state id="t"/>)x",
            R"(datamodel="ecmascript")");
  EXPECT_THAT(walk("m.scxml", text, "a"), ElementsAre(">s", ">t"));
  EXPECT_THAT(walk("m.scxml", replace_all(text, "!on", "on"), "a"), ElementsAre(">s", ">s"));
  // There, this compares the negation of n.
  EXPECT_THAT(refusal_of("m.scxml", replace_all(text, "n===1", "!n > 1")), HasSubstr("ecmascript"));
  const TempFile model("m.scxml", text);
  EXPECT_THAT(json_of({"mutate", model.path(), "--list"}).dump(),
              AllOf(HasSubstr("!on||n===1"), HasSubstr("n!=1")));
}

TEST(Scxml, APrefixOfItsOwnEventIsNoInput) {
  EXPECT_TRUE(has_traces(
      "m.scxml", scxml(R"(<state id="s"><onentry><send event="timer.short" delay="1s"/></onentry>
    <transition event="timer" target="t"/></state><state id="t"/>)"),
      "0 !after(1) 1"));
}

TEST(Scxml, WarnsOfACancelWithoutItsSend) {
  const TempFile model("m.scxml",
                       scxml(R"(<state><onexit><cancel sendid="t1"/></onexit></state>)"));
  EXPECT_THAT(sosie({"simulate", model.path()}).messages, HasSubstr("has the id `t1`"));
}

TEST(Scxml, RefusesDataThatIsBoundLate) {
  EXPECT_THAT(refusal_of("m.scxml",
                         scxml(R"(<state><datamodel><data id="n" expr="1"/></datamodel></state>)",
                               R"(binding="late")")),
              HasSubstr("late"));
}

TEST(Scxml, PassesOverTheLayoutOfEditors) {
  EXPECT_THAT(run(R"(<qt:editorinfo x="1"/><state id="s" qt:color="red"><qt:editorinfo y="2"/>
      <transition target="t"><qt:editorinfo z="3"/><log expr="'any' + thing"/></transition></state><state id="t"/>)",
                  ""),
              ElementsAre(">t"));
}

TEST(Scxml, RefusesByNameAndPlace) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"<onentry><script>x()</script></onentry>", "<script> is not supported"},
      {R"(<invoke src="x"/>)", "<invoke> is not supported"},
      {R"(<onentry><send eventexpr="x"/></onentry>)", "`eventexpr` is not supported"},
      {R"(<onentry><my:beep/></onentry>)", "custom action <my:beep>"},
      {R"(<transition cond="a.b === 3"/>)", "in the language `ecmascript`"},
      {R"(<transition cond="(2 ^ 3) == 8"/>)", "`^` is not an operator"},
      {R"(<transition event="e" taget="s"/>)", "did you mean `target`"},
      {R"(<transition event="e" target="t"/>)", "no state has the id `t`"},
      {R"(<state id="s"/>)", "two states have the id `s`"},
      {R"(<state id="a"/><state id="b"/><transition event="e" target="a b"/>)",
       "cannot be active together"},
      {R"(<onentry><send event="e" delay="3"/></onentry>)", "with its unit"},
      {R"(<transition target="s"/>)", "never comes to rest"},
      {R"(<onentry><send event="t" delay="1s"/></onentry><transition event="e" target="s"/>)",
       "<cancel> it"}};
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(refusal_of("m.scxml", scxml("<state id=\"s\">\n" + content + "</state>",
                                            R"(datamodel="ecmascript")")),
                AllOf(HasSubstr("m.scxml:3:"), HasSubstr(cause)));
  }
}

TEST(Scxml, AValueOutOfBoundsComesWithItsTrace) {
  std::string text = counter;
  text.replace(text.find("n &lt; 2"), 8, "true");
  EXPECT_THAT(refusal_of("m.scxml", text),
              AllOf(HasSubstr("m.scxml:3:"), HasSubstr("`n` holds 0 to 2, and cannot become 3"),
                    HasSubstr("after ctr up, obs One, ctr up, obs Many(20), ctr up")));
}

TEST(Scxml, NamesWhatCannotBeReached) {
  const TempFile model("m.scxml", scxml(R"(<state id="s"><transition event="e"/>
<transition event="e" target="t"/><onentry><raise event="Beep"/></onentry></state>
<state id="t"><state id="inner"><onentry><send event="Flash"/></onentry></state></state>)"));
  EXPECT_THAT(sosie({"lts", "reduce", model.path(), "--by", "trace"}).messages,
              AllOf(HasSubstr("m.scxml:3: this transition from `s` never fires"),
                    HasSubstr("m.scxml:4: `t` cannot be reached"),
                    HasSubstr("sends `Beep` to itself"), Not(HasSubstr("inner"))));
}

}  // namespace
}  // namespace sosie::test
