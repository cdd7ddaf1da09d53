#pragma once

#include <cmath>

#include "support/random.hpp"

namespace sosie::localization {

/// The Metropolis rule: whether to accept a proposal that changes the log density by `log_gain`.
inline bool accepts(double log_gain, random::Stream& stream) {
  return log_gain >= -random::exponential(stream);
}

/// Makes `steps` steps of random-walk Metropolis, which leave the density invariant. The scale of
/// each proposal is log-uniform between `longest` / 100 and `longest`, so that nothing has to be
/// tuned to the data.
template <typename LogDensity>
double walk(double value, double longest, int steps, random::Stream& stream,
            const LogDensity& log_density) {
  double current = log_density(value);
  for (int step = 0; step < steps; ++step) {
    const double length = longest * std::pow(0.01, random::unit(stream));
    const double proposed = value + length * random::normal(stream);
    const double there = log_density(proposed);
    if (accepts(there - current, stream)) {
      value = proposed;
      current = there;
    }
  }
  return value;
}

}  // namespace sosie::localization
