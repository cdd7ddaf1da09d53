#pragma once

#include "engine/graph/state_graph.hpp"
#include "engine/tiered_run.hpp"

namespace sosie::engine {

/// Makes runs of a chain by walking the graph of its visited states, for one thread.
class GraphRuns {
 public:
  /// `code` is that of the chain itself. All that the arguments refer to must outlive it.
  GraphRuns(StateGraph& graph, const SharedCode& code, const Request& request,
            const std::atomic<bool>& stop)
      : lowered_(code.lowered),
        walk_({code.entity_table, graph.code().readings.observation, graph.code().walker,
               graph.code().walker_tiering, code.successors},
              request, stop, nullptr) {
    graph.attach(walk_.memory());
    walk_.runtime().state_graph = &graph;
  }

  /// If it returns false, the run must be made without the graph, and may well fail.
  bool make(std::int64_t number, const GoalSet& goals, std::span<Outcome> outcomes) {
    return walk_.make_as(lowered_, number, goals, outcomes);
  }

  /// The steps of the last run.
  [[nodiscard]] std::int64_t steps() const { return walk_.memory()[cells::steps]; }

 private:
  const Lowered& lowered_;
  TieredRun walk_;
};

}  // namespace sosie::engine
