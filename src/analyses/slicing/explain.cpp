// Explains why a part is kept, by following the closure's search tree from that part back to the
// criterion. The search is breadth-first, so the path is short. Intermediate nodes are skipped, and
// consecutive nodes of one part become one step.

#include "analyses/slicing/explain.hpp"

#include <fmt/core.h>

#include <utility>

namespace sosie::slicing {
namespace {

using Edge = Dependences::Edge;

std::string bearing_of(const Edge& edge, const std::string& topic) {
  switch (edge.reason) {
    case Reason::value:
    case Reason::assigns:
      return topic.empty() ? "gives a value to" : fmt::format("sets `{}`, read by", topic);
    case Reason::traced:
      return "gave a value, in a sampled run, to";
    case Reason::control:
      return "controls";
    case Reason::call:
      return "calls";
    case Reason::jump:
      return "may skip or end";
    case Reason::message:
      return fmt::format("sends `{}` to", topic);
    case Reason::mailbox:
      return fmt::format("may take `{}` away from", topic);
    case Reason::presence:
      return "changes who is present for";
    case Reason::link:
      return "decides who is in reach for";
    case Reason::synchronises:
    case Reason::blocks:
      return "synchronises with";
    case Reason::races:
      return "is an edge of";
    case Reason::holds_back:
      return "can hold back, by a priority or an invariant,";
    case Reason::rewarded:
      return "earns";
    case Reason::earns:
      return "is a reward of";
    case Reason::asked:
      return "is";
    case Reason::deadlock:
      return "decides \"deadlock\", read by";
    case Reason::encloses:
      return "holds";
    case Reason::names:
      return "declares a name used by";
    case Reason::frames:
      return "sets the scene for";
    case Reason::shared:
      return "stays along with";
    case Reason::steps:
      return "takes steps, which are counted by";
    default:
      return "must stay for the file to compile with";
  }
}

/// The node of these parts that was found first.
Node first_node_of(const Slice& slice, const std::set<PartId>& parts) {
  const Dependences& graph = *slice.graph;
  Node first = Dependences::nothing;
  for (Node node = 0; node < graph.size(); ++node) {
    if (slice.closure.has(node) &&
        parts.contains(graph.outline().whole_of(graph.facts(node).part)) &&
        (first == Dependences::nothing ||
         slice.closure.step_to(node).order < slice.closure.step_to(first).order)) {
      first = node;
    }
  }
  return first;
}

/// If the node is a value that a statement copies, the edge to that statement.
const Edge* copier_of(const Dependences& graph, Node node) {
  const Edge* found = nullptr;
  graph.for_each_edge(node, [&](std::uint32_t index) {
    const Edge& edge = graph.edge(index);
    if (edge.reason == Reason::value && graph.is_statement(edge.to)) {
      found = &edge;
    }
  });
  return found;
}

}  // namespace

std::vector<Cause> explain(const Slice& slice, const std::set<PartId>& parts) {
  const Dependences& graph = *slice.graph;
  Node node = first_node_of(slice, parts);
  if (node == Dependences::nothing) {
    return {};
  }
  std::vector<Cause> chain = {{graph.outline().whole_of(graph.facts(node).part), ""}};
  // Of the edges between two parts, the first that is not a mere relay gives the wording.
  const auto pass = [&](const Edge& edge) {
    if (chain.back().bearing.empty() && edge.reason != Reason::relay) {
      chain.back().bearing = bearing_of(edge, slice.name_topic(edge));
    }
  };
  const auto reach = [&](PartId inner) {
    const PartId part = graph.outline().whole_of(inner);
    if (part == chain.back().part) {
      chain.back().bearing.clear();
    } else {
      chain.push_back({part, ""});
    }
  };
  while (node != Dependences::criterion) {
    const Closure::Step& step = slice.closure.step_to(node);
    pass(step.edge == 0 ? Edge{.reason = Reason::compiles} : graph.edge(step.edge));
    const Node before = std::exchange(node, step.from);
    if (graph.facts(node).part != no_part) {
      reach(graph.facts(node).part);
    } else if (const Edge* copier = copier_of(graph, node);
               copier != nullptr && copier->to != before) {
      reach(graph.facts(copier->to).part);
      pass(*copier);
    }
  }
  return chain;
}

}  // namespace sosie::slicing
