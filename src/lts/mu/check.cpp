// Model checking of a mu-calculus formula, with a witness or counterexample. The product of the
// system and the formula is solved first (product.cpp). This file then extracts a path or a lasso.
//
// The evidence consists of vertices that have the same value as vertex 0. At some of them, such as
// a true disjunction, one successor justifies the value, and the path may take any that does. At
// the others all successors are needed, and the path can go on only if all but one are settled,
// which means justified without a step of the system. A 0-1 breadth-first search finds a shortest
// path to a settled vertex or, failing that, to a cycle that the fixed point allows.

#include "lts/mu/check.hpp"

#include <algorithm>
#include <deque>

#include "lts/mu/product.hpp"

namespace sosie::lts::mu {
namespace {

class EvidenceSearch {
 public:
  EvidenceSearch(const Product& product, const std::vector<bool>& values)
      : product_(product), values_(values), is_settled_(values.size()) {}

  Evidence run() {
    find_settled();
    build_evidence_graph();
    const auto settles = [&](State vertex) -> bool { return is_settled_[vertex]; };
    if (const std::optional<Route> route = shortest_route(0, settles)) {
      return {Evidence::Kind::path, route->labels};
    }
    const std::vector<bool> is_on_cycle = on_cycles(evidence_graph_);
    const auto repeats = [&](State vertex) { return is_on_cycle[vertex] && may_repeat(vertex); };
    if (const std::optional<Route> stem = shortest_route(0, repeats)) {
      const auto returns = [&](State vertex) { return vertex == stem->end; };
      const Trace cycle =
          shortest_route(stem->end, returns, /*must_move=*/true).value_or(Route{}).labels;
      return {cycle.empty() ? Evidence::Kind::path : Evidence::Kind::lasso, stem->labels, cycle};
    }
    const auto branches = [&](State vertex) { return evidence_graph_.from(vertex).empty(); };
    const Trace beginning = shortest_route(0, branches).value_or(Route{}).labels;
    return {beginning.empty() ? Evidence::Kind::none : Evidence::Kind::beginning, beginning};
  }

 private:
  struct Route {
    State end = 0;
    Trace labels = {};
  };

  [[nodiscard]] bool is_step(State vertex) const {
    return product_.node_of(vertex).action != nullptr;
  }
  [[nodiscard]] bool agrees(State vertex) const { return values_[vertex] == values_[0]; }
  [[nodiscard]] bool needs_all(State vertex) const {
    return product_.node_of(vertex).needs_all == values_[0];
  }

  /// Whether a cycle through the vertex, repeated for ever, justifies the value of vertex 0.
  [[nodiscard]] bool may_repeat(State vertex) const {
    const auto [is_greatest, is_loop] = product_.block_of(vertex);
    return is_greatest == values_[0] && (!is_loop || product_.node_of(vertex).begins_round);
  }

  void find_settled() {
    const Graph& graph = product_.graph;
    Graph in_place;
    std::vector<std::uint32_t> lacking(graph.size());
    std::vector<State> settling;
    for (State vertex = 0; vertex < graph.size(); ++vertex) {
      const Transitions edges = graph.from(vertex);
      lacking[vertex] = needs_all(vertex) ? static_cast<std::uint32_t>(edges.size()) : 1;
      if (lacking[vertex] == 0) {
        settling.push_back(vertex);
      }
      for (const Transition& edge : is_step(vertex) || !agrees(vertex) ? Transitions{} : edges) {
        in_place.add(internal, edge.target);
      }
      in_place.close_state();
    }
    const Predecessors before(in_place);
    while (!settling.empty()) {
      const State vertex = settling.back();
      settling.pop_back();
      is_settled_[vertex] = true;
      for (const State source : before[vertex]) {
        if (count_down(lacking[source])) {
          settling.push_back(source);
        }
      }
    }
  }

  void build_evidence_graph() {
    const auto is_open = [&](const Transition& edge) { return !is_settled_[edge.target]; };
    for (State vertex = 0; vertex < product_.graph.size(); ++vertex) {
      const Transitions edges = product_.graph.from(vertex);
      const bool is_free = !needs_all(vertex);
      const bool goes_on =
          agrees(vertex) &&
          (is_free || (!is_step(vertex) && std::ranges::count_if(edges, is_open) == 1));
      for (const Transition& edge : goes_on ? edges : Transitions{}) {
        if (is_free ? agrees(edge.target) : is_open(edge)) {
          evidence_graph_.add(edge.label, edge.target);
        }
      }
      evidence_graph_.close_state();
    }
  }

  /// Only steps of the system count towards the length, so a vertex that is reached without one
  /// goes to the front of the queue.
  template <typename IsGoal>
  [[nodiscard]] std::optional<Route> shortest_route(State start, const IsGoal& is_goal,
                                                    bool must_move = false) const {
    struct Arrival {
      State vertex;
      State source;
      Label label;
    };
    std::vector<Transition> came_by(evidence_graph_.size(), {internal, no_state});
    std::deque<Arrival> queue = {{start, start, internal}};
    for (bool is_first = true; !queue.empty(); is_first = false) {
      const auto [vertex, source, label] = queue.front();
      queue.pop_front();
      if ((!is_first || !must_move) && is_goal(vertex)) {
        return Route{vertex, is_first ? Trace{} : labels_back({label, source}, start, came_by)};
      }
      if (came_by[vertex].target != no_state) {
        continue;
      }
      came_by[vertex] = {label, source};
      for (const Transition& edge : evidence_graph_.from(vertex)) {
        queue.insert(is_step(vertex) ? queue.end() : queue.begin(),
                     {edge.target, vertex, edge.label});
      }
    }
    return std::nullopt;
  }

  /// Returns the labels of the route from `start`. The `target` of `last`, and of each entry of
  /// `came_by`, is the preceding vertex.
  [[nodiscard]] Trace labels_back(Transition last, State start,
                                  const std::vector<Transition>& came_by) const {
    Trace labels;
    for (Transition back = last;; back = came_by[back.target]) {
      if (is_step(back.target)) {
        labels.push_back(back.label);
      }
      if (back.target == start) {
        return {labels.rbegin(), labels.rend()};
      }
    }
  }

  const Product& product_;
  const std::vector<bool>& values_;
  /// For each vertex, whether its value is justified without a step of the system.
  std::vector<bool> is_settled_;
  Graph evidence_graph_;
};

}  // namespace

FormulaResult check(System& system, const Labels& labels, const Equations& equations,
                    const Budget& budget) {
  const Product product = product_of(system, labels, equations, budget);
  const std::vector<bool> values = solved(product);
  budget.poll();
  return {values[0], EvidenceSearch(product, values).run()};
}

}  // namespace sosie::lts::mu
