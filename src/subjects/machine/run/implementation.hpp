#pragma once

#include <unordered_map>

#include "subjects/machine/run/state_space.hpp"

namespace sosie::machines {

/// A machine as the thing under test, made on the fly. It swallows the inputs that it cannot take,
/// and shows a fault of its own as an output. Its functions throw `Unbounded` where one step is,
/// and `lts::LimitReached`.
class Implementation {
 public:
  /// With the state space of its original, it works out only the steps that its changes may affect.
  Implementation(const Machine& machine, Alphabet& alphabet, const lts::Budget& budget,
                 const StateSpace* original = nullptr);

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const std::vector<Label>& inputs() const { return dynamics_->inputs(); }
  lts::State initial();
  /// Outputs, internal steps and the passing of time. They last until the next call of any
  /// function.
  lts::Transitions own_moves(lts::State state);
  /// Where the input can lead without internal steps before it. None while it is busy.
  lts::Transitions after(lts::State state, Label input);
  /// Where it is once so much time has passed; `lts::no_state` if it moves by then.
  lts::State after_wait(lts::State state, Milliseconds time);
  [[nodiscard]] bool is_busy(lts::State state) const {
    return machines::is_busy(state_vector_of(state));
  }
  /// Whether it has no output, and internal steps lead only to states that have none and lead back.
  bool is_quiescent(lts::State state);

 private:
  [[nodiscard]] StateVector state_vector_of(lts::State state) const;
  [[nodiscard]] bool is_known(lts::State state) const { return state < known_steps_; }
  [[nodiscard]] bool is_affected(const Footprint& footprint) const;
  lts::State state_of(StateVector state_vector);
  /// `label` is that of the step into the fault, if there is one.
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
  /// The states below the first are the original's, and those below the second have their steps.
  lts::State known_states_ = 0;
  lts::State known_steps_ = 0;
  lts::SequenceTable<Cell> state_vectors_;
  std::optional<lts::State> initial_;

  Moves moves_;
  std::vector<lts::Transition> steps_;
  /// Of the states with internal steps.
  std::unordered_map<lts::State, bool> is_quiescent_;
  std::unordered_map<std::uint64_t, bool> can_take_;
};

}  // namespace sosie::machines
