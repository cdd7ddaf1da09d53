#pragma once

#include "analyses/estimation/plan.hpp"

/// Estimates the mean of a number that each run yields.
namespace sosie::estimation {

/// Chooses the betting interval if the range of the values is finite and no approximation is asked
/// for, and Student's t otherwise.
Method method_for_mean(const Tally& tally, const Options& options);

bool is_pilot_of_mean_done(const Tally& pilot, const Options& options);

Plan plan_expectation(const Tally& pilot, const Options& options);

void estimate_expectation(const Plan& plan, const Tally& tally, const Options& options,
                          bool stopped_early, GoalResult& result);

}  // namespace sosie::estimation
