#pragma once

#include "lts/graph.hpp"

namespace sosie::lts {

/// A partition of the states into classes, which are numbered from 0.
struct Partition {
  std::vector<State> class_of;
  State classes = 0;
};

enum class Along : std::uint8_t { all_steps, internal_steps };

/// Returns the strongly connected components along the given steps. No such step leads to a
/// component with a higher number.
Partition components_of(const Graph& graph, Along along);

/// Returns a graph with one state for each class, which has the transitions of all its members.
/// Internal steps within a class are dropped unless `keeps_internal_loops` is set.
Graph quotient_of(const Graph& graph, const Partition& partition, bool keeps_internal_loops);

}  // namespace sosie::lts
