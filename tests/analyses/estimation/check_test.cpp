#include <fmt/core.h>

#include <cmath>

#include "harness.hpp"

namespace sosie::test {
namespace {

using estimation::GoalResult;
using estimation::Method;
using estimation::Verdict;

/// Heads with probability 0.3, in one step.
constexpr const char* coin = R"(dtmc
  module m x : [0..2]; [] x=0 -> 0.3 : (x'=1) + 0.7 : (x'=2); endmodule
  rewards "heads" x=1 : 10; endrewards)";

/// Reaches x=1 with probability 0.3, stops elsewhere with 0.3, and counts for ever with 0.4.
constexpr const char* drifting = R"(dtmc
  module m x : [0..3]; n : int;
    [] x=0 -> 0.3 : (x'=1) + 0.3 : (x'=2) + 0.4 : (x'=3);
    [] x=3 -> (n'=n+1);
  endmodule
  rewards true : 1; endrewards)";

TEST(Estimate, MeetsEpsilon) {
  const GoalResult result =
      check_model(coin, "P=? [ F x=1 ]", {"--epsilon", "0.005", "--confidence", "0.99"});
  EXPECT_TRUE(agrees(result, 0.3));
  EXPECT_EQ(result.method, Method::clopper_pearson);
  EXPECT_LE(result.interval.high - result.estimate.value(), 0.005);
  // The normal approximation asks for (2.576 / 0.01)^2 runs.
  EXPECT_NEAR(static_cast<double>(result.runs), 66'358, 700);
  EXPECT_EQ(result.steps, result.runs);
  EXPECT_FALSE(result.verdict);
}

TEST(Estimate, IntervalsCoverTheTruthAcrossSeeds) {
  constexpr int trials = 200;
  int missed = 0;
  for (int seed = 0; seed < trials; ++seed) {
    const Words options = {"--runs", "100", "--confidence", "0.8", "--seed", std::to_string(seed)};
    missed += check_model(coin, "P=? [ F x=1 ]", options).interval.contains(0.3) ? 0 : 1;
  }
  // At most 40 are expected, with a deviation under 6; none would mean that seeds do not matter.
  EXPECT_LT(missed, 40 + 4.5 * 5.7);
  EXPECT_GT(missed, 0);
}

TEST(Estimate, SaysWhenMaxRunsLimitsThePrecision) {
  const GoalResult result = check_model(coin, "P=? [ F x=1 ]", {"--max-runs", "500"});
  EXPECT_EQ(result.runs, 500);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("--max-runs")));
}

TEST(Threshold, IsDecidedBySequentialTestInEveryDirection) {
  for (const char* test : {">=0.2", ">0.2", "<=0.4", "<0.4", ">0", "<1", ">=0", "<=1"}) {
    EXPECT_EQ(check_model(coin, fmt::format("P{} [ F x=1 ]", test)).verdict, Verdict::holds)
        << test;
  }
  for (const char* test : {">=0.4", ">0.4", "<=0.2", "<0.2", "<=0", ">=1", "<0", ">1"}) {
    EXPECT_EQ(check_model(coin, fmt::format("P{} [ F x=1 ]", test)).verdict, Verdict::fails)
        << test;
  }
  const GoalResult result = check_model(coin, "P>=0.9 [ F x=1 ]", {"--indifference", "0.2"});
  EXPECT_EQ(result.method, Method::sprt);
  EXPECT_LT(result.runs, 100);
  EXPECT_DOUBLE_EQ(result.indifference.value().high, 0.95);
}

TEST(Threshold, AlphaGuardsAgainstAWrongFailsAndBetaAgainstAWrongHolds) {
  for (const char* holding : {"P>=0.1 [ F x=1 ]", "P<=0.5 [ F x=1 ]", "R<=5 [ I=1 ]"}) {
    const std::int64_t usual = check_model(coin, holding).runs;
    EXPECT_EQ(check_model(coin, holding, {"--alpha", "1e-9"}).runs, usual);
    EXPECT_GT(check_model(coin, holding, {"--beta", "1e-9"}).runs, usual);
  }
}

TEST(Threshold, IsUndecidedAtTheCapAndLeftToTheIntervalWithRuns) {
  EXPECT_EQ(check_model(coin, "P>=0.3 [ F x=1 ]", {"--max-runs", "50"}).verdict,
            Verdict::undecided);
  EXPECT_EQ(
      check_model(coin, "P>=0.29 [ F x=1 ]", {"--runs", "20", "--confidence", "0.9999"}).verdict,
      Verdict::undecided);
  const GoalResult result = check_model(coin, "P>=0.2 [ F x=1 ]", {"--runs", "5000"});
  EXPECT_EQ(result.verdict, Verdict::holds);
  EXPECT_EQ(result.method, Method::clopper_pearson);
  EXPECT_EQ(result.runs, 5000);
}

TEST(Expectation, IsDistributionFreeWhereItsRangeIsKnown) {
  const GoalResult result = check_model(coin, "R=? [ I=1 ]", {"--epsilon", "0.05"});
  EXPECT_EQ(result.method, Method::betting);
  EXPECT_TRUE(agrees(result, 3));
  EXPECT_LT(result.interval.high - result.interval.low, 2 * 0.06 * 3);
  EXPECT_GT(result.pilot_runs, 0);
  EXPECT_EQ(check_model(coin, "R<4 [ I=1 ]", {"--epsilon", "0.05"}).verdict, Verdict::holds);
}

TEST(Expectation, IsApproximateElsewhereAndRelativeToItsValue) {
  const std::string model = "environment { var x = exponential(0.001); }";
  const GoalResult result = check_model(model, "E=? [ x at 0 ]", {"--epsilon", "0.02"});
  EXPECT_EQ(result.method, Method::student_t);
  EXPECT_TRUE(agrees(result, 1000));
  EXPECT_NEAR(result.interval.high - result.estimate.value(), 20, 6);
  // The pilot is discarded: the result is that of the first runs.
  EXPECT_EQ(check_model(model, "E=? [ x at 0 ]", {"--runs", std::to_string(result.runs)}).estimate,
            result.estimate);
}

TEST(Expectation, SaysWhenAWideRangeBlursItAndCanBeApproximate) {
  const std::string model =
      "dtmc module m x : [0..1000]; [] x=0 -> 0.5 : (x'=1) + 0.5 : (x'=2); endmodule rewards true "
      ": x; endrewards";
  EXPECT_THAT(check_model(model, "R=? [ I=1 ]", {"--runs", "500"}).notes,
              ElementsAre(HasSubstr("from 0 to 1000")));
  EXPECT_LT(check_model(model, "R=? [ I=1 ]", {"--runs", "500", "--approximate"}).interval.high,
            1.7);
}

TEST(Expectation, OfZeroDoesNotRunForEver) {
  const GoalResult result = check_model("environment { var x = normal(0, 1); }", "E=? [ x at 0 ]");
  EXPECT_TRUE(agrees(result, 0));
  EXPECT_LT(result.runs, 100'000);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("standard deviation")));
}

TEST(Expectation, AnInfiniteRunInThePilotIsNotForgotten) {
  const std::string model =
      "dtmc module m x : [0..2]; [] x=0 -> 0.995 : (x'=1) + 0.005 : (x'=2); endmodule rewards true "
      ": 1; endrewards";
  for (int seed = 0; seed < 20; ++seed) {
    const GoalResult result =
        check_model(model, "R<=3 [ F x=1 ]", {"--max-runs", "200", "--seed", std::to_string(seed)});
    EXPECT_TRUE(result.verdict == Verdict::fails || result.pilot_runs == 200) << seed;
  }
}

TEST(Expectation, ARareLargeValueIsNotHiddenBySteadyOnes) {
  const std::string model =
      "environment { var x = uniform(0.99, 1.01) + (chance(0.005) ? 100 : 0); }";
  for (int seed = 0; seed < 20; ++seed) {
    const Words options = {"--max-runs", "5000", "--seed", std::to_string(seed)};
    EXPECT_NE(check_model(model, "E<=1.1 [ x at 0 ]", options).verdict, Verdict::holds) << seed;
  }
}

TEST(Expectation, TheTickHasNoMadeUpRange) {
  EXPECT_EQ(check_model("ticks 9;", "E=? [ highest(tick) ]", {"--runs", "1000"}).interval.high, 9);
  EXPECT_EQ(check_model("const a = 1;", "E=? [ tick at 3 ]", {"--runs", "9"}).method,
            Method::student_t);
}

TEST(CutOff, WidensTheIntervalAndSaysSo) {
  const GoalResult result =
      check_model(drifting, "P=? [ F x=1 ]", {"--runs", "4000", "--max-steps", "50"});
  EXPECT_NEAR(static_cast<double>(result.cut_off), 1600, 4.5 * 31);
  EXPECT_NEAR(result.interval.low, 0.3, 0.05);
  EXPECT_NEAR(result.interval.high, 0.7, 0.05);
  EXPECT_EQ(result.verdict, Verdict::undecided);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("step limit of 50")));
}

