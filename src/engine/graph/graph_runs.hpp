#pragma once

#include "engine/equivalent_runs.hpp"
#include "engine/graph/state_graph.hpp"

namespace sosie::engine {

/// Makes runs of a chain by walking the graph of its visited states, for one thread.
class GraphRuns : public EquivalentRuns {
 public:
  /// `code` is that of the chain itself. All that the arguments refer to must outlive it.
  GraphRuns(StateGraph& graph, const SharedCode& code, const Request& request,
            const std::atomic<bool>& stop)
      : EquivalentRuns({code.entity_table, graph.code().readings.observation, graph.code().walker,
                        graph.code().walker_tiering, code.successors},
                       code.lowered, request, stop) {
    graph.attach(run().memory());
    run().runtime().state_graph = &graph;
  }
};

}  // namespace sosie::engine
