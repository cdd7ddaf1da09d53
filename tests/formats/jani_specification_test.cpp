// Rules of the JANI specification in which it differs from PRISM.

#include <cmath>

#include "formats/jani_models.hpp"

namespace sosie::test::jani_models {
namespace {

json bounded(int low, int high) {
  return {{"kind", "bounded"}, {"base", "int"}, {"lower-bound", low}, {"upper-bound", high}};
}

json weighing(const json& rate) {
  return {{"rate", {{"exp", rate}}}};
}

json labelled(const char* action) {
  return {{"action", action}};
}

/// It goes from 4 down to 0, and stops.
json countdown() {
  return model(
      "dtmc", {variable("n", "int", 4)},
      {automaton("down", {edge(op("n", ">", 0), {destination({set("n", op("n", "-", 1))})})})});
}

/// Two automata that move together in the action `a`.
json in_step(const char* type, const std::vector<json>& variables, const std::vector<json>& first,
             const std::vector<json>& second) {
  json made = model(type, variables, {automaton("first", first), automaton("second", second)});
  made["system"]["syncs"] = json::parse(R"([{"synchronise": ["a", "a"]}])");
  return made;
}

json one_step(const std::vector<json>& variables, const std::vector<json>& assignments) {
  return model("dtmc", variables, {automaton("only", {edge(true, {destination(assignments)})})});
}

testing::AssertionResult stops_with(const std::string& text, int status, const std::string& cause) {
  const Reply reply = sosie_on("check", text);
  if (reply.status == status && reply.messages.find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << reply.status << ": " << reply.messages;
}

std::string asking_anything(const json& made) {
  return asking(made, reaching(false, {{"step-bounds", {{"upper", 3}}}}));
}

TEST(JaniRewards, OnStepsReadTheStateAfterTheAssignments) {
  const json end = op("n", "=", 0);
  EXPECT_EQ(outcome(asking(countdown(), expected("n", "steps", end)), "asked"), 3 + 2 + 1 + 0);
  EXPECT_EQ(outcome(asking(countdown(), expected("n", "exit", end)), "asked"), 4 + 3 + 2 + 1);
  // Before the first step, this would divide by zero.
  EXPECT_NEAR(
      outcome(asking(countdown(), expected(op(12, "/", op(4, "-", "n")), "steps", end)), "asked"),
      12 + 6 + 4 + 3, 1e-9);
  EXPECT_EQ(outcome(asking(countdown(), reaching(end, cost_bound("n", "steps", {{"upper", 6}}))),
                    "asked"),
            1);
}

TEST(JaniRewards, OnStepsAlsoCountForEdgesThatLeaveThemAlone) {
  json made = countdown();
  made["variables"].push_back(variable("is_ready", "bool", false));
  json& edges = made["automata"][0]["edges"];
  edges[0]["guard"]["exp"] = op("is_ready", "∧", op("n", ">", 0));
  edges.push_back(edge(op("is_ready", "=", false), {destination({set("is_ready", true)})}));
  EXPECT_EQ(outcome(asking(made, expected("n", "steps", op("n", "=", 0))), "asked"), 4 + 6);
}

TEST(JaniRewards, OnStepsSeeWhatAllAutomataAssign) {
  const auto die = [](const char* name, int low, int high) {
    return edge(op(name, "=", 0),
                {destination({set(name, low)}, 0.5), destination({set(name, high)}, 0.5)},
                labelled("a"));
  };
  const json made = in_step("dtmc", {variable("x", "int", 0), variable("y", "int", 0)},
                            {die("x", 1, 3)}, {die("y", 2, 8)});
  EXPECT_TRUE(
      has_value(asking(made, expected(op("x", "*", "y"), "steps", op("x", ">", 0))), "asked", 10));
}

TEST(JaniRewards, OnStepsNeedNoProductOfManyAutomata) {
  constexpr int coins = 40;
  json made = model("dtmc", {}, {});
  json together = json::array();
  json sum = 0;
  for (int coin = 0; coin < coins; ++coin) {
    const std::string side = "side" + std::to_string(coin);
    const std::string prize = "prize" + std::to_string(coin);
    made["variables"].push_back(variable(side.c_str(), bounded(0, 1), 0));
    made["variables"].push_back(variable(prize.c_str(), "int", 0, true));
    made["automata"].push_back(automaton(
        side.c_str(),
        {edge(true,
              {destination({set(side, 1)}, 0.5), destination({set(side, 0), set(prize, 1)}, 0.5)},
              labelled("a"))}));
    made["system"]["elements"].push_back({{"automaton", side}});
    together.push_back("a");
    sum = op(sum, "+", op(side, "+", prize));
  }
  made["system"]["syncs"].push_back({{"synchronise", together}});
  // In each step, each coin has either its side or its prize.
  const std::string text =
      asking(made, {{"op", "Emin"}, {"exp", sum}, {"accumulate", {"steps"}}, {"step-instant", 3}});
  EXPECT_EQ(outcome(text, "asked"), 3 * coins);
  EXPECT_TRUE(has_value(text, "P=? [ F<=2 side1=1 ]", 0.75));
}

TEST(JaniRewards, OnStepsJoinTransientsOfTheOldStateWithTheNewState) {
  const json pair = variable("pair", {{"kind", "array"}, {"base", "real"}},
                             {{"op", "av"}, {"elements", {0, 0}}}, true);
  const json counter =
      edge(op("n", ">", 0), {destination({set("n", op("n", "-", 1))})}, labelled("a"));
  const json payer = edge(
      true, {destination({set("pair", {{"op", "av"}, {"elements", {0.5, "n"}}})})}, labelled("a"));
  const json made = in_step("dtmc", {variable("n", "int", 4), pair}, {counter}, {payer});
  const json reward = op(element("pair", 0), "+", op(element("pair", 1), "*", "n"));
  EXPECT_EQ(outcome(asking(made, expected(reward, "steps", op("n", "=", 0))), "asked"),
            4 * 0.5 + 4 * 3 + 3 * 2 + 2 * 1);
}

TEST(JaniRewards, OnStepsTakeTheValueOfTheHighestIndex) {
  const auto paying = [](int first_index, int second_index) {
    const json first =
        edge("runs", {destination({set("runs", false), set("r", 5, first_index)})}, labelled("a"));
    const json second = edge(true, {destination({set("r", 7, second_index)})}, labelled("a"));
    return asking(in_step("dtmc", {variable("runs", "bool", true), variable("r", "int", 0, true)},
                          {first}, {second}),
                  expected("r", "steps", op("runs", "=", false)));
  };
  EXPECT_EQ(outcome(paying(1, 0), "asked"), 5);
  EXPECT_EQ(outcome(paying(-1, 0), "asked"), 7);
  EXPECT_TRUE(stops_with(paying(0, 0), 2, "`r`, which several automata set at the same index"));
}

TEST(JaniNumbers, TruncationGoesTowardZeroAndMayBeNested) {
  json nested = "x";
  for (int depth = 0; depth < 30; ++depth) {
    nested = {{"op", "trc"}, {"exp", op(nested, "*", 1.25)}};
  }
  const json made =
      one_step({variable("x", "real", -2.5), variable("n", "int", 0)}, {set("n", nested)});
  EXPECT_THAT(trace(made.dump(), {"n"}, 1), ElementsAre("0", "-3"));
}

TEST(JaniRewards, NeedTimeToPassOrAStateToBeLeft) {
  const json end = op("n", "=", 0);
  EXPECT_EQ(outcome(asking(countdown(), expected(5, "time", end)), "asked"), 0);
  EXPECT_THAT(sosie_on("check", asking(countdown(), expected(5, "time", end))).messages,
              HasSubstr("no time passes in a DTMC"));
  json twice = expected(5, "steps", end);
  twice["accumulate"] = {"time", "steps", "steps"};
  EXPECT_EQ(outcome(asking(countdown(), twice), "asked"), 20);
  const json beyond_the_deadlock = {
      {"op", "Emax"}, {"exp", 1}, {"accumulate", {"exit"}}, {"step-instant", 9}};
  EXPECT_EQ(outcome(asking(countdown(), beyond_the_deadlock), "asked"), 4);
  EXPECT_TRUE(stops_with(asking(countdown(), reaching(end, {{"time-bounds", {{"upper", 2}}}})), 2,
                         "`time-bounds` only in a timed model"));
}

TEST(JaniNumbers, APowerIsRealAndIntsAreWide) {
  const json made =
      one_step({variable("n", "int", 2.0), variable("part", "real", 0), variable("big", "int", 0),
                variable("slope", "real", 0)},
               {set("part", op(4, "pow", op(1, "-", "n"))), set("big", op("n", "pow", 40)),
                set("slope", {{"op", "tanh"}, {"exp", op("n", "-", 2)}})});
  EXPECT_THAT(trace(made.dump(), {"part = 1/4", "big", "slope = 0"}, 1),
              ElementsAre("false,0,true", "true,1099511627776,true"));
  EXPECT_TRUE(stops_with(asking_anything(one_step({variable("n", "int", 0)}, {set("n", 0.5)})), 2,
                         "must be of type int"));
}

TEST(JaniEdges, ARateIsAWeightInADtmc) {
  const auto to = [](int value, const json& more) {
    return edge(op("n", "=", 0), {destination({set("n", value)})}, more);
  };
  const json made =
      model("dtmc", {variable("n", "int", 0)},
            {automaton("pick", {to(1, weighing(op("n", "+", 6))), to(2, json::object()),
                                to(3, weighing(0)), to(4, weighing(3))})});
  EXPECT_TRUE(has_value(made.dump(), "P=? [ F<=1 n=1 ]", 0.6));

  // The weights add up to 1, and yet the loop is not the only transition.
  const json looping = model("dtmc", {variable("n", "int", 0)},
                             {automaton("wait", {to(0, weighing(0.75)), to(1, weighing(0.25))})});
  EXPECT_TRUE(has_value(looping.dump(), "P=? [ F<=2 n=1 ]", 1 - 0.75 * 0.75));
}

TEST(JaniEdges, ProbabilitiesAddUpToOneInACtmcToo) {
  const json made =
      model("ctmc", {variable("n", "int", 1)},
            {automaton("leak", {edge(true, {destination({}, op("n", "/", 4))}, weighing(2))})});
  EXPECT_TRUE(stops_with(asking_anything(made), 3, "sum to 0.25, not 1"));
}

TEST(JaniEdges, AutomataPassValuesByTheirIndices) {
  const json sender = edge(
      op("got", "=", 0), {destination({set("wire", 7)}, 0.25), destination({set("wire", 9)}, 0.75)},
      {{"action", "a"}, {"rate", {{"exp", 2}}}});
  const json receiver =
      edge(true, {destination({set("got", "wire", 1)})}, {{"action", "a"}, {"rate", {{"exp", 3}}}});
  const json made = in_step("ctmc", {variable("wire", "int", 0, true), variable("got", "int", 0)},
                            {receiver}, {sender});
  EXPECT_TRUE(has_value(made.dump(), "P=? [ F<=0.25 got=9 ]", 0.75 * (1 - std::exp(-1.5))));
}

TEST(JaniEdges, AnInputEnabledAutomatonBlocksNothing) {
  const auto counting = [](const char* name, int end) {
    return edge(op(name, "<", end), {destination({set(name, op(name, "+", 1))})}, labelled("a"));
  };
  json made = in_step("dtmc", {variable("x", "int", 0), variable("y", "int", 0)},
                      {counting("x", 3)}, {counting("y", 1)});
  made["system"]["elements"][1]["input-enable"] = {"a"};
  EXPECT_THAT(trace(made.dump(), {"x", "y"}, 3), ElementsAre("0,0", "1,1", "2,1", "3,1"));
}

TEST(JaniFaults, TwoValuesForOneVariable) {
  const json pair =
      variable("a", {{"kind", "array"}, {"base", "int"}}, {{"op", "av"}, {"elements", {0, 0}}});
  const auto writing = [&](int second) {
    return one_step({pair, variable("i", "int", 0), variable("k", "int", second)},
                    {set(element("a", "i"), 5), set(element("a", "k"), 6)});
  };
  EXPECT_THAT(trace(writing(1).dump(), {"a[0]", "a[1]"}, 1), ElementsAre("0,0", "5,6"));
  EXPECT_TRUE(stops_with(asking_anything(writing(0)), 3, "two values to `a` at once"));

  const auto setting = [](int value) {
    return edge(true, {destination({set("n", value)})}, labelled("a"));
  };
  EXPECT_TRUE(stops_with(
      asking_anything(in_step("dtmc", {variable("n", "int", 0)}, {setting(1)}, {setting(2)})), 3,
      "two values to `n` at once"));
}

TEST(JaniFaults, AnyValueOutOfBounds) {
  EXPECT_TRUE(stops_with(
      asking_anything(one_step({variable("n", bounded(0, 2), 0)}, {set("n", 3), set("n", 0, 1)})),
      3, "out of the range of `n`"));
  EXPECT_TRUE(stops_with(
      asking_anything(one_step({variable("{t}", bounded(0, 2), 0, true)}, {set("{t}", 3)})), 3,
      "out of the range of `{t}`"));
  json made = one_step({variable("t", bounded(0, 2), 0, true)}, {});
  made["automata"][0]["locations"][0]["transient-values"].push_back({{"ref", "t"}, {"value", 3}});
  EXPECT_TRUE(stops_with(asking_anything(made), 3, "out of the range of `t`"));
}

TEST(JaniFaults, TwoLocationsSetOneVariable) {
  json made = one_step({variable("t", "int", 0, true)}, {});
  made["automata"][0]["locations"][0]["transient-values"].push_back({{"ref", "t"}, {"value", 1}});
  made["system"]["elements"].push_back({{"automaton", "only"}});
  EXPECT_TRUE(stops_with(asking_anything(made), 3, "two automata give `t` a value at once"));
}

TEST(JaniStates, ARestrictionMayGiveTheInitialValue) {
  json made = countdown();
  made["variables"][0].erase("initial-value");
  made["restrict-initial"]["exp"] = op(true, "∧", op(2, "=", "n"));
  EXPECT_THAT(trace(made.dump(), {"n"}, 1), ElementsAre("2", "1"));
  made["restrict-initial"]["exp"] = op(2, "<", "n");
  EXPECT_TRUE(stops_with(asking_anything(made), 2, "multiple initial states"));
}

TEST(JaniNames, MayHoldDotsAndOtherSigns) {
  json made = one_step({variable("tank.top.level", "int", 0), variable("in-flow", "int", 0)},
                       {set("tank.top.level", "tank.size"), set("in-flow", 1)});
  made["constants"].push_back({{"name", "tank.size"}, {"type", "int"}});
  EXPECT_THAT(trace(made.dump(), {"tank.top.level", R"("in-flow")"}, 1, {"--set", "tank_size=8"}),
              ElementsAre("0,0", "8,1"));
}

TEST(JaniChoices, AreUniformInAStoredEstimateButDecideNoVerdict) {
  const auto to = [](int value) { return edge(op("n", "=", 0), {destination({set("n", value)})}); };
  const json made =
      model("mdp", {variable("n", "int", 0)}, {automaton("pick", {to(1), to(2), to(3), to(4)})});
  const json query = reaching(op("n", "=", 1));
  const estimation::GoalResult result = check_model(asking(made, query), "asked", {"--uniform"});
  EXPECT_TRUE(agrees(result, 0.25));
  EXPECT_THAT(result.notes, testing::Contains(HasSubstr("no minimum or maximum")));
  EXPECT_EQ(sosie_on("check", asking(made, op(query, "<", 0.5)), {"--uniform"}).status, 2);
}

}  // namespace
}  // namespace sosie::test::jani_models
