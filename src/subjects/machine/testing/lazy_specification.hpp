#pragma once

#include <set>

#include "subjects/machine/run/implementation.hpp"

namespace sosie::machines {

/// The suspension automaton of a state machine that accepts every input and every wait. It is
/// determinised only along the traces that are asked for. Its functions are those of a
/// `Specification`, and throw as those of an `Implementation` do.
class LazySpecification {
 public:
  LazySpecification(Implementation& machine, Alphabet& alphabet)
      : machine_(machine), alphabet_(alphabet) {}

  lts::State initial();
  lts::State after(lts::State state, Label label);
  std::vector<Label> observations(lts::State state);
  bool must_output(lts::State state);
  /// Whether the machine's next step may be a fault, or unbounded.
  bool is_unexplored(lts::State state);
  [[nodiscard]] LabelKind kind(Label label) const { return alphabet_.kind(label); }
  [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }

 private:
  lts::State number_of(const std::set<lts::State>& members);

  Implementation& machine_;
  Alphabet& alphabet_;
  lts::SequenceTable<lts::State> sets_;
};

}  // namespace sosie::machines
