// Whether verdicts and intervals are as true as they say.

#include <fmt/core.h>

#include <iostream>

#include "harness.hpp"
#include "rates.hpp"

namespace sosie::test {
namespace {

constexpr const char* toss = R"(dtmc const double p;
  module m x : [0..2]; [] x=0 -> p : (x'=1) + 1-p : (x'=2); endmodule)";

/// Costs 1 or 3, or with probability p, 2 / p. So its mean is 4 - 2p.
constexpr const char* rare_cost = R"(dtmc const double p;
  module m x : [0..3]; [] x=0 -> p : (x'=1) + (1-p)/2 : (x'=2) + (1-p)/2 : (x'=3); endmodule
  rewards x=1 : 2/p; x=2 : 1; x=3 : 3; endrewards)";

estimation::GoalResult check_with(const char* model, double p, const std::string& goal,
                                  const Words& options = {}) {
  return check_model(model, goal, Words{"--set", fmt::format("p={}", p)} + options);
}

/// The results of these goals, which share their runs, for each seed.
std::vector<std::vector<estimation::GoalResult>> over_seeds(const char* model, double p,
                                                            const Words& options) {
  const TempFile file("model.pm", model);
  std::vector<std::vector<estimation::GoalResult>> all;
  all.reserve(seeds_for_a_rate);
  for (int seed = 0; seed < seeds_for_a_rate; ++seed) {
    all.push_back(check_file(file.path(), options + Words{"--set", fmt::format("p={}", p), "--seed",
                                                          std::to_string(seed), "-j", "1"}));
  }
  return all;
}

TEST(Verdict, SlowIsSeldomWrongAtTheThresholdOrNearIt) {
  for (const double p : {0.5, 0.9}) {
    // Each of these is false, or in the last two cases true, by a hair.
    const std::vector<std::pair<std::string, estimation::Verdict>> wrong = {
        {fmt::format("P>{} [ F x=1 ]", p), estimation::Verdict::holds},
        {fmt::format("P>={} [ F x=1 ]", p + 0.005), estimation::Verdict::holds},
        {fmt::format("P>={} [ F x=1 ]", p), estimation::Verdict::fails},
        {fmt::format("P>={} [ F x=1 ]", p - 0.005), estimation::Verdict::fails}};
    Words goals;
    for (const auto& [goal, verdict] : wrong) {
      goals = goals + Words{"-p", goal};
    }
    const auto results = over_seeds(toss, p, goals);
    for (std::size_t at = 0; at < wrong.size(); ++at) {
      int errors = 0;
      for (const std::vector<estimation::GoalResult>& of_seed : results) {
        errors += of_seed[at].verdict == wrong[at].second ? 1 : 0;
      }
      std::cout << "  p = " << p << ", " << wrong[at].first << ": " << errors << " wrong\n";
      EXPECT_TRUE(meets_rate(errors, seeds_for_a_rate, 0.01)) << wrong[at].first;
    }
  }
}

TEST(Verdict, SlowTakesAtMostThreeTimesTheRunsOfWaldsTest) {
  for (const double p : {0.1, 0.5, 0.94}) {
    const Words goals = {"-p", fmt::format("P>={} [ F x=1 ]", p - 0.05), "-p",
                         fmt::format("P>={} [ F x=1 ]", p + 0.05)};
    const auto own = over_seeds(toss, p, goals);
    const auto walds = over_seeds(toss, p, goals + Words{"--indifference", "0.01"});
    for (std::size_t goal = 0; goal < 2; ++goal) {
      std::int64_t own_runs = 0;
      std::int64_t walds_runs = 0;
      for (std::size_t seed = 0; seed < own.size(); ++seed) {
        own_runs += own[seed][goal].runs;
        walds_runs += walds[seed][goal].runs;
      }
      std::cout << "  p = " << p << ", " << own[0][goal].text << ": " << own_runs << " runs to "
                << walds_runs << "\n";
      EXPECT_LE(own_runs, 3 * walds_runs) << own[0][goal].text;
    }
  }
}

TEST(Verdict, AgreesWithItsIntervalAsPrinted) {
  const std::string wide = R"(dtmc module m x : [0..1000000] init 1; [] true -> true; endmodule
    rewards true : x; endrewards)";
  const std::string out = sosie_on("check", wide, {"-p", "R>=0.5 [ I=1 ]", "-q"}).out;
  ASSERT_THAT(out, HasSubstr("holds"));
  EXPECT_GE(std::stod(out.substr(out.find("interval [") + 10)), 0.5) << out;
}