TEST(CutOff, LetsATestDecideOnlyWhatHoldsEitherWay) {
  const auto verdict = [](const char* test) {
    return check_model(drifting, fmt::format("P{} [ F x=1 ]", test), {"--max-steps", "50"}).verdict;
  };
  EXPECT_EQ(verdict(">=0.2"), Verdict::holds);
  EXPECT_EQ(verdict(">=0.5"), Verdict::undecided);
  EXPECT_EQ(verdict("<=0.5"), Verdict::undecided);
  EXPECT_EQ(verdict(">=0.8"), Verdict::fails);
}

TEST(CutOff, LeavesAnExpectationWithoutAnUpperEnd) {
  const GoalResult result = check_model(drifting, "R=? [ F x=1 | x=2 ]", {"--max-steps", "50"});
  EXPECT_FALSE(result.estimate);
  EXPECT_GT(result.interval.low, 1);
  EXPECT_EQ(result.interval.high, infinity);
  EXPECT_EQ(result.verdict, Verdict::undecided);
}

TEST(CutOff, SparesAGoalThatNamesItsLastStep) {
  EXPECT_EQ(check_model(drifting, "P=? [ G<=1000100 n<2000000 ]", {"--runs", "6"}).estimate, 1);
}

TEST(SeveralGoals, ShareTheirRunsAndKeepTheirAnswers) {
  const Words goals = {"P=? [ F x=1 ]", "P>=0.1 [ X x=1 ]", "R=? [ C<=3 ]", "P=? [ F x=2 ]"};
  const TempFile file("coin.pm", coin);
  Words options = {"--epsilon", "0.03"};
  for (const std::string& goal : goals) {
    options = options + Words{"-p", goal};
  }
  const std::vector<GoalResult> together = check_file(file.path(), options);
  EXPECT_DOUBLE_EQ(together[0].estimate.value() + together[3].estimate.value(), 1);
  for (std::size_t at = 0; at < goals.size(); ++at) {
    const GoalResult alone = check_model(coin, goals[at], {"--epsilon", "0.03"});
    EXPECT_EQ(together[at].estimate, alone.estimate);
    EXPECT_EQ(together[at].runs, alone.runs);
    EXPECT_EQ(together[at].steps, alone.steps);
  }
}

}  // namespace
}  // namespace sosie::test
