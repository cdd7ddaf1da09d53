// What is expected here follows from the rules of UML 2.5.

#include "machines.hpp"
#include "support/text.hpp"

namespace sosie::test::uml {
namespace {

Words run(const std::string& machine, const std::string& events) {
  return walk("m.uml", file(machine), events);
}

std::string branching(const std::string& kind) {
  return integer("n") +
         region("s", state("s") + pseudostate("p", kind) + state("zero") + state("other") +
                         transition("s", "p", {.on = "a", .effect = "n = n + 1"}) +
                         transition("p", "zero", {.guard = "n == 0"}) +
                         transition("p", "other", {.guard = "else"}));
}

TEST(Uml, AChoiceSeesTheEffectBeforeItAndAJunctionDoesNot) {
  EXPECT_THAT(run(branching("choice"), "a"), ElementsAre(">s", ">other"));
  EXPECT_THAT(run(branching("junction"), "a"), ElementsAre(">s", ">zero"));
}

TEST(Uml, AClosedJunctionDisablesItsTransitionAndAClosedChoiceIsAFault) {
  const auto closed = [](const char* kind) {
    return region("s", loud_state("s") + pseudostate("p", kind) + transition("s", "p", {"a"}) +
                           transition("p", "s", {.guard = "1 > 2"}));
  };
  EXPECT_THAT(run(closed("junction"), "a"), ElementsAre("enter_s>s", ">s"));
  EXPECT_THAT(refusal_of("m.uml", file(closed("choice"))), HasSubstr("no transition can leave"));
}

TEST(Uml, AJoinWaitsForAllThatAForkHasBegun) {
  const std::string both =
      loud_state("p", region("l0", state("l0") + state("l1") + state("l2")) +
                          region("r0", state("r0") + state("r1") + state("r2")));
  const std::string machine = region(
      "s", state("s") + both + state("end") + pseudostate("fork", "fork") +
               pseudostate("join", "join") + transition("s", "fork", {"a"}) +
               transition("fork", "l1") + transition("fork", "r1") + transition("l1", "l2", {"b"}) +
               transition("r1", "r2", {"c"}) + transition("l2", "join") + transition("r2", "join") +
               transition("join", "end"));
  EXPECT_THAT(run(machine, "a,b,c"), ElementsAre(">s", "enter_p>l1 r1", ">l2 r1", "exit_p>end"));
  EXPECT_THAT(run(machine, "a,c,b"), ElementsAre(">s", "enter_p>l1 r1", ">l1 r2", "exit_p>end"));
}

TEST(Uml, ACompositeStateCompletesAtItsFinalState) {
  EXPECT_THAT(run(region("c", state("c", region("x", state("x") + final_state("f") +
                                                         transition("x", "f", {"a"}))) +
                                  state("next") + transition("c", "next")),
                  "a"),
              ElementsAre(">x", ">next"));
}

TEST(Uml, ACompletionIsNotTriedAgain) {
  EXPECT_THAT(
      run(integer("n") +
              region("s", state("s") + state("t") + transition("s", "t", {.guard = "n > 0"}) +
                              transition("s", "s", {"a", "", "n = 1", "internal"}) +
                              transition("s", "s", {"b"})),
          "a,b"),
      ElementsAre(">s", ">s", ">t"));
}

TEST(Uml, ALocalTransitionDoesNotLeaveTheOuterState) {
  const std::string machine = region(
      "c", loud_state("c", region("x", loud_state("x") + state("y"))) +
               transition("c", "y", {.on = "a", .kind = "local"}) + transition("c", "y", {"b"}) +
               transition("y", "c", {.on = "c", .kind = "local"}) + transition("y", "c", {"d"}));
  EXPECT_THAT(run(machine, "a,c,b,d"),
              ElementsAre("enter_c enter_x>x", "exit_x>y", "enter_x>x", "exit_x exit_c enter_c>y",
                          "exit_c enter_c enter_x>x"));
}

TEST(Uml, ConnectionPointsLieOnTheBorder) {
  const std::string points = pseudostate("in", "entryPoint", "connectionPoint") +
                             pseudostate("out", "exitPoint", "connectionPoint");
  EXPECT_THAT(
      run(region("s", state("s") +
                          loud_state("c", points + region("x", state("x") + loud_state("y"))) +
                          transition("s", "in", {"a", "", "one"}) +
                          transition("in", "y", {.effect = "two"}) +
                          transition("y", "out", {"b", "", "three"}) +
                          transition("out", "s", {.effect = "four"})),
          "a,b"),
      ElementsAre(">s", "one enter_c two enter_y>y", "exit_y three exit_c four>s"));
}

TEST(Uml, AHistoryRemembersTheStateBeforeAChoice) {
  const std::string inside =
      region("x", state("x") + state("y") + pseudostate("h", "shallowHistory") +
                      pseudostate("p", "choice"));
  EXPECT_THAT(run(region("s", state("s") + state("c", inside) + transition("s", "h", {"a"}) +
                                  transition("x", "y", {"b"}) + transition("y", "p", {"c"}) +
                                  transition("p", "s")),
                  "a,b,c,a"),
              ElementsAre(">s", ">x", ">y", ">s", ">y"));
}

TEST(Uml, ADeferredEventWaitsAndBeatsAnOuterTransition) {
  const std::string busy =
      state("busy", R"(<deferrableTrigger xmi:type="uml:Trigger" event="on_a"/>)");
  const std::string machine =
      region("c", state("c", region("busy", busy + state("free"))) + state("end") +
                      transition("busy", "free", {"b"}) + transition("c", "end", {"a", "", "x"}));
  EXPECT_THAT(run(machine, "a,b"), ElementsAre(">busy", ">busy", "x>end"));
  EXPECT_TRUE(has_traces("m.uml", file(machine), "0 ?a 1, 1 ?b 3, 0 ?b 2, 2 ?a 3, 3 !x 4"));
}

TEST(Uml, TimersRunSideBySideAndAnInternalTransitionDoesNotRestartThem) {
  const std::string machine =
      region("s", state("s") + state("t") + transition("s", "s", {"t5", "", "tick", "internal"}) +
                      transition("s", "t", {"t8"}) + transition("s", "s", {"a"}));
  EXPECT_TRUE(has_traces("m.uml", file(machine),
                         "0 ?a 0, 0 !after(5) 1, 1 !tick 2, 2 ?a 0, 2 !after(3) 3"));
}

TEST(Uml, TwoEnabledTransitionsAreBothPossible) {
  EXPECT_TRUE(
      has_traces("m.uml",
                 file(region("s", state("s") + transition("s", "s", {"a", "", "x()"}) +
                                      transition("s", "s", {"a", "", "send y; send b to self"}) +
                                      transition("s", "s", {"b", "", "z"}))),
                 "0 ?a 1, 1 !x 0, 1 !y 2, 2 !z 0"));
}

TEST(Uml, ALoopThatMayBeLeftIsLeft) {
  const auto loop = [](const std::string& way_out, const std::string& effect) {
    return file(region("s", state("s") + state("t") + transition("s", "s", {.effect = effect}) +
                                transition("s", "s") + transition("s", way_out) +
                                transition("t", "t", {"a"})));
  };
  EXPECT_TRUE(has_traces("m.uml", loop("t", ""), "0 ?a 0"));
  EXPECT_THAT(refusal_of("m.uml", loop("s", "")), HasSubstr("never comes to rest"));
  EXPECT_THAT(refusal_of("m.uml", loop("t", "beep")), HasSubstr("any number of times"));
}

TEST(Uml, EachUseOfASubmachineIsACopyEvenFromAnotherFile) {
  const auto use = [](const std::string& name) {
    return state(name, R"(<submachine xmi:type="uml:StateMachine" href="sub%20one.uml#main"/>)");
  };
  const TempFile model(
      "m.uml", file(region("one", use("one") + use("two") + transition("one", "two", {"b"}))));
  static_cast<void>(model.beside(
      "sub one.uml", file(region("x", state("x") + state("y") + transition("x", "y", {"a"})))));
  Words states;
  const json report = json_of({"simulate", model.path(), "--events", "a,b,a"});
  for (const json& step : report["steps"]) {
    states.push_back(step["states"][0]);
  }
  EXPECT_THAT(states, ElementsAre("x", "y", "x", "y"));
}

TEST(Uml, AttributesHaveEnumerationsAndRangesAndMayBeConstants) {
  const std::string types =
      R"(<packagedElement xmi:type="uml:Enumeration" xmi:id="Mode" name="Mode">
    <ownedLiteral xmi:id="Off" name="Off"/><ownedLiteral xmi:id="On" name="On"/></packagedElement>
    <packagedElement xmi:type="uml:PrimitiveType" xmi:id="small" name="1..3"/>)";
  const std::string attributes =
      R"(<ownedAttribute name="n" type="small"/><ownedAttribute name="label"/>
    <ownedAttribute name="mode" type="Mode"><defaultValue xmi:type="uml:InstanceValue" instance="On"/></ownedAttribute>
    <ownedAttribute name="STEP" isReadOnly="true"><defaultValue xmi:type="uml:LiteralInteger" value="1"/></ownedAttribute>)";
  const std::string text =
      file(attributes + region("s", state("s") + transition("s", "s",
                                                            {"a", "mode == Mode.On",
                                                             "n += STEP; mode = Off; show(n)"})),
           types);
  EXPECT_TRUE(has_traces("m.uml", text, "0 ?a 1, 1 !show(2) 2"));
  EXPECT_THAT(refusal_of("m.uml", text, {"--set", "STEP=2"}),
              HasSubstr("`n` holds 1 to 2, and cannot become 3"));
}

TEST(Uml, PlainCallsAreOutputsInAnyLanguage) {
  const auto with = [](const char* body) {
    return region("s", state("s", code("entry", body, "C++")));
  };
  EXPECT_THAT(run(with("beep(); flash();"), ""), ElementsAre("beep flash>s"));
  EXPECT_THAT(refusal_of("m.uml", file(with("this->n++;"))),
              HasSubstr("behaviour is in the language `C++`"));
}

TEST(Uml, GuardsDecideAmongTheTransitionsOfOneTimeout) {
  const std::string machine =
      integer("n") +
      region("s", state("s") + state("t") + state("u") + transition("s", "t", {"t5", "else\r\n"}) +
                      transition("s", "s", {"t5", "n == 0", "n = 1; retry", "internal"}) +
                      transition("s", "u", {"t5", "n == 1"}));
  EXPECT_THAT(run(machine, "5"), ElementsAre(">s", "retry>s"));
}

TEST(Uml, RegionsTakeTheirTransitionsInTurn) {
  const auto side = [](const std::string& from, const std::string& to) {
    return region(
        from, loud_state(from) + loud_state(to) + transition(from, to, {"a", "", "do_" + from}));
  };
  EXPECT_EQ(run(side("l0", "l1") + side("r0", "r1"), "a")[1],
            "exit_l0 do_l0 enter_l1 exit_r0 do_r0 enter_r1>l1 r1");
}

TEST(Uml, ARegionThatIsLeftTakesNoTransition) {
  const std::string both =
      state("p", pseudostate("out", "exitPoint", "connectionPoint") +
                     region("l", state("l") + transition("l", "out", {"a"})) +
                     region("r0", state("r0") + loud_state("r1") + transition("r0", "r1", {"a"})));
  EXPECT_THAT(run(region("p", both + state("end") + transition("out", "end")), "a"),
              ElementsAre(">l r0", ">end"));
}

TEST(Uml, AHistoryHoldsTheStateFromWhichItIsReached) {
  const std::string inner =
      region("x", state("x") + state("y") + pseudostate("h", "shallowHistory") +
                      transition("x", "y", {"a"}) + transition("y", "h", {"b"}));
  EXPECT_THAT(run(region("p", state("p", inner)), "a,b"), ElementsAre(">x", ">y", ">y"));
}

TEST(Uml, WarnsOfWhatLooksLikeMoreThanItIs) {
  const std::string entry = R"(<entry xmi:type="uml:OpaqueBehavior" name="n = 1"/>)";
  const std::string exit =
      R"(<exit xmi:type="uml:OpaqueBehavior" name="beep"><body></body></exit>)";
  const std::string text = replace_all(
      file(integer("n") + region("s", state("s", entry + exit) + transition("s", "s", {"a"}))),
      R"(name="a"/>)", R"(name="a"><ownedAttribute name="value"/></packagedElement>)");
  const TempFile model("m.uml", text);
  EXPECT_THAT(sosie({"simulate", model.path()}).messages,
              AllOf(HasSubstr("code belongs in the body"), HasSubstr("`beep` has an empty body"),
                    HasSubstr("carries no values")));
  EXPECT_THAT(refusal_of("m.uml", replace_all(text, R"(name="value")", R"(name="n")")),
              HasSubstr("would read the attribute"));
}

TEST(Uml, OneOfSeveralMachinesIsChosenByName) {
  const std::string text =
      file(region("s", state("s")),
           R"(<packagedElement xmi:type="uml:StateMachine" xmi:id="other" name="Other">)" +
               region("t", state("t") + transition("t", "t", {"b"})) + "</packagedElement>");
  EXPECT_THAT(refusal_of("m.uml", text), HasSubstr("--machine: Main, Other"));
  EXPECT_TRUE(has_traces("m.uml", text, "0 ?b 0", {"--machine", "Other"}));
}

TEST(Uml, RefusesWhatIsBrokenOrNotSupported) {
  const std::string plain = file(region("s", state("s") + transition("s", "s", {"t5", "1 > 0"})));
  const std::string two_signals =
      file(region("s", state("s") + transition("s", "s", {"a"}) + transition("s", "s", {"b"})));
  const std::vector<std::pair<std::string, std::string>> cases = {
      {replace_all(replace_all(two_signals, R"(event="on_a")", R"(event="on_a" port="p")"),
                   R"(event="on_b")", R"(event="on_a" port="q")"),
       "`a` arrives at several ports"},
      {replace_all(two_signals, R"(name="b"/>)",
                   R"(name="b"><generalization general="signal_a"/></packagedElement>)"),
       "inheritance between the signals `b` and `a`"},
      {file(region("f", pseudostate("f", "fork") + state("s") + state("t") + transition("f", "s") +
                            transition("f", "t"))),
       "`s` and `t` cannot be active together"},
      {file(region("s",
                   state("s", R"(<entry xmi:type="uml:Activity" name="x"><ownedNode/></entry>)"))),
       "drawn as Activity"},
      {replace_all(plain, ">sos<", ">OCL<"), "guard is in the language `OCL`"},
      {replace_all(plain, R"( isRelative="true")", ""), "absolute time"},
      {replace_all(plain, "uml:TimeEvent", "uml:ChangeEvent"), "ChangeEvent is not supported"},
      {file(region("", state("s"))), "no initial pseudostate"},
      {file(region("s", state("s", region("", state("x"))))), "entered by default"},
      {file(region("gone", state("s"))), "has the id `gone`"},
      {file(region("s", state("s", R"(<submachine href="#main"/>)"))), "submachine of itself"},
      {file(region("s", state("s") + transition("s", "s", {"a", "count > 0"}))),
       "`count` is no variable"},
      {file(region("j", pseudostate("j", "junction") + transition("j", "j"))), "goes in a circle"},
      {file(region("h", pseudostate("h", "deepHistory") + state("s"))), "needs a transition"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(refusal_of("m.uml", text),
                AllOf(testing::ContainsRegex("m.uml:[0-9]+:[0-9]+:"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace sosie::test::uml
