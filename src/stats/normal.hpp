#pragma once

#include "support/random.hpp"
#include "support/range.hpp"

/// The standard normal distribution.
namespace sosie::stats {

double normal_density(double x);
double normal_cdf(double x);
/// Accurate far into the lower tail, where `normal_cdf` is 0.
double normal_log_cdf(double x);
/// The probability must lie strictly between 0 and 1.
double normal_quantile(double probability);

/// A draw from the standard normal distribution truncated to `range`.
double normal_within(random::Stream& stream, const Range& range);

struct Spread {
  double mean = 0;
  double variance = 0;
};

/// The mean and variance of the standard normal distribution truncated to values above `low`.
Spread normal_above(double low);

}  // namespace sosie::stats
