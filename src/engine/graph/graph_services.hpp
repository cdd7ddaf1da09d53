#pragma once

#include "engine/program/program.hpp"

/// The services of the two programs that work on a `StateGraph`, described as in services.hpp.
namespace sosie::engine::services {

extern const Service record_pick;  ///< running sums, count, whether they are reals; the option

extern const Service enter_graph;   ///< no arguments; the initial state's node, or 0
extern const Service follow_graph;  ///< node; the next state's node, or 0
extern const Service show_node;     ///< node

}  // namespace sosie::engine::services
