#pragma once

#include <array>

#include "lts/refinement.hpp"

namespace sosie::lts {

/// `trace` compares the sequences of visible steps, and `strong_trace` those of all steps.
enum class Equivalence : std::uint8_t { strong, branching, trace, strong_trace };
constexpr std::array<std::string_view, 4> equivalence_names = {"strong", "branching", "trace",
                                                               "strong-trace"};

/// Returns a bisimulation that implies the equivalence, so that a system can first be reduced by it
/// cheaply.
Bisimulation bisimulation_for(Equivalence equivalence);

/// Merges all bisimilar states, reachable or not, and updates the numbers in `tracked`.
Graph collapsed(Graph graph, Bisimulation kind, std::span<State> tracked, const Budget& budget);

/// The smallest equivalent system; for traces, the smallest deterministic one. Throws
/// `LimitReached`.
Graph reduced(Graph graph, Equivalence equivalence, const Budget& budget);

}  // namespace sosie::lts
