#pragma once

#include "model/graph.hpp"
#include "support/random.hpp"

namespace sosie::localization {

/// About this share of a team's links of each kind that joins all to all, and all its other links.
/// Those in `wanted`, which is sorted, stay.
std::vector<EntityId> thinned(const Graph& graph, std::vector<EntityId> links, double share,
                              const std::vector<EntityId>& wanted, random::Stream& stream);

}  // namespace sosie::localization