TEST(Verdict, IsUndecidedAtEpsilonAndSaysWhatWouldDecide) {
  const estimation::GoalResult result =
      check_with(toss, 0.5, "P>=0.47 [ F x=1 ]", {"--epsilon", "0.08", "--beta", "1e-6"});
  ASSERT_EQ(result.verdict, estimation::Verdict::undecided);
  // With so small a --beta, the lower end is the further one.
  EXPECT_NEAR(result.estimate.value() - result.interval.low, 0.0775, 0.0025);
  EXPECT_GT(result.runs_to_decide.value(), result.runs);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("--runs")));
}

TEST(Verdict, ScalesEpsilonDownNearZeroAndOne) {
  EXPECT_EQ(check_with(toss, 0.002, "P<=0.001 [ F x=1 ]").verdict, estimation::Verdict::fails);
  EXPECT_EQ(check_with(toss, 0.9995, "P>=0.999 [ F x=1 ]").verdict, estimation::Verdict::holds);
}

TEST(Verdict, PassesAFaultlessModelAtAnyEpsilonAndRisk) {
  for (const Words& options :
       {Words{"--epsilon", "0.3"}, {"--alpha", "1e-30", "--beta", "1e-30"}}) {
    EXPECT_EQ(check_with(toss, 1, "P>=0.99 [ F x=1 ]", options).verdict,
              estimation::Verdict::holds);
  }
}

