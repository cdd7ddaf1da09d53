#pragma once

#include "analyses/estimation/plan.hpp"

/// Decides which of two probabilities is the greater.
namespace sosie::estimation {

Plan plan_comparison(const Options& options);

/// Whether the difference is known to have one sign, or else is known to within epsilon.
bool is_comparison_settled(const Tally& tally, const Options& options);

/// Fills in the estimate and the interval of the first probability less the second.
void estimate_difference(const Tally& tally, const Options& options, bool stopped_early,
                         GoalResult& result);

}  // namespace sosie::estimation
