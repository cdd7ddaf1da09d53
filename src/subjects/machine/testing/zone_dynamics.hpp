#pragma once

#include "subjects/machine/run/dynamics.hpp"
#include "subjects/machine/testing/zone.hpp"

namespace sosie::machines {

/// The steps of a state machine whose timers name the deadlines of a zone in place of their times.
/// That is enough, since a step depends only on which timers are due, and on which was started
/// first. Its functions throw `InputError` on a fault of the machine.
class ZoneDynamics {
 public:
  /// A state vector without outputs, and with its timers in the order in which they were started.
  using Position = std::vector<Cell>;

  struct Reaction {
    Trace outputs;
    /// It takes the next step only once it is `renumbered`.
    Position position;
  };

  ZoneDynamics(const Machine& machine, Alphabet& alphabet);

  std::vector<Reaction> start();
  /// It swallows an input that it does not react to.
  std::vector<Reaction> take(StateVector position, Label input);
  bool has_due_timer(StateVector position, const std::vector<bool>& is_due);
  /// None if it has no timer with one of these deadlines.
  std::vector<Reaction> time_out(StateVector position, const std::vector<bool>& is_due);

  /// With each deadline as its place among `origins`, to which it adds those that are missing.
  Position renumbered(StateVector position, std::vector<Zone::Origin>& origins);
  /// Whether this input is deferred, and some input is so twice. More would give no end of states.
  bool has_deferred_enough(StateVector position, Label input);

 private:
  [[nodiscard]] std::vector<Reaction> reactions() const;
  [[nodiscard]] Position saved() const;

  std::unique_ptr<Dynamics> dynamics_;
  MachineState machine_state_;
  Moves moves_;
};

}  // namespace sosie::machines
