#pragma once

#include <vector>

#include "analyses/localization/intervention/value_table.hpp"

namespace sosie::localization {

/// Gives entities the values of a typical peer, and accuses those for which that helps the goal.
/// Only entities for which `is_suspect` holds are varied. Returns the system in which they all are
/// typical. Throws `VersionFailure` if the model fails as it is.
Version compare_with_peers(const Interventions& interventions, const Model& model,
                           const std::vector<ValueColumn>& columns, std::vector<Change> by_events,
                           const std::vector<bool>& is_suspect);

}  // namespace sosie::localization
