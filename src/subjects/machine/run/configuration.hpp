#pragma once

#include "subjects/machine/run/dynamics.hpp"

namespace sosie::machines {

/// Leaves and enters the states of a machine state, by the algorithm of the W3C for SCXML. Its
/// functions throw `InputError` on a fault of the model.
class Configuration {
 public:
  Configuration(const Machine& machine, MachineState& machine_state, Coverage* coverage)
      : machine_(machine), now_(machine_state), coverage_(coverage) {}

  /// After the machine state has been loaded.
  void begin_step();
  void enter_initial();
  /// They do not conflict.
  void fire(const std::vector<const Transition*>& transitions);

  [[nodiscard]] bool is_active(VertexId vertex) const;
  /// Whether all its regions are in their final states.
  [[nodiscard]] bool is_complete(VertexId state) const;
  /// The innermost state that it would now neither leave nor enter; `no_vertex` without a target.
  [[nodiscard]] VertexId domain_of(const Transition& transition) const;
  /// A pseudostate that must be left next, or `no_vertex`.
  [[nodiscard]] VertexId transient() const;

  /// The states whose completion has not been dealt with.
  std::vector<VertexId> completed;
  /// Transitions of later regions, which an event has chosen and whose sources have not been left.
  std::vector<const Transition*> waiting;
  /// Of all that were active in this step.
  std::uint64_t visited = 0;

 private:
  [[nodiscard]] const Vertex& at(VertexId vertex) const { return machine_.vertices[vertex]; }
  [[nodiscard]] std::vector<VertexId> remembered_by(VertexId history) const;
  /// With each history replaced by the states that it leads to.
  [[nodiscard]] std::vector<VertexId> effective_targets(const std::vector<VertexId>& targets) const;
  void set_active(VertexId vertex, bool is_in);
  void leave(const std::vector<const Transition*>& transitions);
  void remember(VertexId history);

  void plan_transition(const Transition& transition, VertexId domain);
  void plan_targets(const std::vector<VertexId>& targets, VertexId domain);
  void plan_descendants(VertexId vertex);
  /// Enters nothing outside `domain`.
  void plan_history(VertexId history, VertexId domain);
  void plan_default(VertexId state);
  void plan_regions(VertexId state);
  void enter_planned();
  void note_completion(VertexId state);
  void reach_final(VertexId final);
  void end();

  const Machine& machine_;
  MachineState& now_;
  Coverage* coverage_;
  /// Of the transitions that fire, as they were before any state was left.
  std::vector<VertexId> domains_;
  std::vector<VertexId> leaving_;
  std::vector<VertexId> entering_;
  /// The effects of default transitions, each with the state after whose entry it comes.
  std::vector<std::pair<VertexId, const Actions*>> defaults_;
  /// The active states before the machine entered a pseudostate. They are what a history remembers.
  std::vector<VertexId> settled_;
};

}  // namespace sosie::machines
