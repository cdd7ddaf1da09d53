#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

/// Says of each node whether it is to go, given the parts that sampled runs have reached. It may
/// add needs, but no nodes.
using BarUnreached = std::function<std::vector<bool>(const std::set<PartId>& reached)>;

/// The dynamic method where what a statement reads does not vary between runs, so that a sample
/// only tells which are reached. A model without the others differs only in the runs that would
/// reach one.
Sample narrow_to_reached(const Job& job, const Dependences& graph, const BarUnreached& bar,
                         Closure& closure);

}  // namespace sosie::slicing
