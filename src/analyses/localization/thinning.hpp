#pragma once

#include "model/graph.hpp"
#include "support/random.hpp"

namespace sosie::localization {

/// Keeps about `share` of the links of each kind that joins all to all, and all links of other
/// kinds. The links in `wanted`, which must be sorted, are always kept.
std::vector<EntityId> thinned(const Graph& graph, std::vector<EntityId> links, double share,
                              const std::vector<EntityId>& wanted, random::Stream& stream);

}  // namespace sosie::localization
