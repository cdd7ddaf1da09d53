#pragma once

#include <optional>

#include "check/check.hpp"
#include "stats/mean.hpp"

namespace sosie::check {

/// All that is kept of one goal's runs. A run that was cut off is counted twice: once as the least
/// that it could have come to, and once as the most.
struct Tally {
  void add(std::int64_t run, const Outcome& outcome);

  /// Whether some run has proved the expectation infinite, or undefined.
  [[nodiscard]] bool has_infinite_run() const {
    return seen.high == infinity || seen.low == -infinity;
  }

  const Property* goal = nullptr;
  Range support;
  std::optional<Distribution> distribution = {};
  std::int64_t runs = 0;
  std::int64_t steps = 0;
  std::int64_t cut_off = 0;
  std::optional<std::int64_t> first_failing = {};

  // Of a probability.
  std::int64_t successes = 0;
  std::optional<std::int64_t> first_success = {};
  /// Of a comparison: the runs that only its rival wins. Its successes are those that only it does.
  std::int64_t defeats = 0;

  // Of an expectation. The moments leave out what is infinite.
  Range seen = {infinity, -infinity};  ///< over the runs that were not cut off
  std::optional<std::int64_t> first_infinite = {};
  stats::Moments least = {};
  stats::Moments most = {};
};

/// An empty one of the kind that suits the goal, if any does.
std::optional<Distribution> distribution_for(const Property& goal);

}  // namespace sosie::check
