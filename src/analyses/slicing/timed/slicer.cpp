// Slices a network of timed automata, as the closure of the criterion in its `NetworkGraph`, and
// finds which variables and functions may behave differently in the slice. A dynamic slice further
// drops the edges and statements that no sampled run reached.

#include "analyses/slicing/timed/slicer.hpp"

#include <algorithm>

#include "analyses/slicing/chain/demands.hpp"
#include "analyses/slicing/reached.hpp"
#include "analyses/slicing/timed/network_graph.hpp"
#include "model/effects.hpp"

namespace sosie::slicing {
namespace {

std::set<std::string> find_lost(const Model& model, const NetworkGraph& network,
                                const Closure& closure) {
  const Dependences& graph = network.graph;
  const std::vector<bool> tainted = find_tainted(graph, closure);
  const auto exists = [&](const Span& span) { return closure.has(graph.of_text(span)); };
  std::set<std::string> lost;
  for (VariableId id = 0; id < model.variables.size(); ++id) {
    const Variable& variable = model.variables[id];
    if (variable.storage == Storage::shared && tainted[network.values[id]] &&
        exists(variable.span)) {
      lost.insert(variable.name);
    }
  }
  for (std::size_t function = 0; function < model.functions.size(); ++function) {
    const auto is_gone = [&](Node statement) {
      const PartId part = graph.facts(statement).part;
      return !closure.has(Dependences::of_part(part));
    };
    if (exists(model.functions[function].span) &&
        std::ranges::any_of(network.bodies[function], is_gone)) {
      lost.insert(model.functions[function].name + "()");
    }
  }
  if (tainted[network.transitions]) {
    lost.emplace(all_transitions);
  }
  return lost;
}

void add_callees(const Model& model, const Expr& expression, std::set<std::size_t>& callees) {
  for_each_node(expression, [&](const Expr& node) {
    const auto* call = node.as<expr::Call>();
    if (call != nullptr && callees.insert(call->function).second) {
      for_each_statement(model.functions[call->function].body, [&](const Stmt& statement) {
        for (const Expr& operand : statement.operands) {
          add_callees(model, operand, callees);
        }
      });
    }
  });
}

}  // namespace

Slice slice_network(const Job& job) {
  const auto network = std::make_shared<NetworkGraph>(job.model, job.outline, job.criterion);
  const Dependences& graph = network->graph;
  Closure closure(graph);
  std::set<std::string> lost = find_lost(job.model, *network, closure);
  std::optional<Sample> sample;
  if (job.sampling) {
    const auto bar = [&](const std::set<PartId>& reached) {
      std::vector<bool> barred(graph.size());
      for (const Node node : network->traced) {
        barred[node] = !reached.contains(graph.facts(node).part);
      }
      return barred;
    };
    sample = narrow_to_reached(job, graph, bar, closure);
  }
  const auto name_topic = [&model = job.model](const Dependences::Edge& edge) {
    return edge.reason == Reason::assigns ? model.variables[edge.topic].name : "";
  };
  Slice slice{{network, &graph}, std::move(closure), name_topic};
  slice.lost = std::move(lost);
  slice.sample = std::move(sample);
  if (std::ranges::any_of(job.criterion.goals, counts_transitions)) {
    slice.notes.emplace_back("`#` and `X` count every transition, so all processes stay");
  } else if (job.model.network().has_priorities()) {
    slice.notes.emplace_back("priorities let one process block another, so all processes stay");
  }
  return slice;
}

std::set<std::string> observed_in_network(const Model& model, const SlicingCriterion& criterion) {
  std::set<std::string> names;
  std::set<std::size_t> callees;
  for (const Expr* expression : criterion.expressions()) {
    for (const VariableId id : effects_of(model, *expression).reads) {
      if (model.variables[id].storage == Storage::shared) {
        names.insert(model.variables[id].name);
      }
    }
    add_callees(model, *expression, callees);
  }
  for (const std::size_t function : callees) {
    names.insert(model.functions[function].name + "()");
  }
  if (std::ranges::any_of(criterion.goals, counts_transitions)) {
    names.emplace(all_transitions);
  }
  return names;
}

}  // namespace sosie::slicing
