#include "subjects/machine/run/dynamics.hpp"

namespace sosie::machines {

std::unique_ptr<Dynamics> Dynamics::of(const Machine& machine, Alphabet& alphabet,
                                       Coverage* coverage) {
  if (coverage != nullptr) {
    coverage->states.resize(machine.vertices.size());
    coverage->rules.resize(machine.rules.size());
  }
  return machine.notation == Machine::Notation::actions
             ? dynamics_of_actions(machine, alphabet, coverage)
             : dynamics_of_states(machine, alphabet, coverage);
}

void Dynamics::own_moves(StateVector state_vector, Moves& moves) {
  moves.clear();
  if (state_vector.empty()) {
    start(moves);
    moves.footprint = {Footprint::all, Footprint::all};
  } else if (is_busy(state_vector)) {
    moves.add_next_output(state_vector);
  } else {
    act(state_vector, moves);
  }
}

void Dynamics::take(StateVector state_vector, Label input, Moves& moves) {
  moves.clear();
  if (!state_vector.empty() && !is_busy(state_vector)) {
    react(state_vector, input, moves);
  }
}

}  // namespace sosie::machines
