// Backward slicing as graph reachability: a breadth-first search from the criterion along the
// dependence edges. A node with a threshold is entered only once that many edges have led to it.
// Edges that explain little wait in a second queue, so that the recorded paths make good
// explanations. The result contains all that its nodes need, so nothing outside it can affect the
// criterion.

#include "analyses/slicing/closure.hpp"

#include <algorithm>
#include <numeric>

namespace sosie::slicing {

Closure::Closure(const Dependences& graph, std::vector<bool> unreached)
    : graph_(&graph),
      unreached_(std::move(unreached)),
      steps_(graph.size()),
      arrivals_(graph.size()) {
  take(Dependences::criterion, {});
  spread();
  take_fallbacks();
  arrivals_ = {};
}

bool Closure::is_followed(const Dependences::Edge& edge) const {
  if (unreached_.empty()) {
    return true;
  }
  return edge.reason != Reason::value && (outweighs_sample(edge.reason) || !unreached_[edge.to]);
}

void Closure::take(Node node, const Candidate& candidate) {
  steps_[node] = {candidate.from, candidate.edge, ++count_};
  graph_->for_each_edge(node, [&](std::uint32_t index) {
    const Dependences::Edge& edge = graph_->edge(index);
    if (!has(edge.to) && is_followed(edge)) {
      (says_little(edge.reason) ? later_choices_ : first_choices_).push_back({node, index});
    }
  });
}

void Closure::spread() {
  while (!first_choices_.empty() || !later_choices_.empty()) {
    std::deque<Candidate>& queue = first_choices_.empty() ? later_choices_ : first_choices_;
    const Candidate candidate = queue.front();
    queue.pop_front();
    const Node node = graph_->edge(candidate.edge).to;
    if (!has(node) && ++arrivals_[node] >= graph_->facts(node).threshold) {
      take(node, candidate);
    }
  }
}

void Closure::take_fallbacks() {
  const auto is_needed = [&](Node node) { return has(node); };
  // Taking one fallback may meet the condition of another, so this repeats until nothing changes.
  for (std::uint32_t before = 0; before != count_;) {
    before = count_;
    for (const auto& [node, condition, others] : graph_->fallbacks) {
      if (has(condition) && std::ranges::none_of(others, is_needed)) {
        take(node, {condition});
        spread();
      }
    }
  }
}

std::vector<bool> Closure::kept_parts() const {
  std::vector<bool> kept(graph_->outline().parts().size());
  for (PartId part = 0; part < kept.size(); ++part) {
    kept[part] = has(Dependences::of_part(part));
  }
  return kept;
}

std::vector<bool> find_tainted(const Dependences& graph, const Closure& closure) {
  // A part or statement is tainted exactly if it is dropped. The taint then spreads backwards along
  // the edges, through the other nodes outside the closure.
  const auto is_between = [&](Node node) {
    return !closure.has(node) && graph.facts(node).part == no_part;
  };
  const auto for_each_need = [&](const auto& visit) {
    for (Node node = 0; node < graph.size(); ++node) {
      if (is_between(node)) {
        graph.for_each_edge(node, [&](std::uint32_t index) {
          if (graph.edge(index).reason != Reason::shared) {
            visit(node, graph.edge(index).to);
          }
        });
      }
    }
  };
  // The reversed edges: the nodes that need `node` are in `needers`, from `ends[node]` up to
  // `ends[node + 1]`.
  std::vector<std::uint32_t> ends(graph.size() + 1);
  for_each_need([&](Node, Node needed) { ++ends[needed]; });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Node> needers(ends.back());
  for_each_need([&](Node node, Node needed) { needers[--ends[needed]] = node; });

  std::vector<bool> tainted(graph.size());
  std::vector<Node> open;
  for (Node node = 0; node < graph.size(); ++node) {
    if (!closure.has(node) && !is_between(node)) {
      tainted[open.emplace_back(node)] = true;
    }
  }
  while (!open.empty()) {
    const Node node = open.back();
    open.pop_back();
    for (std::uint32_t at = ends[node]; at < ends[node + 1]; ++at) {
      if (!tainted[needers[at]]) {
        tainted[open.emplace_back(needers[at])] = true;
      }
    }
  }
  return tainted;
}

}  // namespace sosie::slicing
