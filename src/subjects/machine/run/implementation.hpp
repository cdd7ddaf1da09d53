#pragma once

#include <unordered_map>

#include "subjects/machine/run/state_space.hpp"

namespace sosie::machines {

/// A machine in the role of the implementation under test, explored on the fly. It ignores the
/// inputs that it cannot take, and shows a run-time fault as an output. Its functions throw
/// `Unbounded` if a step is unbounded, and `lts::LimitReached`.
class Implementation {
 public:
  /// With the state space of its original, it works out only the steps that its changes may affect.
  Implementation(const Machine& machine, Alphabet& alphabet, const lts::Budget& budget,
                 const StateSpace* original = nullptr);

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const std::vector<Label>& inputs() const { return dynamics_->inputs(); }
  lts::State initial();
  /// Returns the outputs, internal steps and delays of a state. The result is valid until the next
  /// call of any function.
  lts::Transitions own_moves(lts::State state);
  /// Returns the steps for an input, without internal steps before it. A busy state has none.
  lts::Transitions after(lts::State state, Label input);
  /// Returns the state after this time has passed, or `lts::no_state` if the machine moves by then.
  lts::State after_wait(lts::State state, Milliseconds time);
  [[nodiscard]] bool is_busy(lts::State state) const {
    return machines::is_busy(state_vector_of(state));
  }
  /// Whether the state has no output, and its internal steps lead only to states that have none and
  /// lead back to it.
  bool is_quiescent(lts::State state);

 private:
  [[nodiscard]] StateVector state_vector_of(lts::State state) const;
  [[nodiscard]] bool is_known(lts::State state) const { return state < known_steps_; }
  [[nodiscard]] bool is_affected(const Footprint& footprint) const;
  lts::State state_of(StateVector state_vector);
  /// Calls `work` to fill `moves_`, and returns them as transitions. On a fault, a step with
  /// `label` leads to a state that shows it; without a label, `state` shows it itself.
  template <typename Work>
  lts::Transitions worked_out(lts::State state, std::optional<Label> label, const Work& work);
  lts::Transitions taken(lts::State state, Label input);
  std::vector<lts::State> internal_targets(lts::State state);
  bool can_come_to_take(lts::State state, Label input);
  void classify_internal_cycles(lts::State start);

  const Machine& machine_;
  Alphabet& alphabet_;
  lts::Budget budget_;
  std::unique_ptr<Dynamics> dynamics_;
  const StateSpace* original_ = nullptr;
  std::vector<Footprint> changes_;
  /// The states below `known_states_` are the original's, and those below `known_steps_` have their
  /// steps in its graph.
  lts::State known_states_ = 0;
  lts::State known_steps_ = 0;
  lts::SequenceTable<Cell> state_vectors_;
  std::optional<lts::State> initial_;

  Moves moves_;
  std::vector<lts::Transition> steps_;
  /// Cached results for the states that have internal steps.
  std::unordered_map<lts::State, bool> is_quiescent_;
  std::unordered_map<std::uint64_t, bool> can_take_;
};

}  // namespace sosie::machines
