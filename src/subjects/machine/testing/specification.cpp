// Builds the suspension automaton (Tretmans) of an explored machine. A deterministic state space
// only needs a quiescence loop on each state without outputs. Any other goes through the subset
// construction. The result is minimised by strong bisimulation, which preserves its traces. If the
// budget runs out, it is not minimised, and a special loop marks each state with unknown
// transitions.

#include "subjects/machine/testing/specification.hpp"

#include <algorithm>
#include <map>

#include "lts/reduce.hpp"
#include "lts/subsets.hpp"
#include "subjects/machine/run/implementation.hpp"

namespace sosie::machines {
namespace {

using lts::State;

bool is_deterministic(const lts::Graph& graph) {
  for (State state = 0; state < graph.size(); ++state) {
    const lts::Transitions steps = graph.from(state);
    if (!with_label(steps, lts::internal).empty() ||
        std::ranges::adjacent_find(steps, {}, &lts::Transition::label) != steps.end()) {
      return false;
    }
  }
  return true;
}

/// The graph of a state space, with a loop on each state that is not explored.
class Marked final : public lts::System {
 public:
  Marked(const StateSpace& state_space, Label mark) : state_space_(state_space), loop_{mark} {}

  State initial() override { return 0; }
  lts::Transitions successors(State state) override {
    loop_.target = state;
    return state < state_space_.explored() ? state_space_.graph().from(state)
                                           : lts::Transitions(&loop_, 1);
  }

 private:
  const StateSpace& state_space_;
  lts::Transition loop_;
};

/// The sets of states in which a machine may be after a trace.
class Observer {
 public:
  Observer(const StateSpace& state_space, Alphabet& alphabet, const lts::Budget& budget,
           Label beyond)
      : state_space_(state_space),
        system_(state_space, beyond),
        sets_(system_, lts::Steps::visible, budget),
        original_(state_space.machine(), alphabet, budget, &state_space),
        quiescence_(alphabet.quiescence()),
        beyond_(beyond) {}

  State initial() { return sets_.initial(); }

  std::vector<lts::Transition> successors(State set) {
    const std::vector<State> members(sets_.members(set).begin(), sets_.members(set).end());
    if (members.back() >= state_space_.explored()) {
      return {{beyond_, set}};
    }
    std::map<Label, std::vector<State>> targets;
    for (const State member : members) {
      for (const auto& [label, target] : state_space_.graph().from(member)) {
        if (label != lts::internal) {
          targets[label].push_back(target);
        }
      }
      if (original_.is_quiescent(member)) {
        targets[quiescence_].push_back(member);
      }
    }
    std::vector<lts::Transition> steps;
    for (auto& [label, states] : targets) {
      if (!state_space_.is_input(label) || add_ignoring_members(members, label, states)) {
        steps.push_back({label, sets_.set_of(states)});
      }
    }
    return steps;
  }

 private:
  /// Adds the members that ignore the input to its targets. A tester cannot know which member it
  /// gives an input to, so the model would otherwise fail its own tests. Returns false if that
  /// leads outside the state space, so that the input must not be given.
  bool add_ignoring_members(const std::vector<State>& members, Label input,
                            std::vector<State>& states) {
    for (const State member : members) {
      for (const lts::Transition& step : original_.after(member, input)) {
        states.push_back(step.target);
      }
    }
    return std::ranges::max(states) < state_space_.graph().size();
  }

  const StateSpace& state_space_;
  Marked system_;
  lts::Subsets sets_;
  Implementation original_;
  Label quiescence_;
  Label beyond_;
};

}  // namespace

Specification::Specification(const StateSpace& state_space, Alphabet& alphabet,
                             const lts::Budget& budget)
    : alphabet_(alphabet),
      quiescence_(alphabet.quiescence()),
      beyond_(alphabet.output("(beyond the limit)")),
      kinds_(alphabet.kinds()),
      is_whole_(state_space.is_whole()) {
  graph_ = is_deterministic(state_space.graph()) ? with_quiescence(state_space)
                                                 : determinised(state_space, alphabet, budget);
  // After minimisation, each state of a conforming mutant is paired with about one state of the
  // specification.
  if (is_whole_) {
    graph_ = reduced(std::move(graph_), lts::Equivalence::strong, budget);
  }
}

State Specification::after(State state, Label label) const {
  const lts::Transitions steps = graph_.from(state);
  const auto found = std::ranges::lower_bound(steps, label, {}, &lts::Transition::label);
  return found != steps.end() && found->label == label ? found->target : lts::no_state;
}

std::vector<Label> Specification::observations(State state) const {
  std::vector<Label> labels;
  for (const lts::Transition& step : from(state)) {
    if (kinds_[step.label] != LabelKind::input) {
      labels.push_back(step.label);
    }
  }
  return labels;
}

bool Specification::must_output(State state) const {
  return !is_unexplored(state) &&
         std::ranges::all_of(from(state), [&](const lts::Transition& step) {
           return kinds_[step.label] == LabelKind::output;
         });
}

bool Specification::has_silent_timeout() const {
  const auto is_output = [&](const lts::Transition& step) {
    return kinds_[step.label] == LabelKind::output;
  };
  return std::ranges::any_of(graph_.transitions(), [&](const lts::Transition& step) {
    return kinds_[step.label] == LabelKind::delay &&
           std::ranges::none_of(from(step.target), is_output);
  });
}

lts::Graph Specification::with_quiescence(const StateSpace& state_space) const {
  Marked system(state_space, beyond_);
  lts::Graph graph;
  for (State state = 0; state < state_space.graph().size(); ++state) {
    bool has_output = false;
    for (const auto& [label, target] : system.successors(state)) {
      graph.add(label, target);
      has_output |= kinds_[label] != LabelKind::input;
    }
    if (!has_output) {
      graph.add(quiescence_, state);
    }
    graph.close_state();
  }
  return graph;
}

lts::Graph Specification::determinised(const StateSpace& state_space, Alphabet& alphabet,
                                       const lts::Budget& budget) {
  Observer sets(state_space, alphabet, budget, beyond_);
  lts::Graph graph;
  std::vector<State> found;
  std::vector<State> numbers;
  const auto number_of = [&](State set) {
    numbers.resize(std::max<std::size_t>(numbers.size(), set + 1), lts::no_state);
    if (numbers[set] == lts::no_state) {
      numbers[set] = static_cast<State>(found.size());
      found.push_back(set);
    }
    return numbers[set];
  };
  try {
    for (number_of(sets.initial()); graph.size() < found.size(); graph.close_state()) {
      for (const auto& [label, target] : sets.successors(found[graph.size()])) {
        graph.add(label, number_of(target));
      }
    }
  } catch (const lts::LimitReached&) {
    is_whole_ = false;
  }
  while (graph.size() < std::max<std::size_t>(found.size(), 1)) {
    graph.add(beyond_, graph.size());
    graph.close_state();
  }
  return graph;
}

}  // namespace sosie::machines
