#pragma once

#include "analyses/estimation/plan.hpp"

namespace sosie::estimation {

/// Computes the estimate, interval and verdict from the runs made, even if they are fewer than
/// planned.
GoalResult conclude(const Plan& plan, const Tally& tally, const Options& options);

}  // namespace sosie::estimation
