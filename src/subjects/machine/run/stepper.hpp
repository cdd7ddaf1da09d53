#pragma once

#include <unordered_map>

#include "subjects/machine/run/choices.hpp"
#include "subjects/machine/run/configuration.hpp"
#include "subjects/machine/run/conflicts.hpp"

namespace sosie::machines {

/// One combination of choices has led a step back to where it was. Other combinations may still let
/// it end.
class LivelockError : public InputError {
 public:
  using InputError::InputError;
};

/// Runs a state machine to completion, from one stable state to the next. Where UML leaves open
/// which transition fires, `choices` decides. Its functions throw `InputError` on a fault of the
/// model.
class Stepper {
 public:
  Stepper(const Machine& machine, Alphabet& alphabet, Coverage* coverage = nullptr);

  void start();
  void load(StateVector state_vector);
  /// Processes an event, and returns false if the machine has neither taken a transition nor
  /// deferred it.
  bool take(Label event);
  /// Lets time pass, which must not go beyond the deadline of the next timer.
  void wait(Milliseconds time);

  [[nodiscard]] MachineState& machine_state() { return now_; }
  /// Returns the footprint of the step since `load`.
  [[nodiscard]] Footprint footprint() const {
    return {states_.visited, events_ | Footprint::no_event};
  }

  Choices choices;

 private:
  using Trigger = Transition::Trigger;
  enum class Reaction : std::uint8_t { none, fired, deferred };

  /// Returns the descriptors that match an event: the event itself and, in SCXML, its prefixes and
  /// `*`.
  const std::vector<Label>& descriptors_of(Label event);
  Reaction offer(Label event);
  Reaction select_and_fire(Trigger trigger, const std::vector<Label>& descriptors);
  const Transition* enabled_at(VertexId source, Trigger trigger,
                               const std::vector<Label>& descriptors);
  [[nodiscard]] VertexId whole_domain_of(const Transition& transition) const;
  void remove_conflicts();
  [[nodiscard]] bool is_enabled(const Transition& transition, int depth) const;
  /// Returns the enabled outgoing transitions of a pseudostate.
  [[nodiscard]] std::vector<const Transition*> open_branches(VertexId vertex, int depth) const;
  void plan_junctions(const Transition& transition);
  void fire_selected();

  void run_to_completion();
  bool microstep();
  void leave_pseudostate(VertexId vertex);
  void complete_next();
  bool retry_deferred();
  void expire_timer();
  /// Encodes everything that the rest of this step depends on, in order to detect loops.
  std::vector<Cell> position();
  [[nodiscard]] const Span& place_of_loop() const;
  void watch_choice();
  void watch_for_loop(std::size_t rounds);

  const Machine& machine_;
  Alphabet& alphabet_;
  MachineState now_;
  Configuration states_;
  bool has_eventless_ = false;
  std::set<Label> delayed_outputs_;
  std::unordered_map<Label, std::vector<Label>> descriptors_;
  std::uint64_t events_ = 0;
  std::vector<const Transition*> selected_;
  std::vector<const Transition*> candidates_;
  /// The active states that defer the event at hand.
  std::vector<VertexId> deferring_;
  std::vector<EnabledTransition> enabled_transitions_;
  /// The branches of junctions that have been chosen but not taken yet.
  std::vector<const Transition*> planned_;
  const Transition* last_fired_ = nullptr;
  std::vector<Cell> checkpoint_;
  /// The position after each choice of this step, with the number of outputs up to then.
  std::map<std::vector<Cell>, std::size_t> after_choices_;
};

}  // namespace sosie::machines
