#pragma once

#include "engine/graph/state_graph.hpp"
#include "engine/tiered_run.hpp"

namespace sosie::engine {

/// Makes runs of a chain by walking the graph of its visited states, for one thread.
class GraphRuns {
 public:
  /// `code` is that of the chain itself. All that the arguments refer to must outlive it.
  GraphRuns(GraphCode& graph_code, const SharedCode& code, const Request& request,
            const std::atomic<bool>& stop, std::size_t most_bytes)
      : lowered_(code.lowered),
        walk_({code.entity_table, graph_code.readings.observation, graph_code.walker,
               graph_code.walker_tiering, code.successors},
              request, stop, nullptr),
        graph_(graph_code, walk_.memory(), most_bytes) {
    walk_.runtime().state_graph = &graph_;
  }

  /// If it returns false, the run must be made without the graph, and may well fail.
  bool make(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) {
    if (walk_.start(number, goals) != Status::done) {
      return false;
    }
    // Only the chain's own program knows whether a sum of its rewards can shrink.
    read_outcomes_from(lowered_, [&](Cell cell) { return walk_.memory()[cell]; }, outcomes, true);
    return true;
  }

  /// The steps of the last run.
  [[nodiscard]] std::int64_t steps() const { return walk_.memory()[cells::steps]; }
  [[nodiscard]] StateGraph& graph() { return graph_; }

 private:
  const Lowered& lowered_;
  TieredRun walk_;
  StateGraph graph_;
};

}  // namespace sosie::engine
