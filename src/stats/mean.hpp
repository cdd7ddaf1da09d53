#pragma once

#include <cstdint>

#include "support/range.hpp"

namespace sosie::stats {

/// Mean and variance of a sample, in constant memory.
class Moments {
 public:
  void add(double value) {
    // Sums are taken about the first value, which keeps a small variance of large values exact
    // and needs no division for each run.
    if (count_++ == 0) {
      origin_ = value;
    }
    const double offset = value - origin_;
    sum_ += offset;
    squares_ += offset * offset;
  }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] double mean() const;
  [[nodiscard]] double variance() const;

 private:
  std::int64_t count_ = 0;
  double origin_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// Student's t interval, clipped to `support`. It is approximate unless the values are normal.
/// `risk` is one minus the confidence.
Range mean_interval(const Moments& sample, const Range& support, double risk);

/// The number of runs at which `mean_interval` reaches `half_width`, given the variance.
std::int64_t runs_for_mean(double variance, double half_width, double risk);

}  // namespace sosie::stats
