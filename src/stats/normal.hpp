#pragma once

#include "support/random.hpp"
#include "support/range.hpp"

/// The standard normal distribution.
namespace sosie::stats {

double normal_density(double x);
double normal_cdf(double x);
/// Accurate far into the lower tail, where `normal_cdf` is 0.
double normal_log_cdf(double x);
/// For a probability strictly between 0 and 1.
double normal_quantile(double probability);

/// A draw, given that it lies in the range.
double normal_within(random::Stream& stream, const Range& range);

struct Spread {
  double mean = 0;
  double variance = 0;
};

/// Of a draw, given that it lies above `low`.
Spread normal_above(double low);

}  // namespace sosie::stats
