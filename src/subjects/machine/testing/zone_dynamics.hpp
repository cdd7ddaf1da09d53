#pragma once

#include "subjects/machine/run/dynamics.hpp"
#include "subjects/machine/testing/zone.hpp"

namespace sosie::machines {

/// The steps of a state machine whose timers refer to the deadlines of a zone instead of holding
/// times. That is enough, since a step depends only on which timers are due, and on the order in
/// which they were started. Its functions throw `InputError` on a fault of the machine.
class ZoneDynamics {
 public:
  /// A state vector without outputs, and with its timers in the order in which they were started.
  using Position = std::vector<Cell>;

  struct Reaction {
    Trace outputs;
    /// The position must go through `renumbered` before the next step.
    Position position;
  };

  ZoneDynamics(const Machine& machine, Alphabet& alphabet);

  std::vector<Reaction> start();
  /// An input that the machine does not react to leaves its position unchanged.
  std::vector<Reaction> take(StateVector position, Label input);
  bool has_due_timer(StateVector position, const std::vector<bool>& is_due);
  /// Fires the timers whose deadlines are due. Returns no reaction if the machine has none.
  std::vector<Reaction> time_out(StateVector position, const std::vector<bool>& is_due);

  /// Returns the position with each deadline replaced by its index in `origins`, to which the
  /// missing ones are added.
  Position renumbered(StateVector position, std::vector<Zone::Origin>& origins);
  /// Whether this input is already deferred, and some input is deferred twice. Without such a limit
  /// there would be infinitely many states.
  bool has_deferred_enough(StateVector position, Label input);

 private:
  [[nodiscard]] std::vector<Reaction> reactions() const;
  [[nodiscard]] Position saved() const;

  std::unique_ptr<Dynamics> dynamics_;
  MachineState machine_state_;
  Moves moves_;
};

}  // namespace sosie::machines
