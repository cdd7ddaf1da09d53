#pragma once

#include "analyses/slicing/closure.hpp"
#include "analyses/slicing/ticks/analysis.hpp"

namespace sosie::slicing {

/// A copy of the model with only the statements and events of the closure. All else keeps its
/// number and its span, so goals, teams, settings and messages are those of the whole model.
Model pruned(const Model& whole, const Analysis& analysis, const Closure& closure);

}  // namespace sosie::slicing
