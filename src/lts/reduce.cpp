// Minimisation of transition systems. The quotient by the coarsest bisimulation is the smallest
// bisimilar system. For branching bisimulation, cycles of internal steps are contracted first:
// their states are all equivalent, and the refinement needs them gone. For the trace equivalences,
// the quotient is determinised and reduced again, since deterministic states are bisimilar exactly
// if they have the same traces.

#include "lts/reduce.hpp"

#include "lts/subsets.hpp"

namespace sosie::lts {

Bisimulation bisimulation_for(Equivalence equivalence) {
  return equivalence == Equivalence::strong || equivalence == Equivalence::strong_trace
             ? Bisimulation::strong
             : Bisimulation::branching;
}

Graph collapsed(Graph graph, Bisimulation kind, std::span<State> tracked, const Budget& budget) {
  const auto join = [&](const Partition& partition) {
    graph = quotient_of(graph, partition, kind == Bisimulation::strong);
    for (State& state : tracked) {
      state = partition.class_of[state];
    }
  };
  if (kind == Bisimulation::branching) {
    join(components_of(graph, Along::internal_steps));
  }
  join(refined(graph, kind, budget));
  return graph;
}

Graph reduced(Graph graph, Equivalence equivalence, const Budget& budget) {
  graph = collapsed(std::move(graph), bisimulation_for(equivalence), {}, budget);
  if (equivalence == Equivalence::trace || equivalence == Equivalence::strong_trace) {
    Graph deterministic = [&] {
      Subsets subsets(graph, equivalence == Equivalence::trace ? Steps::visible : Steps::all,
                      budget);
      return explored(subsets, budget);
    }();
    graph = collapsed(std::move(deterministic), Bisimulation::strong, {}, budget);
  }
  return reachable_part(std::move(graph));
}

}  // namespace sosie::lts
