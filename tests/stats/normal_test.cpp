#include "stats/normal.hpp"

#include <gtest/gtest.h>

#include "stats/histogram.hpp"
#include "stats/mean.hpp"

namespace sosie::stats {
namespace {

TEST(Normal, AgreesWithTheTables) {
  EXPECT_NEAR(normal_cdf(1), 0.841344746, 1e-9);
  EXPECT_NEAR(normal_quantile(0.975), 1.959963985, 1e-9);
  EXPECT_NEAR(normal_log_cdf(-40), -804.608442, 1e-5);
  EXPECT_NEAR(normal_above(0).mean, 0.797884561, 1e-9);
  EXPECT_NEAR(normal_above(0).variance, 0.363380228, 1e-9);
}

TEST(Normal, DrawsWithinARangeHaveItsMean) {
  constexpr int draws = 20'000;
  random::Stream stream = 0;
  for (const Range range : {Range{-0.3, 0.9}, Range{-1, infinity}, Range{0.5, infinity},
                            Range{-infinity, -6}, Range{3, 3.2}, Range{1, 4}}) {
    // The midpoint rule, on a stretch that has all but a trace of the mass.
    const Range finite{std::max(range.low, -12.0), std::min(range.high, 12.0)};
    double mass = 0;
    double moment = 0;
    Moments sample;
    for (int draw = 0; draw < draws; ++draw) {
      const double x = std::lerp(finite.low, finite.high, (draw + 0.5) / draws);
      mass += std::exp(-x * x / 2);
      moment += x * std::exp(-x * x / 2);
      const double drawn = normal_within(stream, range);
      ASSERT_TRUE(range.contains(drawn));
      sample.add(drawn);
    }
    EXPECT_NEAR(sample.mean(), moment / mass, 4.5 * std::sqrt(sample.variance() / draws));
  }
}

TEST(Histogram, WidensItsBinsAndKeepsEveryValue) {
  Histogram histogram;
  for (int value = -500; value < 524; ++value) {
    histogram.add(value);
  }
  histogram.add(infinity);
  std::int64_t total = 0;
  for (const auto& [low, high, count] : histogram.bins()) {
    EXPECT_EQ(count, std::min(high, 524.0) - std::max(low, -500.0));
    total += count;
  }
  EXPECT_EQ(total, 1024);
  EXPECT_LE(histogram.bins().size(), 72);
}

}  // namespace
}  // namespace sosie::stats
