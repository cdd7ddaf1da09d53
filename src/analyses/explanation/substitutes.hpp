#pragma once

#include "analyses/explanation/search.hpp"

namespace sosie::explanation {

/// Tries other reversals in the place of each cause, and fills in its `equivalents` and
/// `is_absence`. `events` are those of the whole model's failing run.
void try_substitutes(Causes& causes, std::span<const ChanceEvent> events, Replays& replays);

/// Whether all the causes are unlikely, and the event is too ordinary to be named beside them.
bool is_far_more_ordinary(const ChanceEvent& event, const Causes& causes);

}  // namespace sosie::explanation