TEST(Verdict, AdvisesRunsThatSufficeWithoutWaste) {
  const char* goal = "P<=0.0001 [ F x=1 ]";
  const std::int64_t advised =
      check_with(toss, 0, goal, {"--max-runs", "100"}).runs_to_decide.value();
  // Without a hit, Clopper-Pearson's interval takes ln(40) / 0.0001 runs.
  EXPECT_GT(advised, 36'889);
  EXPECT_LT(advised, 4 * 36'889);
}

TEST(Verdict, TakesAHigherConfidenceIntoAccount) {
  EXPECT_DOUBLE_EQ(check_with(toss, 0.5, "P>=0.3 [ F x=1 ]").confidence, 0.99);
  EXPECT_DOUBLE_EQ(check_with(toss, 0.5, "P>=0.3 [ F x=1 ]", {"--confidence", "0.9999"}).confidence,
                   0.9999);
}

TEST(Verdict, NeverClaimsCertainty) {
  for (const Words& options : {Words{}, {"--indifference", "0.01"}, {"--runs", "500"}}) {
    for (const char* goal :
         {"P<=0 [ F x=1 ]", "P>0 [ F x=1 ]", "P>=1 [ F x=2 ]", "P<1 [ F x=2 ]"}) {
      const estimation::GoalResult result = check_with(toss, 1e-9, goal, options);
      EXPECT_EQ(result.verdict, estimation::Verdict::undecided) << goal;
      EXPECT_THAT(result.notes, ElementsAre(HasSubstr("this one shows P"))) << goal;
    }
  }
}

TEST(Verdict, OfWaldsTestAlwaysNamesItsRegion) {
  const Words test = {"-p", "P>=0.3 [ F x=1 ]", "--set", "p=0.5", "--indifference", "0.125"};
  for (const Words& format : {Words{}, {"--quiet"}, {"--csv"}, {"--json"}}) {
    EXPECT_THAT(sosie_on("check", toss, test + format).out,
                AllOf(HasSubstr("0.175"), HasSubstr("0.425")));
  }
}

TEST(Verdict, IsMarkedWhereNoRangeIsKnown) {
  const std::string model = "environment { var x = exponential(1); }";
  EXPECT_THAT(sosie_on("check", model, {"-p", "E<=2 [ x at 0 ]", "--epsilon", "0.1"}).out,
              HasSubstr("holds (approximate)"));
}

TEST(RareCost, SlowIsCoveredAsOftenAsStated) {
  for (const double p : {1e-2, 1e-3, 1e-4, 1e-5}) {
    // With so few runs the rarest cost is seldom met, which is the hard case.
    const auto results = over_seeds(
        rare_cost, p, {"-p", "R=? [ I=1 ]", "-p", "R<=3.9 [ I=1 ]", "--max-runs", "20000"});
    int missed = 0;
    int missed_approximately = 0;
    int wrong = 0;
    for (const std::vector<estimation::GoalResult>& of_seed : results) {
      missed += of_seed[0].interval.contains(4 - 2 * p) ? 0 : 1;
      missed_approximately += of_seed[0].approximate_interval.value().contains(4 - 2 * p) ? 0 : 1;
      wrong += of_seed[1].verdict == estimation::Verdict::holds ? 1 : 0;
    }
    std::cout << "  p = " << p << ": " << missed << " missed, by Student's t "
              << missed_approximately << "; " << wrong << " wrong verdicts\n";
    EXPECT_TRUE(meets_rate(missed, seeds_for_a_rate, 0.05)) << p;
    EXPECT_TRUE(meets_rate(wrong, seeds_for_a_rate, 0.01)) << p;
  }
}

TEST(RareCost, GetsASoundIntervalWithinABoundedEffort) {
  const estimation::GoalResult result = check_with(rare_cost, 1e-9, "R=? [ I=1 ]");
  EXPECT_FALSE(result.is_approximate);
  EXPECT_TRUE(result.interval.contains(4));
  EXPECT_LE(result.runs, 1'000'000);
  EXPECT_LT(result.approximate_interval.value().high, 2.1);
}

TEST(RareCost, HasARangeAlsoWhereOnlyItsGuardBoundsIt) {
  const std::string model = R"(dtmc module m n : [0..500];
      [] n=0 -> 0.0001 : (n'=1) + 0.9999 : (n'=500); endmodule
    rewards n>0 : 5000/n; endrewards)";
  const estimation::GoalResult result = check_model(model, "R=? [ I=1 ]", {"--runs", "100"});
  EXPECT_EQ(result.method, estimation::Method::betting);
  EXPECT_TRUE(result.interval.contains(0.0001 * 5000 + 0.9999 * 10));
}

TEST(Verdict, OnAMeanScalesEpsilonDownNearTheEndsOfItsRange) {
  EXPECT_EQ(
      check_model("environment { var is_up = chance(1); }", "E>=0.999 [ is_up at 0 ]").verdict,
      estimation::Verdict::holds);
}

TEST(TimeTo, IsCensoredByTheLastTick) {
  const std::string model =
      "environment { var is_worn = false; step { is_worn = is_worn or chance(0.1); } } ticks 10;";
  const estimation::GoalResult result = check_model(model, "E=? [ time_to(is_worn) ]");
  EXPECT_EQ(result.verdict, estimation::Verdict::undecided);
  EXPECT_FALSE(result.estimate);
  EXPECT_EQ(result.interval.high, infinity);
  // The mean is 10, and that of the lesser of the time and 11 is 10 (1 - 0.9^11).
  EXPECT_NEAR(result.interval.low, 6.86, 0.2);
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("last tick")));
  EXPECT_NE(check_model(model, "E<=12 [ time_to(is_worn) ]").verdict, estimation::Verdict::fails);
  EXPECT_NE(check_model(model, "E>=12 [ time_to(is_worn) ]").verdict, estimation::Verdict::holds);
}

}  // namespace
}  // namespace sosie::test
