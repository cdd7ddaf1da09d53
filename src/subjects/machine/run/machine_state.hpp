#pragma once

#include <span>

#include "formats/machines/machine.hpp"
#include "lts/system.hpp"

namespace sosie::machines {

using Cell = std::uint32_t;
/// A state of the transition system: the number of pending outputs, their labels, and then an
/// encoded `MachineState`.
using StateVector = std::span<const Cell>;

/// A step would never end, or would let the state grow without bound. The machine's other steps may
/// still be valid.
class Unbounded : public InputError {
 public:
  using InputError::InputError;
};

struct Timer {
  Label event = lts::internal;
  Label key = lts::internal;
  Milliseconds left = 0;
};

/// Everything that a machine remembers between two steps, and the outputs and events that it
/// produces within one.
class MachineState {
 public:
  MachineState(const Machine& machine, Alphabet& alphabet);

  void reset();
  /// Decodes a state vector, which must have no pending outputs.
  void load(StateVector state_vector);
  void append_to(std::vector<Cell>& cells) const;

  /// These throw `InputError` on a fault.
  [[nodiscard]] bool holds(const std::optional<Expr>& guard) const;
  void perform(const Actions& actions);
  /// The label with the values of the arguments in brackets.
  Label with_arguments(Label label, const std::vector<Expr>& arguments);

  /// The variables, and then the parameters of a rule or the states that `In` asks for.
  std::vector<Word> values;
  /// The active vertices, in ascending order.
  std::vector<VertexId> active;
  /// Pairs of a history and a state that it remembers, in ascending order.
  std::vector<std::pair<VertexId, VertexId>> memory;
  /// The running timers, in the order in which they will fire.
  std::vector<Timer> timers;
  std::vector<Label> deferred;

  std::vector<Label> outputs;
  std::vector<Label> raised;

 private:
  void assign(const Action& action);
  void start_timer(const Action& action);

  const Machine& machine_;
  Alphabet& alphabet_;
};

}  // namespace sosie::machines
