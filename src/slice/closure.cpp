#include "slice/closure.hpp"

#include <numeric>
#include <set>

namespace sosie::slice {

Closure::Closure(const Dependences& graph, std::vector<bool> unreached)
    : graph_(&graph),
      unreached_(std::move(unreached)),
      steps_(graph.size()),
      arrivals_(graph.size()) {
  take(Dependences::criterion, {});
  spread();
  take_last_resorts();
  arrivals_ = {};
}

bool Closure::is_followed(const Dependences::Edge& edge) const {
  if (unreached_.empty()) {
    return true;
  }
  const bool is_unavoidable = edge.reason >= Reason::blocks && edge.reason != Reason::steps;
  return edge.reason != Reason::value && (is_unavoidable || !unreached_[edge.to]);
}

void Closure::take(Node node, const Offer& offer) {
  steps_[node] = {offer.from, offer.edge, ++count_};
  graph_->for_each_edge(node, [&](std::uint32_t index) {
    const Dependences::Edge& edge = graph_->edge(index);
    if (!has(edge.to) && is_followed(edge)) {
      (edge.reason >= Reason::deadlock ? later_choices_ : first_choices_).push_back({node, index});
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

void Closure::take_last_resorts() {
  const std::vector<Part>& parts = graph_->outline().parts();
  const auto is_kept = [&](PartId part) {
    return part == no_part || has(Dependences::of_part(part));
  };
  // One that is taken may bring in the parent of another.
  for (std::uint32_t before = 0; before != count_;) {
    before = count_;
    std::set<std::pair<PartId, Part::Kind>> filled;
    for (PartId part = 0; part < parts.size(); ++part) {
      if (is_kept(part) && !parts[part].is_statement()) {
        filled.emplace(parts[part].parent, parts[part].kind);
      }
    }
    for (const PartId resort : graph_->outline().last_resorts) {
      const Part& part = parts[resort];
      if (is_kept(part.parent) && !is_kept(resort) && !filled.contains({part.parent, part.kind})) {
        const bool is_outermost = part.parent == no_part;
        take(Dependences::of_part(resort),
             {is_outermost ? Dependences::criterion : Dependences::of_part(part.parent)});
      }
    }
    spread();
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

}  // namespace sosie::slice
