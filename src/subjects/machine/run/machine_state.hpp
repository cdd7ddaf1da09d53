#pragma once

#include <span>

#include "formats/machines/machine.hpp"
#include "lts/system.hpp"

namespace sosie::machines {

using Cell = std::uint32_t;
/// A state of the transition system: the number of the outputs that are still to come, their
/// labels, and then a machine state.
using StateVector = std::span<const Cell>;

/// A step would go on for ever, or make a state of ever growing size. Other steps may be fine.
class Unbounded : public InputError {
 public:
  using InputError::InputError;
};

struct Timer {
  Label event = lts::internal;
  Label key = lts::internal;
  Milliseconds left = 0;
};

/// All that a machine remembers between two steps, and what it does within one.
class MachineState {
 public:
  MachineState(const Machine& machine, Alphabet& alphabet);

  void reset();
  /// Of a state vector without outputs.
  void load(StateVector state_vector);
  void append_to(std::vector<Cell>& cells) const;

  /// These throw `InputError` on a fault.
  [[nodiscard]] bool holds(const std::optional<Expr>& guard) const;
  void perform(const Actions& actions);
  /// The label with the values of the arguments in brackets.
  Label with_arguments(Label label, const std::vector<Expr>& arguments);

  /// The variables, and then the parameters of a rule or the states that `In` asks for.
  std::vector<Word> values;
  /// In rising order.
  std::vector<VertexId> active;
  /// Each history with each state that it remembers, in rising order.
  std::vector<std::pair<VertexId, VertexId>> memory;
  /// The next to fire first.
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
