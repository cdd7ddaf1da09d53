#include "lts/selection.hpp"

#include "lts/pair_search.hpp"
#include "lts/suspension.hpp"
#include "lts/verdicts.hpp"

namespace sosie::lts {
namespace {

/// Its states are numbered by their distance from the start. Those with a verdict have no
/// successors.
class PurposeProduct {
 public:
  PurposeProduct(System& system, const Purpose& purpose, const Labels& labels,
                 Directions& directions, const Budget& budget)
      : visible_(system, directions, budget),
        purpose_(purpose),
        labels_(labels),
        budget_(budget),
        search_({visible_.initial(), purpose.start}, budget) {}

  /// False if all states are done.
  bool explore_next() {
    if (!search_.advance()) {
      return false;
    }
    const auto [set, watching] = search_.current();
    const Purpose::Acceptance verdict = purpose_.nodes.at(watching).verdict;
    std::vector<Transition> steps;
    for (const auto& [label, target] :
         verdict == Purpose::Acceptance::open ? visible_.successors(set) : Transitions{}) {
      steps.push_back({label, search_.reach(label, {target, purpose_after(watching, label)})});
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

  /// States that are found but not explored have no successors.
  [[nodiscard]] Graph so_far() const {
    Graph graph = graph_;
    while (graph.size() < found_) {
      graph.close_state();
    }
    return graph;
  }

  std::vector<State> accepting;

 private:
  State purpose_after(State watching, Label label) {
    const auto [entry, is_new] = moves_.try_emplace({watching, label});
    if (is_new) {
      entry->second = purpose_.after(watching, labels_[label]);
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

/// The part of the product that a test follows, with its verdicts. A state for each of
/// those comes after the product's, and then one for the end.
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

  /// Whether a state that was asked for awaits more than one output.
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

  /// An input goes before an output that is as good, since the tester can be sure of it.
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

  /// A real system may give these before the input reaches it. No time passes meanwhile.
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
  std::vector<State> distances_;  ///< to a pass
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
  // A test that is one line needs no more of the product.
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
