#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

/// Returns for each node whether it is to be dropped, given the parts that sampled runs reached. It
/// may add edges to the graph, but no nodes.
using BarUnreached = std::function<std::vector<bool>(const std::set<PartId>& reached)>;

/// Narrows `closure` to the statements that sampled runs reach.
Sample narrow_to_reached(const Job& job, const Dependences& graph, const BarUnreached& bar,
                         Closure& closure);

}  // namespace sosie::slicing
