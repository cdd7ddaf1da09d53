// The standard normal distribution and its truncations. Truncated draws use rejection sampling,
// with a proposal that keeps the acceptance rate high: uniform for a narrow range, normal for a
// wide one around 0, and exponential for a tail.

#include "stats/normal.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <numbers>

namespace sosie::stats {
namespace {

double log_density(double x) {
  return -x * x / 2 + std::log(std::numbers::inv_sqrtpi / std::numbers::sqrt2);
}

// The three rejection samplers of Robert, "Simulation of truncated normal variables" (1995).

double by_uniform(random::Stream& stream, const Range& range) {
  const double peak = std::clamp(0.0, range.low, range.high);
  while (true) {
    const double x = range.low + (range.high - range.low) * random::unit(stream);
    const double log_chance = (peak * peak - x * x) / 2;
    const double draw = random::unit(stream);
    // Since 1 + t <= exp(t), the first test accepts most draws without a call of `exp`.
    if (draw <= 1 + log_chance || draw <= std::exp(log_chance)) {
      return x;
    }
  }
}

double by_normal(random::Stream& stream, const Range& range) {
  while (true) {
    const double x = random::normal(stream);
    if (range.contains(x)) {
      return x;
    }
  }
}

double by_exponential(random::Stream& stream, const Range& tail) {
  const double rate = (tail.low + std::sqrt(tail.low * tail.low + 4)) / 2;
  while (true) {
    const double x = tail.low + random::exponential(stream) / rate;
    if (x <= tail.high && 2 * random::exponential(stream) >= (x - rate) * (x - rate)) {
      return x;
    }
  }
}

}  // namespace

double normal_density(double x) {
  return std::exp(log_density(x));
}

double normal_cdf(double x) {
  return std::erfc(-x / std::numbers::sqrt2) / 2;
}

double normal_log_cdf(double x) {
  constexpr double far_tail = -30;
  return x > far_tail ? std::log(normal_cdf(x))
                      : log_density(x) - std::log(-x) + std::log1p(-1 / (x * x));
}

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability);
}

double normal_within(random::Stream& stream, const Range& range) {
  if (range.high <= 0 && range.low < 0) {
    return -normal_within(stream, {-range.high, -range.low});
  }
  constexpr double widest_flat = 2;
  if ((range.high - range.low) * std::max(1.0, range.low) < widest_flat) {
    return by_uniform(stream, range);
  }
  return range.low < 0 ? by_normal(stream, range) : by_exponential(stream, range);
}

Spread normal_above(double low) {
  const double mean = std::exp(log_density(low) - normal_log_cdf(-low));
  return {mean, std::max(0.0, 1 + low * mean - mean * mean)};
}

}  // namespace sosie::stats
