#pragma once

#include <cstdint>

#include "support/range.hpp"

namespace sosie::stats {

/// Wald's sequential test of "p is above the indifference region" against "p is below it".
class Sprt {
 public:
  enum class Side : std::uint8_t { above, below, open };

  /// `false_below` bounds the chance of answering `below` when p is at or over the region's upper
  /// end, and `false_above` the chance of the opposite mistake. The threshold is neither 0 nor 1.
  Sprt(double threshold, double indifference, double false_below, double false_above);

  /// The indifference region: the threshold plus or minus the indifference, but no more than half
  /// the distance to 0 or 1.
  [[nodiscard]] Range region() const { return region_; }
  [[nodiscard]] Side decide(std::int64_t successes, std::int64_t failures) const;

 private:
  Range region_;
  double success_weight_;
  double failure_weight_;
  double above_from_;
  double below_from_;
};

}  // namespace sosie::stats
