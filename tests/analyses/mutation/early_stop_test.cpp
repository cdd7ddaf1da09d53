// Trials that end at an early look.

#include <cmath>
#include <utility>

#include "analyses/mutation/criterion.hpp"
#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

constexpr const char* two_coins = R"(environment { var up = false; var other = false; var n = 0;
  init { up = uniform(0, 1) < 0.5; other = uniform(0, 1) < 0.5; } step { n = div(6, 1); } }
ticks 1;
goal up: P=? [ F up and n > 0 ];
goal other: P=? [ F other and n > 0 ];)";

class EarlyStop : public testing::Test {
 protected:
  /// The report on the version with these replacements.
  [[nodiscard]] json report_on(const std::map<std::string, std::string>& edits,
                               const Words& options = {}) const {
    std::string text = two_coins;
    for (const auto& [part, fault] : edits) {
      text = replace_all(text, part, fault);
    }
    return json_of(Words{"mutate", model.path(), "--mutants", model.beside("faults/a.sos", text)} +
                   options);
  }
  static json outcome_in(const json& report) {
    return report.at("mutants").at(0).at("trials").at(0).at("outcomes").at(0);
  }

  TempFile model{"coins.sos", two_coins};
  const std::pair<std::string, std::string> never_up = {"up = uniform(0, 1) < 0.5",
                                                        "up = uniform(0, 1) < 0.0"};
  const std::pair<std::string, std::string> always_up = {"up = uniform(0, 1) < 0.5",
                                                         "up = uniform(0, 1) < 2.0"};
};

TEST_F(EarlyStop, EndsAClearKillAndSaysSo) {
  const json report = report_on({never_up});
  const json outcome = outcome_in(report);
  const int runs = outcome.at("first_runs");
  EXPECT_LT(runs, 100);
  EXPECT_THAT(report.at("mutants").at(0).at("reason").get<std::string>(),
              HasSubstr("in the first " + std::to_string(runs) + " runs"));
  // Each run that the original passes has changed. The nine looks share a fiftieth of alpha.
  const double changed = outcome.at("original").get<double>() * runs;
  EXPECT_NEAR(outcome.at("p_value").get<double>() / std::exp2(1 - changed), 9 * 50, 1e-6);
  EXPECT_EQ(outcome_in(report_on({never_up}, {"--runs", "100"})).at("first_runs"), nullptr);
}

TEST_F(EarlyStop, WaitsForAGoalThatMayBeWorse) {
  const json mixed =
      report_on({always_up, {"other = uniform(0, 1) < 0.5", "other = uniform(0, 1) < 0.47"}});
  EXPECT_EQ(mixed.at("mutants").at(0).at("status"), "killed");
  EXPECT_EQ(mixed.at("mutants").at(0).at("better"), false);
}

TEST_F(EarlyStop, CallsAMutantBetterOnlyOnAllItsRuns) {
  const json better = report_on({always_up}, {"-p", "up"});
  EXPECT_EQ(better.at("mutants").at(0).at("better"), true);
  EXPECT_EQ(outcome_in(better).at("first_runs"), nullptr);
  const json failing =
      report_on({always_up, {"div(6, 1)", "div(6, min(1, random(0..200)))"}}, {"-p", "up"});
  EXPECT_EQ(failing.at("mutants").at(0).at("trials").at(0).at("end"), "failed");
  EXPECT_EQ(failing.at("mutants").at(0).at("better"), false);
}

TEST_F(EarlyStop, LeavesASurvivorAllItsRuns) {
  // One run in 200 fails, so all 1,000 miss that with a probability of 0.007.
  const json report = report_on({{"div(6, 1)", "div(6, min(1, random(0..200)))"}});
  EXPECT_EQ(report.at("mutants").at(0).at("trials").at(0).at("end"), "failed");
}

TEST_F(EarlyStop, IsStoredWithWhatDecidesIt) {
  const Words store = {"--store", model.folder() + "/store.db"};
  // At the first level, no look stops the trial.
  for (const char* alpha : {"1e-140", "0.01", "1e-9", "0.05"}) {
    const Words level = {"--alpha", alpha};
    EXPECT_EQ(without_timing(report_on({never_up}, store + level)),
              without_timing(report_on({never_up}, level)));
    EXPECT_EQ(report_on({never_up}, store + level).at("timing").at("steps"), 0);
  }
}

TEST(EarlyLooks, TogetherWithTheLastTestKeepAlpha) {
  // Pairs that all differ, by a fair sign. Every path of signs is followed with its probability.
  const mutation::StatisticalCriterion criterion{
      .runs = 200, .alpha = 0.01, .is_paired = true, .stops_early = true};
  const auto p_value_of = [&](std::size_t runs, std::size_t risen) {
    std::vector<double> original(runs, 1);
    std::vector<double> mutant(runs, 0);
    std::fill_n(original.begin(), risen, 0);
    std::fill_n(mutant.begin(), risen, 1);
    const mutation::Observations seen{original, mutant, {}, true};
    mutation::Trial trial{
        .comparisons = {runs < 200 ? criterion.compare_early(seen) : criterion.compare(seen)}};
    criterion.allow_for_looks(trial);
    return trial.comparisons[0].p_value;
  };
  const std::vector<std::int64_t> looks = criterion.early_looks();
  std::vector<double> chances = {1};
  double killed = 0;
  for (std::size_t runs = 1; runs <= 200; ++runs) {
    chances.push_back(0);
    for (std::size_t risen = runs; risen > 0; --risen) {
      chances[risen] = (chances[risen] + chances[risen - 1]) / 2;
    }
    chances[0] /= 2;
    const bool is_tested = runs == 200 || std::ranges::count(looks, std::ssize(chances) - 1) > 0;
    for (std::size_t risen = 0; is_tested && risen <= runs; ++risen) {
      killed += p_value_of(runs, risen) < 0.01 ? std::exchange(chances[risen], 0) : 0;
    }
  }
  EXPECT_LE(killed, 0.01);
  EXPECT_GT(killed, 0.005);
}

}  // namespace
}  // namespace sosie::test
