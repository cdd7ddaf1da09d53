// Student's t interval for a mean, and the sample size that it needs. For values that are not
// normal it rests on the central limit theorem, so its confidence is only approximate.

#include "stats/mean.hpp"

#include <algorithm>
#include <cmath>

#include "stats/student.hpp"

namespace sosie::stats {
namespace {

double half_width_of(double runs, double variance, double risk) {
  return student_factor(runs - 1, risk) * std::sqrt(variance / runs);
}

}  // namespace

double Moments::mean() const {
  return count_ == 0 ? 0 : origin_ + sum_ / static_cast<double>(count_);
}

double Moments::variance() const {
  if (count_ < 2) {
    return 0;
  }
  const auto count = static_cast<double>(count_);
  const double variance = (squares_ - sum_ * sum_ / count) / (count - 1);
  return std::isnan(variance) ? infinity : std::max(0.0, variance);
}

Range mean_interval(const Moments& sample, const Range& support, double risk) {
  if (sample.count() < 2) {
    return support;
  }
  const double half_width =
      half_width_of(static_cast<double>(sample.count()), sample.variance(), risk);
  return {std::max(support.low, sample.mean() - half_width),
          std::min(support.high, sample.mean() + half_width)};
}

std::int64_t runs_for_mean(double variance, double half_width, double risk) {
  // Steps of 2% are fine enough: the variance is itself an estimate.
  constexpr double growth = 1.02;
  constexpr double most = 0x1p53;
  double runs = 2;
  while (runs < most && half_width_of(runs, variance, risk) > half_width) {
    runs = std::ceil(runs * growth);
  }
  return static_cast<std::int64_t>(runs);
}

}  // namespace sosie::stats
