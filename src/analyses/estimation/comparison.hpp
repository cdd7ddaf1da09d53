#pragma once

#include "analyses/estimation/plan.hpp"

/// Which of two probabilities is the greater. Only the runs in which the two sides differ tell.
namespace sosie::estimation {

Plan plan_comparison(const Options& options);

/// Whether the difference is known to have one sign, or else is known to within epsilon.
bool is_comparison_settled(const Tally& tally, const Options& options);

/// The estimate and interval of the difference.
void estimate_difference(const Tally& tally, const Options& options, bool stopped_early,
                         GoalResult& result);

}  // namespace sosie::estimation
