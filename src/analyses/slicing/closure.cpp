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

void Closure::take(Node node, const Offer& offer) {
  steps_[node] = {offer.from, offer.edge, ++count_};
  graph_->for_each_edge(node, [&](std::uint32_t index) {
    const Dependences::Edge& edge = graph_->edge(index);
    if (!has(edge.to) && is_followed(edge)) {
      (says_little(edge.reason) ? later_choices_ : first_choices_).push_back({node, index});
    }
  });
}

void Closure::spread() {
  while (!first_choices_.empty() || !later_choices_.empty()) {
    std::deque<Offer>& offers = first_choices_.empty() ? later_choices_ : first_choices_;
    const Offer offer = offers.front();
    offers.pop_front();
    const Node node = graph_->edge(offer.edge).to;
    if (!has(node) && ++arrivals_[node] >= graph_->facts(node).threshold) {
      take(node, offer);
    }
  }
}

void Closure::take_fallbacks() {
  const auto is_needed = [&](Node node) { return has(node); };
  // One that is taken may meet the condition of another.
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
  // Only the nodes between statements need a search, since each statement is kept or tainted.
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
  // Those who need a node stand from `ends[node]` up to `ends[node + 1]`.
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
