#pragma once

#include "subjects/machine/run/state_space.hpp"

namespace sosie::machines {

/// The suspension automaton of a machine, which is what a tester can observe of it: the smallest
/// deterministic system with its traces, and with quiescence as an output.
class Specification {
 public:
  Specification(const StateSpace& state_space, Alphabet& alphabet, const lts::Budget& budget);

  [[nodiscard]] lts::State initial() const { return graph_.start; }
  [[nodiscard]] lts::Transitions from(lts::State state) const { return graph_.from(state); }
  /// Returns the state after a label, or `lts::no_state` if the label is not allowed.
  [[nodiscard]] lts::State after(lts::State state, Label label) const;
  /// The outputs, delays and quiescence that are allowed there.
  [[nodiscard]] std::vector<Label> observations(lts::State state) const;
  /// Whether nothing but an output can come next.
  [[nodiscard]] bool must_output(lts::State state) const;
  /// Whether the budget ran out before the state's transitions were known.
  [[nodiscard]] bool is_unexplored(lts::State state) const {
    return !is_whole_ && after(state, beyond_) != lts::no_state;
  }
  /// Whether time can pass without an output to show it.
  [[nodiscard]] bool has_silent_timeout() const;
  /// The label must be one that existed when the specification was built.
  [[nodiscard]] LabelKind kind(Label label) const { return kinds_[label]; }
  [[nodiscard]] Label quiescence() const { return quiescence_; }
  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }

 private:
  [[nodiscard]] lts::Graph with_quiescence(const StateSpace& state_space) const;
  lts::Graph determinised(const StateSpace& state_space, Alphabet& alphabet,
                          const lts::Budget& budget);

  const Alphabet& alphabet_;
  Label quiescence_;
  /// An output that marks a state whose transitions are not known.
  Label beyond_;
  std::vector<LabelKind> kinds_;
  bool is_whole_;
  lts::Graph graph_;
};

}  // namespace sosie::machines
