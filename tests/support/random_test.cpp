#include "support/random.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace sosie::random {
namespace {

/// Sorts draws, mapped to [0, 1), into equal cells, and returns how many standard deviations their
/// chi-square statistic lies from its mean.
template <typename Draw>
double misfit(const Draw& draw) {
  constexpr int cells = 500;
  constexpr int expected = 2000;
  std::vector<int> counts(cells);
  for (int at = 0; at < cells * expected; ++at) {
    ++counts.at(static_cast<std::size_t>(draw(at) * cells));
  }
  double statistic = 0;
  for (const int count : counts) {
    statistic += std::pow(count - expected, 2) / expected;
  }
  return std::fabs(statistic - (cells - 1)) / std::sqrt(2.0 * (cells - 1));
}

TEST(Random, MatchesTheReferenceOutputOfSplitMix64) {
  Stream stream = 0;
  EXPECT_EQ(next(stream), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(next(stream), 0x6E789E6AA1B965F4U);
}

TEST(Random, ExponentialAndNormalHaveTheirDistributions) {
  Stream stream = 0;
  EXPECT_LT(misfit([&](int) { return 1 - std::exp(-exponential(stream)); }), 4.5);
  EXPECT_LT(misfit([&](int) { return std::erfc(normal(stream) / std::sqrt(2.0)) / 2; }), 4.5);
}

TEST(Random, TheExponentialHasItsFarTail) {
  constexpr int draws = 4'000'000;
  Stream stream = 0;
  int beyond = 0;
  for (int at = 0; at < draws; ++at) {
    beyond += exponential(stream) > 8.5 ? 1 : 0;
  }
  const double expected = draws * std::exp(-8.5);
  EXPECT_NEAR(beyond, expected, 4.5 * std::sqrt(expected));
}

TEST(Random, FirstDrawsOfNeighbouringRunsAndSitesAreIndependent) {
  const auto pair = [](Stream first, Stream second) {
    return (static_cast<double>(below(first, 20)) + unit(second)) / 20;
  };
  const auto site = [](int run, const char* name) { return derive(run_key(0, run), key_of(name)); };
  EXPECT_LT(misfit([&](int run) { return pair(site(run, "a"), site(run, "b")); }), 4.5);
  EXPECT_LT(misfit([&](int run) { return pair(site(2 * run, "a"), site(2 * run + 1, "a")); }), 4.5);
}

}  // namespace
}  // namespace sosie::random
