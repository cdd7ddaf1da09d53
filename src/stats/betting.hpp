#pragma once

#include <optional>
#include <vector>

#include "stats/mean.hpp"

namespace sosie::stats {

/// A confidence sequence for the mean of values with a known range. It is valid for any
/// distribution, and at all sample sizes at once. Its memory grows with the logarithm of the sample
/// size.
class BettingSequence {
 public:
  /// If `planned` is given, the interval is tuned to be tightest at that sample size.
  BettingSequence(const Range& support, std::optional<std::int64_t> planned);

  /// The value must lie in the support.
  void add(double value);

  [[nodiscard]] const Moments& sample() const { return sample_; }
  /// The ends of the interval. Each is wrong with a probability of at most half of `risk`. The
  /// sample mean always lies between them.
  [[nodiscard]] double low(double risk) const { return border(support_.low, risk); }
  [[nodiscard]] double high(double risk) const { return border(support_.high, risk); }
  /// Whether `mean` lies outside the interval. This is cheaper than computing the ends.
  [[nodiscard]] bool excludes(double mean, double risk) const;

 private:
  /// A summary of values that lie close together.
  struct Bin {
    double count = 0;
    double offsets = 0;  ///< the sum of the values' offsets from the centre of the stage
    Range values{infinity, -infinity};
  };

  /// A stretch of consecutive values, with the mean and variance that were estimated before it.
  struct Stage {
    std::int64_t end = 0;  ///< the sample size at which the next stage begins
    double centre = 0;
    double bins_per_unit = 0;
    double variance = 0;  ///< predicted, in units of the support's squared width
    std::vector<Bin> bins = {};
  };

  void begin_stage();
  [[nodiscard]] static double log_growth(const Stage& stage, double mean, double stake);
  [[nodiscard]] double log_wealth(double mean, double end, double risk) const;
  [[nodiscard]] double border(double end, double risk) const;

  Range support_;
  std::optional<std::int64_t> planned_;
  Moments sample_;
  std::vector<Stage> stages_;
};

/// The approximate sample size at which a planned interval reaches `half_width`, if the values are
/// distributed like those of `pilot`.
double runs_for_betting(const Moments& pilot, const Range& support, double half_width, double risk);

}  // namespace sosie::stats
