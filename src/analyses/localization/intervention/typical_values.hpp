#pragma once

#include <vector>

#include "analyses/localization/intervention/value_table.hpp"

namespace sosie::localization {

/// The changes that give each member the value of a typical peer.
struct Deviations {
  std::vector<Change> outlying;  ///< the furthest from their peers first
  std::vector<Change> slight;    ///< those within the spread of their peers
};

/// It makes runs only where it is in doubt which of two values is the sound one.
Deviations find_deviations(const Interventions& interventions, const Model& model,
                           const std::vector<ValueColumn>& columns);

}  // namespace sosie::localization
