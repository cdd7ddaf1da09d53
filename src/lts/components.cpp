// Strongly connected components by Tarjan's algorithm, and the quotient of a graph by a partition.
//
// A depth-first search keeps the visited states that have no component yet on a stack. A state that
// reaches nothing below itself on that stack is the root of a component, which consists of it and
// all states above it. Components are thus numbered in reverse topological order. The search does
// not recurse, since a path may have millions of states.

#include "lts/components.hpp"

#include <algorithm>
#include <utility>

namespace sosie::lts {
namespace {

class ComponentSearch {
 public:
  ComponentSearch(const Graph& graph, Along along)
      : graph_(graph), along_(along), lowest_(graph.size(), no_state) {
    found_.class_of.assign(graph.size(), no_state);
  }

  Partition run() {
    for (State root = 0; root < graph_.size(); ++root) {
      if (lowest_[root] == no_state) {
        enter(root);
      }
      while (!path_.empty()) {
        step();
      }
    }
    return std::move(found_);
  }

 private:
  struct Visit {
    State state;
    State position;  ///< its index in `open_`
    std::uint32_t next = 0;
  };

  void enter(State state) {
    lowest_[state] = static_cast<State>(open_.size());
    path_.push_back({state, lowest_[state]});
    open_.push_back(state);
  }

  void step() {
    Visit& visit = path_.back();
    const Transitions transitions = graph_.from(visit.state);
    for (; visit.next < transitions.size(); ++visit.next) {
      const auto [label, target] = transitions[visit.next];
      if (along_ == Along::internal_steps && label != internal) {
        break;
      }
      if (lowest_[target] == no_state) {
        enter(target);
        return;
      }
      if (found_.class_of[target] == no_state) {
        lowest_[visit.state] = std::min(lowest_[visit.state], lowest_[target]);
      }
    }
    if (lowest_[visit.state] == visit.position) {
      for (; open_.size() > visit.position; open_.pop_back()) {
        found_.class_of[open_.back()] = found_.classes;
      }
      ++found_.classes;
    }
    path_.pop_back();
  }

  const Graph& graph_;
  Along along_;
  /// For each state, the lowest index in `open_` that it is known to reach (Tarjan's lowlink).
  std::vector<State> lowest_;
  std::vector<State> open_;
  std::vector<Visit> path_;
  Partition found_;
};

}  // namespace

Partition components_of(const Graph& graph, Along along) {
  return ComponentSearch(graph, along).run();
}

Graph quotient_of(const Graph& graph, const Partition& partition, bool keeps_internal_loops) {
  const std::vector<State>& class_of = partition.class_of;
  std::vector<State> first_member(partition.classes, no_state);
  std::vector<State> next_member(graph.size());
  for (State state = graph.size(); state-- > 0;) {
    next_member[state] = std::exchange(first_member[class_of[state]], state);
  }
  Graph quotient;
  quotient.start = class_of[graph.start];
  // Reserving too much is cheap, since the unused pages are never touched.
  quotient.reserve(partition.classes, graph.transitions().size());
  for (State one = 0; one < partition.classes; ++one) {
    for (State member = first_member[one]; member != no_state; member = next_member[member]) {
      for (const auto& [label, target] : graph.from(member)) {
        if (keeps_internal_loops || label != internal || class_of[target] != one) {
          quotient.add(label, class_of[target]);
        }
      }
    }
    quotient.close_state();
  }
  return quotient;
}

}  // namespace sosie::lts
