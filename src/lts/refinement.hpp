#pragma once

#include "lts/components.hpp"

namespace sosie::lts {

enum class Bisimulation : std::uint8_t { strong, branching };

/// Returns the classes of bisimilar states. For `branching`, each internal step must lead to a
/// state with a lower number.
Partition refined(const Graph& graph, Bisimulation kind, const Budget& budget);

}  // namespace sosie::lts
