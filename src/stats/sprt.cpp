// Wald's sequential probability ratio test between the two ends of the indifference region.
//
// The likelihood ratio of a false hypothesis to the true one is a martingale of mean 1, so by
// Ville's inequality it ever reaches 1 / alpha with probability at most alpha. The stopping bounds
// are set there. Wald's own, at (1 - beta) / alpha, save a few runs but guarantee only alpha / (1 -
// beta).

#include "stats/sprt.hpp"

#include <algorithm>
#include <cmath>

namespace sosie::stats {
namespace {

Range fit_region(double threshold, double indifference) {
  const double half_width = std::min({indifference, threshold / 2, (1 - threshold) / 2});
  return {threshold - half_width, threshold + half_width};
}

}  // namespace

Sprt::Sprt(double threshold, double indifference, double false_below, double false_above)
    : region_(fit_region(threshold, indifference)),
      success_weight_(std::log(region_.high) - std::log(region_.low)),
      failure_weight_(std::log1p(-region_.high) - std::log1p(-region_.low)),
      above_from_(-std::log(false_above)),
      below_from_(std::log(false_below)) {}

Sprt::Side Sprt::decide(std::int64_t successes, std::int64_t failures) const {
  const double log_ratio = static_cast<double>(successes) * success_weight_ +
                           static_cast<double>(failures) * failure_weight_;
  if (log_ratio >= above_from_) {
    return Side::above;
  }
  return log_ratio <= below_from_ ? Side::below : Side::open;
}

}  // namespace sosie::stats
