#pragma once

#include <atomic>
#include <optional>

#include "engine/runtime/path_evaluator.hpp"
#include "engine/runtime/team_runtime.hpp"
#include "engine/runtime/timed/sojourn_splitter.hpp"
#include "engine/successors/trap_search.hpp"
#include "runs/simulator.hpp"

namespace sosie::engine {

class Decisions;
class Feed;
class StateGraph;
class StepRecorder;

/// The state of a run that lies outside its cells, on which the services work.
struct Runtime {
  const std::atomic<bool>* stop = nullptr;
  const RowSink* rows = nullptr;
  std::optional<TeamRuntime> team_runtime = {};
  Feed* feed = nullptr;
  std::optional<TrapSearch> trap_search = {};
  std::optional<Race> race = {};
  std::optional<SojournSplitter> sojourns = {};
  /// It has an entry for each goal, which is empty unless the goal is a nested formula.
  std::vector<std::optional<PathEvaluator>> path_evaluators = {};
  StateGraph* state_graph = nullptr;
  StepRecorder* step_recorder = nullptr;
  Decisions* decisions = nullptr;  ///< given if the program can replay

  /// Calls `visit` on the evaluator of each goal that has one.
  template <typename Visitor>
  void for_each_path(const Visitor& visit) {
    for (std::optional<PathEvaluator>& evaluator : path_evaluators) {
      if (evaluator) {
        visit(*evaluator);
      }
    }
  }

  /// Drops what the services would otherwise drop only when the next run first uses them.
  void forget_last_run() {
    for_each_path([](PathEvaluator& evaluator) { evaluator.begin(); });
    if (trap_search) {
      trap_search->begin_run();
    }
  }
};

}  // namespace sosie::engine
