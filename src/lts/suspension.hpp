#pragma once

#include <map>

#include "lts/components.hpp"
#include "lts/directions.hpp"
#include "lts/subsets.hpp"

namespace sosie::lts {

/// The suspension automaton, which is what a tester can observe of a system: it is deterministic,
/// has no internal steps, and has quiescence as an output. Its functions throw `LimitReached`, and
/// `InputError` on a label without a direction.
class Suspension final : public System {
 public:
  Suspension(System& system, Directions& directions, const Budget& budget)
      : system_(system), directions_(directions), subsets_(system, Steps::visible, budget) {}

  State initial() override { return subsets_.initial(); }
  Transitions successors(State set) override;

  struct Reaction {
    State target;
    bool may_swallow;
  };

  /// Returns the set after an input, if states that cannot take it, even after internal steps,
  /// ignore it. That is how an implementation is made input-enabled.
  Reaction after_input(State set, Label input);

 private:
  void find_successors(State set);
  /// Returns the graph of the internal steps among the members, which are numbered by their
  /// positions.
  Graph inner_graph_of(const std::vector<State>& members);
  std::vector<State> quiescent_among(const std::vector<State>& members);
  [[nodiscard]] std::vector<State> members_of(State set) const;

  System& system_;
  Directions& directions_;
  Subsets subsets_;
  std::vector<Transition> successors_;
  /// A cache for large sets, since a search asks for a set once for each state that it is paired
  /// with.
  std::map<State, std::vector<Transition>> costly_successors_;
};

}  // namespace sosie::lts
