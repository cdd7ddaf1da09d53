#pragma once

#include "analyses/slicing/closure.hpp"
#include "analyses/slicing/ticks/analysis.hpp"

namespace sosie::slicing {

/// A copy of the model with only the statements and events of the closure. Everything else keeps
/// its number and its span, so the whole model's goals, teams, settings and messages still apply.
Model pruned(const Model& whole, const Analysis& analysis, const Closure& closure);

}  // namespace sosie::slicing
