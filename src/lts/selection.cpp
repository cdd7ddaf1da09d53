// Test generation from a test purpose, as in TGV (Jard and Jéron, 2005). The product of the purpose
// and the system's suspension automaton is explored breadth first, and a backward search gives each
// state its distance to an accepting one. The test keeps the states from which a pass is still
// possible. An allowed output that leaves them is inconclusive, and only an output that the system
// does not allow fails, so no conforming implementation fails the test.

#include "lts/selection.hpp"

#include "lts/pair_search.hpp"
#include "lts/suspension.hpp"
#include "lts/verdicts.hpp"

namespace sosie::lts {
namespace {

/// The product of the suspension automaton and the purpose, numbered in breadth-first order. A
/// state in which the purpose accepts or refuses has no successors.
class PurposeProduct {
 public:
  PurposeProduct(System& system, const Purpose& purpose, const Labels& labels,
                 Directions& directions, const Budget& budget)
      : visible_(system, directions, budget),
        purpose_(purpose),
        labels_(labels),
        budget_(budget),
        search_({visible_.initial(), purpose.start}, budget) {}

  /// Explores one more state, and returns false if none is left.
  bool explore_next() {
    if (!search_.advance()) {
      return false;
    }
    const auto [set, purpose_state] = search_.current();
    const Purpose::Acceptance verdict = purpose_.nodes.at(purpose_state).verdict;
    std::vector<Transition> steps;
    for (const auto& [label, target] :
         verdict == Purpose::Acceptance::open ? visible_.successors(set) : Transitions{}) {
      steps.push_back({label, search_.reach(label, {target, purpose_after(purpose_state, label)})});
      found_ = std::max(found_, steps.back().target + 1);
    }
    budget_.allow(graph_.transitions().size(), 10, "transitions");
    if (verdict == Purpose::Acceptance::accept) {
      accepting.push_back(graph_.size());
    }
    std::ranges::for_each(steps,
                          [&](const Transition& step) { graph_.add(step.label, step.target); });
    graph_.close_state();
    return true;
  }

  /// Returns the graph so far, in which the states that are not yet explored have no successors.
  [[nodiscard]] Graph so_far() const {
    Graph graph = graph_;
    while (graph.size() < found_) {
      graph.close_state();
    }
    return graph;
  }

  std::vector<State> accepting;

 private:
  State purpose_after(State purpose_state, Label label) {
    const auto [entry, is_new] = moves_.try_emplace({purpose_state, label});
    if (is_new) {
      entry->second = purpose_.after(purpose_state, labels_[label]);
    }
    return entry->second;
  }

  Suspension visible_;
  const Purpose& purpose_;
  const Labels& labels_;
  Budget budget_;
  PairSearch search_;
  Graph graph_;
  State found_ = 1;
  std::map<std::pair<State, Label>, State> moves_;
};

/// The part of the product that a test follows. The product's states are followed by one state for
/// each verdict, and by a final state.
class Tester final : public System {
 public:
  Tester(const PurposeProduct& product, TestShape shape, Labels& labels, Directions& directions)
      : product_(product.so_far()),
        shape_(shape),
        labels_(labels),
        directions_(directions),
        distances_(product_.size(), no_state) {
    const Predecessors before(product_);
    std::vector<State> queue = product.accepting;
    std::ranges::for_each(queue, [&](State state) { distances_[state] = 0; });
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const State source : before[queue[next]]) {
        if (distances_[source] == no_state) {
          distances_[source] = distances_[queue[next]] + 1;
          queue.push_back(source);
        }
      }
    }
  }

  State initial() override { return place_for(0); }

  Transitions successors(State state) override {
    constexpr std::array verdicts = {pass_text, inconclusive_text, fail_text};
    steps_.clear();
    if (state < product_.size()) {
      add_steps(state);
    } else if (state < end()) {
      steps_.push_back({labels_.add(verdicts.at(state - passed())), end()});
    }
    std::ranges::sort(steps_);
    return steps_;
  }

  [[nodiscard]] Trace shortest_pass() {
    Trace trace;
    for (State state = 0; distances_[state] > 0;) {
      const Transition step = best_step(state);
      trace.push_back(step.label);
      state = step.target;
    }
    return trace;
  }

  [[nodiscard]] std::size_t explored_states() const { return product_.size(); }

  /// Whether some state that has been visited allows more than one way to go on.
  bool has_side_branch = false;

 private:
  [[nodiscard]] State passed() const { return product_.size(); }
  [[nodiscard]] State inconclusive() const { return passed() + 1; }
  [[nodiscard]] State failed() const { return passed() + 2; }
  [[nodiscard]] State end() const { return passed() + 3; }

  [[nodiscard]] State place_for(State state) const {
    if (distances_[state] == no_state) {
      return inconclusive();
    }
    return distances_[state] == 0 ? passed() : state;
  }

  /// Returns a step that leads closest to a pass. An input wins a tie, since the tester controls
  /// it.
  Transition best_step(State state) {
    return std::ranges::min(product_.from(state), {}, [&](const Transition& step) {
      return std::pair(distances_[step.target], !directions_.is_input(step.label));
    });
  }

  void add_steps(State state) {
    const Transition best = best_step(state);
    if (shape_ == TestShape::controllable && directions_.is_input(best.label)) {
      steps_.push_back({best.label, place_for(best.target)});
      add_early_outputs(state);
      return;
    }
    for (const auto& [label, target] : product_.from(state)) {
      if (!directions_.is_input(label) ||
          (shape_ == TestShape::complete && distances_[target] != no_state)) {
        steps_.push_back({label, place_for(target)});
      }
    }
    has_side_branch |= steps_.size() > 1;
    steps_.push_back({labels_.add(otherwise_text), failed()});
  }

  /// Allows the outputs that a real system may give before the input reaches it. No time passes
  /// meanwhile, so delays and quiescence are not among them.
  void add_early_outputs(State state) {
    for (const auto& [label, target] : product_.from(state)) {
      if (!directions_.is_input(label) && label != directions_.quiescence() &&
          !labels_[label].starts_with("obs after(")) {
        steps_.push_back({label, place_for(target)});
        has_side_branch = true;
      }
    }
  }

  Graph product_;
  TestShape shape_;
  Labels& labels_;
  Directions& directions_;
  std::vector<State> distances_;  ///< each state's distance to a pass
  std::vector<Transition> steps_;
};

}  // namespace

SelectedTest select_test(System& system, const Purpose& purpose, TestShape shape, Labels& labels,
                         Directions& directions, const Budget& budget) {
  PurposeProduct product(system, purpose, labels, directions, budget);
  while (product.accepting.empty()) {
    if (!product.explore_next()) {
      return {.explored = product.so_far().size()};
    }
  }
  SelectedTest selected;
  const auto select = [&] {
    Tester tester(product, shape, labels, directions);
    selected.test = explored(tester, {.max_states = 2 * budget.max_states + 4});
    selected.trace = tester.shortest_pass();
    selected.explored = tester.explored_states();
    return tester.has_side_branch;
  };
  // A test without side branches needs no more of the product.
  if (shape == TestShape::controllable && !select()) {
    return selected;
  }
  try {
    while (product.explore_next()) {
    }
  } catch (const LimitReached&) {
    if (shape == TestShape::complete) {
      throw;
    }
    selected.is_cut_short = true;
  }
  select();
  return selected;
}

}  // namespace sosie::lts
