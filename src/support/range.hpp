#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace sosie {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The numbers from `low` to `high`, both included. By default, all of them.
struct Range {
  double low = -infinity;
  double high = infinity;

  [[nodiscard]] bool bounded() const { return std::isfinite(low) && std::isfinite(high); }
  [[nodiscard]] bool contains(double number) const { return low <= number && number <= high; }
  [[nodiscard]] bool within(const Range& outer) const {
    return outer.low <= low && high <= outer.high;
  }
  [[nodiscard]] Range joined(const Range& other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  /// If they have no number in common, `low` of the result is above `high`.
  [[nodiscard]] Range intersected(const Range& other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};

}  // namespace sosie
