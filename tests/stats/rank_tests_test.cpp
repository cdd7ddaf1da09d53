#include "stats/rank_tests.hpp"

#include "analyses/mutation/criterion.hpp"
#include "campaigns.hpp"
#include "stats/binomial.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::DoubleNear;

TEST(SlowRankTests, AgreeWithSciPy) {
  const json cases = json::parse(
      output_of("/usr/bin/python3 " + shell_word(project_path("tests/stats/scipy_p_values.py"))));
  ASSERT_EQ(cases.size(), 97);
  for (const json& row : cases) {
    const auto first = row[0].get<std::vector<double>>();
    const auto second = row[1].get<std::vector<double>>();
    for (const bool is_paired : {false, true}) {
      if (const json& expected = row[is_paired ? 3 : 2]; !expected.is_null()) {
        const double found =
            mutation::StatisticalCriterion{.is_paired = is_paired}
                .compare({.original = first, .mutant = second, .is_pass_or_fail = true})
                .p_value;
        EXPECT_NEAR(found / expected.get<double>(), 1, 1e-9) << row;
      }
    }
  }
}

TEST(RankTests, FisherGivesTheOddsOfTheLadyTastingTea) {
  EXPECT_NEAR(stats::fisher_upper_tail(4, 4, 0, 4), 1.0 / 70, 1e-15);
  EXPECT_NEAR(stats::fisher_upper_tail(3, 4, 1, 4), 17.0 / 70, 1e-15);
  EXPECT_NEAR(stats::fisher_upper_tail(0, 4, 3, 9), 1, 1e-15);
}

TEST(RankTests, HolmNeverLowersAPValueBelowAnEarlierOne) {
  EXPECT_THAT(
      stats::holm(std::vector{0.04, 0.01, 0.011}, 4),
      ElementsAre(DoubleNear(0.08, 1e-15), DoubleNear(0.04, 1e-15), DoubleNear(0.04, 1e-15)));
}

double ways_to_choose(int chosen, int among) {
  if (chosen < 0 || chosen > among) {
    return 0;
  }
  return chosen == 0 ? 1 : ways_to_choose(chosen - 1, among - 1) * among / chosen;
}

TEST(SampleInterval, HoldsTheScoreOfAllAsOftenAsItClaims) {
  constexpr int population = 60;
  for (const int drawn : {1, 6, 30, 59}) {
    for (int killed = 0; killed <= population; ++killed) {
      double coverage = 0;
      for (int seen = 0; seen <= drawn; ++seen) {
        if (stats::finite_population_interval(seen, drawn, population, 0.95)
                .contains(killed / double{population})) {
          coverage +=
              ways_to_choose(seen, killed) * ways_to_choose(drawn - seen, population - killed);
        }
      }
      EXPECT_GE(coverage / ways_to_choose(drawn, population), 0.95 - 1e-12)
          << killed << " in a sample of " << drawn;
    }
  }
  const Range nearly_all = stats::finite_population_interval(30, 59, population, 0.95);
  EXPECT_DOUBLE_EQ(nearly_all.low, 30.0 / 60);
  EXPECT_DOUBLE_EQ(nearly_all.high, 31.0 / 60);
}

}  // namespace
}  // namespace sosie::test
