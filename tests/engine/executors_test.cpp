// The interpreter and the compiler give the same runs, bit for bit.

#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <random>

#include "engine/program/ranges.hpp"
#include "engine/random_models.hpp"
#include "engine/random_networks.hpp"
#include "engine/shrinking.hpp"
#include "harness.hpp"

namespace sosie::test {
namespace {

/// Returns whether all runs ended without a fault.
bool compare_executors(const RandomModel& model) {
  const TempFile file("model", model.text);
  Words words = {"simulate", file.path(), "--json",      "--runs", "8",
                 "--until",  "8",         "--max-steps", "200"};
  for (const std::string& watch : model.watches) {
    words.push_back("--watch=" + watch);
  }
  for (const std::string& goal : model.goals) {
    words = words + Words{"-p", goal};
  }
  const Reply interpreted = sosie(words + Words{"--engine", "interpret"});
  const Reply compiled = sosie(words + Words{"--engine", "compile"});
  RC_LOG() << interpreted.messages;
  RC_ASSERT(interpreted.status == 0 || interpreted.status == 3);
  RC_ASSERT(interpreted.status == compiled.status);
  RC_ASSERT(interpreted.messages == compiled.messages);
  RC_ASSERT(interpreted.out == compiled.out);
  return interpreted.status == 0;
}

void compare_on(ModelGrower grower, int models) {
  int faultless = 0;
  for_random_models(grower, models, [&](const RandomModel& model) {
    faultless += compare_executors(model) ? 1 : 0;
  });
  // Both long runs and faults must be among what was compared.
  EXPECT_GT(faultless, models / 3);
  EXPECT_LT(faultless, models);
}

TEST(Executors, AgreeOnRandomSystemsOfSystems) {
  compare_on(random_sos_model, 120);
}

TEST(Executors, AgreeOnRandomMarkovChains) {
  compare_on(random_prism_model, 20);
}

TEST(SlowExecutors, AgreeOnManyRandomMarkovChains) {
  compare_on(random_prism_model, 120);
}

TEST(Executors, AgreeOnRandomTimedAutomata) {
  compare_on(random_network, 40);
}

TEST(Executors, ARunThatMovesToNativeCodeReportsEachRowOnce) {
  const std::string model =
      "environment { var x = 0; step { for i in 0..20000 { x += random(0..3); } } } ticks 300;";
  const Reply automatic = sosie_on("simulate", model);
  EXPECT_EQ(automatic.status, 0);
  EXPECT_EQ(automatic.out, sosie_on("simulate", model, {"--engine", "compile"}).out);
}

/// A value of the kind that `op` takes, and a range around it.
std::pair<Word, Range> random_operand(std::mt19937& random, Op op, bool on_reals) {
  constexpr std::array<double, 14> ends = {-1e300, -0x1p52, -3e9, -7.5,  -2,  -1,     0,
                                           0.5,    1,       3,    65536, 3e9, 0x1p52, 1e300};
  const bool on_truths = op >= Op::logical_not && op <= Op::either;
  const Range ints = on_truths ? Range{0, 1} : Range{-0x1p52, 0x1p52};
  std::array<double, 3> picks{};
  for (double& pick : picks) {
    pick = ends[random() % ends.size()];
    pick = on_reals ? pick : std::trunc(std::clamp(pick, ints.low, ints.high));
  }
  std::ranges::sort(picks);
  return {on_reals ? to_word(picks[1]) : static_cast<Word>(picks[1]), {picks[0], picks[2]}};
}

TEST(Ranges, DecideNegationsAndEqualitiesOfSingleValues) {
  const auto ends = [](Op op, const Range& left, const Range& right) {
    const Range result = engine::result_range(op, false, left, right);
    return std::vector{result.low, result.high};
  };
  EXPECT_THAT(ends(Op::logical_not, {1, 1}, {0, 0}), ElementsAre(0, 0));
  EXPECT_THAT(ends(Op::logical_not, {0, 1}, {0, 0}), ElementsAre(0, 1));
  EXPECT_THAT(ends(Op::equal, {3, 3}, {3, 3}), ElementsAre(1, 1));
  EXPECT_THAT(ends(Op::not_equal, {3, 3}, {3, 3}), ElementsAre(0, 0));
  EXPECT_THAT(ends(Op::equal, {3, 4}, {3, 3}), ElementsAre(0, 1));
}

TEST(Ranges, HoldEveryResultAndEveryFault) {
  std::mt19937 random(0);
  for (int trial = 0; trial < 200'000; ++trial) {
    const auto op = static_cast<Op>(random() % (static_cast<unsigned>(Op::fit_finite) + 1));
    const bool on_reals = op >= Op::divide || (op < Op::quotient && random() % 2 == 0);
    const auto [left, left_range] = random_operand(random, op, on_reals);
    const auto [right, right_range] = random_operand(random, op, on_reals);
    Word result = 0;
    if (!apply(op, on_reals, left, right, result)) {
      ASSERT_TRUE(engine::can_fail(op, on_reals, left_range, right_range)) << trial;
      continue;
    }
    const Range range = engine::result_range(op, on_reals, left_range, right_range);
    const double value = yields_real(op, on_reals) ? as_real(result) : static_cast<double>(result);
    ASSERT_TRUE(!range.bounded() || range.contains(value)) << trial;
  }
}

}  // namespace
}  // namespace sosie::test
