// A kill needs a difference in distribution, however a mutant's runs depend on the original's.

#include <cmath>
#include <random>

#include "analyses/mutation/criterion.hpp"
#include "campaigns.hpp"
#include "stats/binomial.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

struct Variation {
  std::string name;
  std::string ending;
  /// With `PART` where the versions differ.
  std::string model;
  std::string original;
  std::string mutant;
  Words options = {};
  std::string tests = {};
};

std::ostream& operator<<(std::ostream& out, const Variation& variation) {
  return out << variation.name;
}

int kills_among(int seeds, const Variation& variation) {
  const TempFile model("model" + variation.ending,
                       replace_all(variation.model, "PART", variation.original));
  Words call = Words{"mutate",
                     model.path(),
                     "-j",
                     "1",
                     "--mutants",
                     model.beside("faults/other" + variation.ending,
                                  replace_all(variation.model, "PART", variation.mutant))} +
               variation.options;
  if (!variation.tests.empty()) {
    call = call + Words{"--tests", model.beside("tests.csv", variation.tests)};
  }
  int kills = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    const json report = json_of(call + Words{"--seed", std::to_string(seed)});
    EXPECT_EQ(report.at("drawn"), 1);
    kills += report.at("counts").at("killed").get<int>();
  }
  return kills;
}

/// A binomial test at 0.001.
bool is_plausible(int kills, int seeds, double rate) {
  return kills == 0 || 1 - stats::binomial_cdf(kills - 1, seeds, rate) >= 0.001;
}

class SlowSameDistribution : public testing::TestWithParam<Variation> {};

TEST_P(SlowSameDistribution, IsKilledAtMostAlphaOfTheTime) {
  constexpr int seeds = 200;
  const int kills = kills_among(seeds, GetParam());
  RecordProperty("kills", kills);
  EXPECT_TRUE(is_plausible(kills, seeds, 0.01)) << kills;
}

INSTANTIATE_TEST_SUITE_P(
    Models, SlowSameDistribution,
    testing::Values(
        // Eleven runs in twelve rise by one.
        Variation{"NextMonth", ".sos",
                  "environment { var month = 0; init { month = PART; } } ticks 1;"
                  "goal month: E=? [ month ];",
                  "random(0..12)", "(random(0..12) + 1) % 12"},
        // The pairs in which both runs arrive all rise, and the others would be left out.
        Variation{"LaterArrival", ".sos",
                  "environment { var due = 0; init { due = PART; } } ticks 3;"
                  "goal wait: E=? [ time_to(tick >= due) ];",
                  "random(0..6)", "(random(0..6) + 1) % 6"},
        Variation{"OppositeDrawInManyTests",
                  ".sos",
                  "const bar = 0.5; environment { var x = 0.0; init { x = PART; } } ticks 1;"
                  "goal over: P=? [ F x > bar ]; goal size: E=? [ x * x ];",
                  "uniform(0, 1)",
                  "1 - uniform(0, 1)",
                  {"--runs", "200"},
                  "bar\n0.1\n0.3\n0.5\n0.7\n0.9\n"},
        // About one run in 1,000 reaches the step limit.
        Variation{"RareCutOffs",
                  ".pm",
                  "dtmc module retry sent : bool; [] !sent -> PART; endmodule",
                  "0.5 : (sent'=true) + 0.5 : true",
                  "0.5 : true + 0.5 : (sent'=true)",
                  {"-p", "P=? [ F sent ]", "--max-steps", "10"}},
        // A third of the runs each passes, fails and is cut off, in turn.
        Variation{"RotatedCutOffs",
                  ".sos",
                  "environment { var fate = 0; init { fate = PART; } }"
                  "goal fine: P=? [ fate != 0 U fate == 1 ];",
                  "random(0..3)",
                  "(random(0..3) + 1) % 3",
                  {"--max-steps", "3"}},
        Variation{"UnpairedOppositeDraw",
                  ".sos",
                  "environment { var x = 0.0; init { x = PART; } } ticks 1; goal x: E=? [ x ];",
                  "uniform(0, 1)",
                  "1 - uniform(0, 1)",
                  {"--unpaired", "--runs", "20"}}),
    [](const auto& row) { return row.param.name; });

TEST(OtherDistribution, IsKilled) {
  const std::string model =
      "environment { var x = 0.0; init { x = PART; } } ticks 1; goal x: E=? [ x ];";
  // A small shift on the same draws; seven standard errors on others; the same mean; a rare jump.
  for (const char* mutant : {"normal(0, 1) + 0.05", "normal(0.32, 1)@other", "normal(0, 1.3)",
                             "normal(0, 1) + (chance(0.03) ? 50 : 0)"}) {
    EXPECT_EQ(kills_among(5, {"", ".sos", model, "normal(0, 1)", mutant}), 5) << mutant;
  }
}

TEST(OtherDistribution, IsKilledByRunsThatTheLastTickEnds) {
  const Variation late{"", ".sos",
                       "environment { var due = 0; init { due = PART; } } ticks 3;"
                       "goal wait: E=? [ time_to(tick >= due) ];",
                       "2", "chance(0.1) ? 9 : 2"};
  EXPECT_EQ(kills_among(1, late), 1);
}

/// Under the criterion for policies, with ten tests. A run times out if its value is above 1.3, and
/// the mutant's value is `shift` less the original's.
int kills_of_policies(int seeds, double shift) {
  constexpr std::size_t tests = 10;
  const mutation::StatisticalCriterion criterion{.is_corrected = true, .tests_timeouts = true};
  std::mt19937 source(0);
  std::normal_distribution<double> normal;
  const auto outcome = [](double value) { return value > 1.3 ? std::nan("") : value; };
  const auto kills_in_a_test = [&] {
    std::vector<double> original;
    std::vector<double> mutant;
    std::vector<double> reference(static_cast<std::size_t>(criterion.reference_runs()));
    std::ranges::generate(reference, [&] { return outcome(normal(source)); });
    std::int64_t timeouts = 0;
    for (std::int64_t run = 0; run < criterion.runs; ++run) {
      const double draw = normal(source);
      original.push_back(outcome(draw));
      mutant.push_back(outcome(shift - draw));
      timeouts += std::isnan(mutant.back()) && !std::isnan(original.back()) ? 1 : 0;
    }
    const mutation::Observations seen{original, mutant, reference};
    return criterion.compare(seen).p_value < criterion.level(tests) ||
           criterion.timeout_rule(seen, tests).kills(timeouts, criterion.runs);
  };
  int kills = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    bool is_killed = false;
    for (std::size_t test = 0; test < tests && !is_killed; ++test) {
      is_killed = kills_in_a_test();
    }
    kills += is_killed ? 1 : 0;
  }
  return kills;
}

TEST(SlowPolicyCriterion, SparesTheSameDistributionAndKillsAnother) {
  const int kills = kills_of_policies(200, 0);
  RecordProperty("kills", kills);
  EXPECT_TRUE(is_plausible(kills, 200, 0.01)) << kills;
  // Two standard deviations are 5.5 standard errors, and one test of ten is enough.
  EXPECT_EQ(kills_of_policies(20, -2), 20);
}

}  // namespace
}  // namespace sosie::test
