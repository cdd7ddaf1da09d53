#pragma once

#include "subjects/machine/run/dynamics.hpp"

namespace sosie::machines {

/// Maintains the active states of a machine as its transitions fire. Its functions throw
/// `InputError` on a fault of the model.
class Configuration {
 public:
  Configuration(const Machine& machine, MachineState& machine_state, Coverage* coverage)
      : machine_(machine), now_(machine_state), coverage_(coverage) {}

  /// Call it after the machine state has been loaded.
  void begin_step();
  void enter_initial();
  /// Fires the transitions together. They must not conflict.
  void fire(const std::vector<const Transition*>& transitions);

  [[nodiscard]] bool is_active(VertexId vertex) const;
  /// Whether all its regions are in their final states.
  [[nodiscard]] bool is_complete(VertexId state) const;
  /// Returns the innermost state that the transition would neither leave nor enter, given what the
  /// histories remember; `no_vertex` if it has no target.
  [[nodiscard]] VertexId domain_of(const Transition& transition) const;
  /// A pseudostate that must be left next, or `no_vertex`.
  [[nodiscard]] VertexId transient() const;

  /// The states that have completed, and whose completion transitions have not been tried yet.
  std::vector<VertexId> completed;
  /// The transitions that an event has selected in other regions, and that are still to fire. One
  /// is dropped when its source is left.
  std::vector<const Transition*> waiting;
  /// The footprint bits of all states that have been active in this step.
  std::uint64_t visited = 0;

 private:
  [[nodiscard]] const Vertex& at(VertexId vertex) const { return machine_.vertices[vertex]; }
  [[nodiscard]] std::vector<VertexId> remembered_by(VertexId history) const;
  /// Returns the targets with each history replaced by the states that it leads to.
  [[nodiscard]] std::vector<VertexId> effective_targets(const std::vector<VertexId>& targets) const;
  void set_active(VertexId vertex, bool is_in);
  void leave(const std::vector<const Transition*>& transitions);
  void remember(VertexId history);

  void plan_transition(const Transition& transition, VertexId domain);
  void plan_targets(const std::vector<VertexId>& targets, VertexId domain);
  void plan_descendants(VertexId vertex);
  /// Plans the entry of the states that a history leads to, but of none outside `domain`.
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
  /// The domains of the transitions that fire, computed before any state is left.
  std::vector<VertexId> domains_;
  std::vector<VertexId> leaving_;
  std::vector<VertexId> entering_;
  /// The effects of default transitions, each with the state after whose entry it comes.
  std::vector<std::pair<VertexId, const Actions*>> defaults_;
  /// The active states before the machine entered a pseudostate. They are what a history remembers.
  std::vector<VertexId> settled_;
};

}  // namespace sosie::machines
