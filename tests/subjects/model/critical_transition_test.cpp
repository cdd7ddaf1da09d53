// Critical transitions of models whose risks are known in every state.

#include "subjects/model/critical_transition.hpp"

#include <cmath>

#include "networks.hpp"
#include "subjects/model/goal_in_model.hpp"

namespace sosie::test {
namespace {

using explanation::CriticalTransition;
using CriticalKind = CriticalTransition::Kind;

/// Its intervals are about 4.5 standard errors wide on each side.
constexpr double high_confidence = 0.99999;

/// The critical transition of the first run in which the goal has the failing outcome.
CriticalTransition critical_of(const std::string& model, const std::string& property,
                               bool failing_outcome, int threads = 2) {
  const GoalInModel asked(model, property);
  for (std::int64_t run = 0;; ++run) {
    if (const std::optional<CriticalTransition> found = critical_transition_in(
            asked.subject, asked.failing(failing_outcome, run), high_confidence, {threads})) {
      return *found;
    }
  }
}

void expect_risks(const CriticalTransition& found, double before, double after) {
  EXPECT_LE(found.interval_before.low, before);
  EXPECT_GE(found.interval_before.high, before);
  EXPECT_LE(found.interval_after.low, after);
  EXPECT_GE(found.interval_after.high, after);
  EXPECT_GE(found.clones, 100);
}

/// The failure is `s = 6`. Its risk is high in states 1 and 4, and low in 0, 2 and 3.
const std::string risky_twice = R"(dtmc
  module m
    s : [0..7];
    [] s = 0 -> 0.5 : (s' = 1) + 0.5 : (s' = 7);
    [] s = 1 -> 0.99 : (s' = 5) + 0.01 : (s' = 2);
    [] s = 2 -> (s' = 3);
    [] s = 3 -> 0.3 : (s' = 4) + 0.7 : (s' = 7);
    [] s = 4 -> 0.99 : (s' = 5) + 0.01 : (s' = 7);
    [] s = 5 -> (s' = 6);
  endmodule)";

TEST(CriticalTransition, IsTheOneThatMakesFailureNearCertain) {
  const CriticalTransition found = critical_of(risky_twice, "P=? [ F s = 6 ]", true);
  EXPECT_EQ(found.kind, CriticalKind::transition);
  EXPECT_EQ(found.step, 1);
  EXPECT_FALSE(found.is_last);
  EXPECT_THAT(found.movers, ElementsAre("m"));
  EXPECT_EQ(found.line, 4);
  EXPECT_THAT(assignments_in(found.before), ElementsAre("s=0"));
  EXPECT_THAT(assignments_in(found.after), ElementsAre("s=1"));
  const double risk = 0.99 + 0.01 * 0.3 * 0.99;
  expect_risks(found, risk / 2, risk);
}

TEST(CriticalTransition, IsTheLastOfSeveral) {
  const std::int64_t run =
      check_model(risky_twice, "P=? [ G s != 4 ]", {"--runs", "10000"}).failing_run.value();
  const GoalInModel asked(risky_twice, "P=? [ F s = 6 ]");
  const CriticalTransition found =
      critical_transition_in(asked.subject, asked.failing(true, run), high_confidence, {}).value();
  EXPECT_EQ(found.step, 4);
  EXPECT_EQ(found.line, 7);
  EXPECT_EQ(found.untried_states, 0);
  expect_risks(found, 0.3 * 0.99, 0.99);
}

TEST(CriticalTransition, DoesNotDependOnThreads) {
  const CriticalTransition one = critical_of(risky_twice, "P=? [ F s = 6 ]", true, 1);
  const CriticalTransition many = critical_of(risky_twice, "P=? [ F s = 6 ]", true, 11);
  EXPECT_EQ(one.risk_before, many.risk_before);
  EXPECT_EQ(one.risk_after, many.risk_after);
}

TEST(CriticalTransition, MayBeTheLastStepOrNone) {
  const CriticalTransition last = critical_of(risky_twice, "P=? [ G s != 1 ]", false);
  EXPECT_TRUE(last.is_last);
  expect_risks(last, 0.5, 1);

  const CriticalTransition none = critical_of(risky_twice, "P=? [ F s = 4 ]", false);
  EXPECT_EQ(none.kind, CriticalKind::from_start);
  expect_risks(none, 1 - 0.0015, 1 - 0.0015);
}

TEST(CriticalTransition, NamesAllModulesOfASynchronisation) {
  const CriticalTransition found = critical_of(R"(ctmc
    module pump
      up : bool init true; done : bool;
      [surge] up & !done -> 1 : true;
      [] up & !done -> 3 : (done' = true);
    endmodule
    module fuse
      blown : bool;
      [surge] !blown -> (blown' = true);
    endmodule)",
                                               "P=? [ F blown ]", true);
  EXPECT_THAT(found.movers, ElementsAre("pump", "fuse"));
  EXPECT_EQ(found.line, 9);
  EXPECT_TRUE(found.is_last);
  expect_risks(found, 0.25, 1);
}

TEST(CriticalTransition, BlamesTheTimeWhereNoTransitionIsAtFault) {
  const std::string waiting = " module m b : bool; [] !b -> 0.2 : (b' = true)";
  // With t left, the risk is exp(-0.2 t).
  const CriticalTransition late =
      critical_of("ctmc" + waiting + "; endmodule", "P=? [ F<=5 b ]", false);
  EXPECT_EQ(late.kind, CriticalKind::passing_of_time);
  EXPECT_EQ(late.step, 0);
  const double risk = std::exp(-0.2 * (5 - late.time));
  EXPECT_NEAR(risk, 0.95, 0.03);
  expect_risks(late, std::exp(-1), risk);

  const CriticalTransition stuck =
      critical_of("dtmc" + waiting + " + 0.8 : true; endmodule", "P=? [ F<=5 b ]", false);
  EXPECT_EQ(stuck.kind, CriticalKind::passing_of_time);
  EXPECT_EQ(stuck.time, 5);
  expect_risks(stuck, std::pow(0.8, 5), 1);
}

TEST(CriticalTransition, IsFoundInTimedAutomata) {
  const CriticalTransition found = critical_of(network(R"(
    clock x; int cracks;
    template P
    location A :: invariant x <= 2
    location Fine
    location Worn :: invariant x <= 3
    location Broken
    branchpoint b
    A -> b :: guard x >= 2
    b -> Fine :: weight 4
    b -> Worn :: weight 1 :: update cracks = 1, x = 0
    Worn -> Broken)"),
                                               "Pr[<=10](<> P.Broken)", true);
  EXPECT_EQ(found.step, 1);
  EXPECT_NEAR(found.time, 2, 1e-9);
  EXPECT_THAT(found.movers, ElementsAre("P"));
  EXPECT_THAT(assignments_in(found.after),
              testing::UnorderedElementsAre("x=0", "cracks=1", "P.location=Worn"));
  expect_risks(found, 0.2, 1);
}

TEST(CriticalTransition, SlowIsFoundFarFromTheEndOfALongRun) {
  const CriticalTransition found = critical_of(R"(dtmc
    module m
      n : [0..6000]; doomed : bool;
      [] n < 6000 & n != 1234 -> (n' = n + 1);
      [] n = 1234 -> 0.5 : (n' = n + 1) & (doomed' = true) + 0.5 : (n' = n + 1);
    endmodule)",
                                               "P=? [ F n = 6000 & doomed ]", true);
  EXPECT_EQ(found.step, 1235);
  EXPECT_GT(found.untried_states, 0);
  expect_risks(found, 0.5, 1);
}

}  // namespace
}  // namespace sosie::test
