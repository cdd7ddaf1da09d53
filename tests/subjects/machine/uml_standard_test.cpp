// What is expected here follows from clause 14.2.3 of UML 2.5.

#include "machines.hpp"
#include "support/text.hpp"

namespace sosie::test::uml {
namespace {

Words steps_of_uml(const std::string& machine, const std::string& events) {
  return walk("m.uml", file(machine), events);
}

/// A region that goes from `NAME` to its final state `NAME_end` on a signal.
std::string finishing_region(const std::string& name, const std::string& signal) {
  return region(
      name, state(name) + final_state(name + "_end") + transition(name, name + "_end", {signal}));
}

TEST(UmlStandard, AStateCompletesOnlyWhenAllItsRegionsHaveFinished) {
  const auto with = [](const std::string& regions) {
    return region("c", state("c", regions) + state("next") + transition("c", "next"));
  };
  const std::string endless = region("y", state("y"));
  EXPECT_THAT(steps_of_uml(with(endless), ""), ElementsAre(">y"));
  EXPECT_THAT(steps_of_uml(with(endless + region("z", state("z"))), ""), ElementsAre(">y z"));
  EXPECT_THAT(steps_of_uml(with(finishing_region("x", "a") + endless), "a"),
              ElementsAre(">x y", ">x_end y"));
  EXPECT_THAT(steps_of_uml(with(finishing_region("x", "a") + finishing_region("y", "b")), "a,b"),
              ElementsAre(">x y", ">x_end y", ">next"));
}

TEST(UmlStandard, AJoinWaitsForACompositeStateToComplete) {
  const std::string both =
      region("l", state("l", region("x", state("x")))) + region("r", state("r"));
  EXPECT_THAT(steps_of_uml(region("p", state("p", both) + state("end") + pseudostate("j", "join") +
                                           transition("l", "j") + transition("r", "j") +
                                           transition("j", "end")),
                           ""),
              ElementsAre(">x r"));
}

TEST(UmlStandard, ABranchWithoutAGuardIsAlwaysOpen) {
  EXPECT_TRUE(has_traces(
      "m.uml",
      file(region("s", state("s") + pseudostate("p", "choice") + transition("s", "p", {"a"}) +
                           transition("p", "s", {.effect = "x"}) +
                           transition("p", "s", {.guard = "1 < 2", .effect = "y"}))),
      "0 ?a 1, 1 !x 0, 1 !y 0"));
}

TEST(UmlStandard, OfTwoRegionsInConflictEitherFiresButNeverBoth) {
  const auto with = [](const char* kind, const char* way_out) {
    const std::string both = pseudostate("out", "exitPoint", "connectionPoint") +
                             region("l", state("l") + transition("l", "l", {"a", "", "x", kind})) +
                             region("r", state("r") + transition("r", way_out, {"a", "", "y"}));
    return file(region("p", state("p", both) + state("end") + transition("out", "end")));
  };
  for (const char* kind : {"external", "internal"}) {
    for (const char* way_out : {"out", "end"}) {
      EXPECT_TRUE(has_traces("m.uml", with(kind, way_out), "0 ?a 1, 1 !x 0, 1 !y 2"));
    }
  }
}

TEST(UmlStandard, ADeferralInOneRegionBeatsATransitionAroundAll) {
  const std::string busy = state("busy", R"(<deferrableTrigger event="on_a"/>)");
  const std::string both =
      region("busy", busy + state("free") + transition("busy", "free", {"b"})) +
      region("r", state("r"));
  EXPECT_THAT(
      steps_of_uml(region("p", state("p", both) + state("end") + transition("p", "end", {"a"})),
                   "a,b"),
      ElementsAre(">busy r", ">busy r", ">end"));
}

TEST(UmlStandard, ADeepHistoryBeginsAFinishedRegionAnew) {
  const std::string inside =
      region("c", state("c", finishing_region("x", "a")) + pseudostate("h", "deepHistory"));
  EXPECT_THAT(
      steps_of_uml(region("p", state("p", inside) + state("s") + transition("p", "s", {"b"}) +
                                   transition("s", "h", {"c"})),
                   "a,b,c"),
      ElementsAre(">x", ">x_end", ">s", ">x"));
}

TEST(UmlStandard, ALocalTransitionOfACompositeStateToItselfDoesNotLeaveIt) {
  EXPECT_THAT(steps_of_uml(region("c", loud_state("c", region("x", loud_state("x"))) +
                                           transition("c", "c", {.on = "a", .kind = "local"})),
                           "a"),
              ElementsAre("enter_c enter_x>x", "exit_x enter_x>x"));
}

TEST(UmlStandard, AnEntryPointIntoSeveralRegionsEntersItsStateFirst) {
  const std::string both = pseudostate("in", "entryPoint", "connectionPoint") +
                           region("", state("l")) + region("", state("r"));
  EXPECT_THAT(steps_of_uml(region("s", state("s") + loud_state("p", both) +
                                           transition("s", "in", {"a", "", "one"}) +
                                           transition("in", "l", {.effect = "two"}) +
                                           transition("in", "r", {.effect = "three"})),
                           "a"),
              ElementsAre(">s", "one enter_p two three>l r"));
}

TEST(UmlStandard, ReadsATriggerThatIsReferredToAndAnyPrefixes) {
  std::string text = file(
      region("s", state("s") + state("t") + R"(<transition source="s" target="t" trigger="g"/>)") +
      R"(<ownedTrigger xmi:id="g" event="on_a"/>)");
  for (const std::string prefix : {"xmi", "uml"}) {
    text = replace_all(text, prefix + ":", "my" + prefix + ":");
    text = replace_all(text, "xmlns:" + prefix, "xmlns:my" + prefix);
  }
  EXPECT_THAT(walk("m.xml", text, "a"), ElementsAre(">s", ">t"));
}

TEST(UmlStandard, RefusesWhatItWouldGetWrong) {
  const std::string both = pseudostate("out", "exitPoint", "connectionPoint") +
                           region("l", state("l") + transition("l", "out", {.effect = "x"})) +
                           region("r", state("r") + transition("r", "out"));
  const std::string elsewhere = R"(<packagedElement xmi:type="uml:Package" name="Window">
    <packagedElement xmi:type="uml:Signal" xmi:id="other" name="a"/></packagedElement>
    <packagedElement xmi:type="uml:SignalEvent" xmi:id="on_other" signal="other"/>)";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {file(region("p", loud_state("p", both) + state("end") + transition("out", "end"))),
       "from several regions into an exit point"},
      {file(region("s", state("s") + pseudostate("j", "junction") + transition("s", "j", {"a"}))),
       "none leaves it"},
      {file(region("s", state("s") + transition("s", "s", {"a"}) + transition("s", "s", {"other"})),
            elsewhere),
       "`Window::a`"},
      {file(integer("n") + region("s", state("s") + transition("s", "s", {"a", "--n > 0"}))),
       "`--` is not supported"},
      {replace_all(file(region("s", state("s") + transition("s", "s", {"t5"}))),
                   R"(Integer" value="5")", R"(String" value="1,500 ms")"),
       "without a comma"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(refusal_of("m.uml", text), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace sosie::test::uml
