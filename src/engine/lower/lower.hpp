#pragma once

#include <optional>
#include <vector>

#include "engine/lower/slots.hpp"
#include "engine/program/layout.hpp"
#include "engine/runtime/timed/tables.hpp"
#include "model/entity_table.hpp"

namespace sosie::engine {

class PathEvaluator;
class StateSource;

/// What is asked of each run.
struct Observation {
  std::vector<Property> goals;
  /// These scalars are reported in every state.
  std::vector<Expr> watches = {};
  bool reports_rows = false;
  /// If given, a run goes on to this time and no further, whatever its goals do.
  std::optional<double> until = {};
  /// Whether outcomes tell their time, which costs a continuous chain a draw in each step.
  bool reports_times = false;
  /// If given, it sees the evaluator of a nested formula when that has come to its verdict.
  std::function<void(const PathEvaluator&)> on_path_verdict = {};
  /// Whether the engine gives a `Run`, which costs a few comparisons in each step. Runs of a user's
  /// program cannot pause.
  bool can_pause = false;
  /// A number or truth value of the state, at whose levels a `Run` can pause.
  std::optional<Expr> importance = {};
  /// Whether a `Tracer` will follow the runs, and the values that count as read in every state.
  bool is_traced = false;
  std::vector<Expr> inspected = {};
  /// If given, it makes the states, and the model only declares them.
  const StateSource* program = nullptr;
  /// Whether the engine gives a `Replayer`, which costs a call for each draw and each message.
  bool can_replay = false;
};

struct GoalInfo {
  Range support = {0, 1};
  const PathFormula* nested = nullptr;  ///< given if a `PathEvaluator` decides the goal
  /// Whether what a run had reached when it was cut off is a lower bound of its outcome.
  bool only_grows = true;
};

/// A program with all that is needed to run it. It holds pointers into its observation, which must
/// outlive it.
struct Lowered {
  Program program;
  Layout layout;
  std::vector<GoalInfo> goals;
  /// Whether the program asks a `TrapSearch`, as it does if a goal of a Markov chain has no bound.
  bool searches_traps = false;
  std::optional<RaceTables> race;
  /// What a user's program must report, and the cell for each.
  std::vector<Slot> slots;
  std::vector<Cell> slot_cells;
};

/// Writes the program that makes one run and decides the goals on the way.
Lowered lower(const EntityTable& entity_table, const Observation& observation);

}  // namespace sosie::engine
