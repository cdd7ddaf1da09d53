// The subset construction along single traces. Each state is the set of the machine's states after
// a trace, and a successor is computed only when it is asked for. It can thus follow waits of any
// length, which the explored state space does not contain.

#include "subjects/machine/testing/lazy_specification.hpp"

#include <algorithm>

namespace sosie::machines {

using lts::State;

State LazySpecification::number_of(const std::set<State>& members) {
  return members.empty() ? lts::no_state
                         : sets_.add(std::vector<State>(members.begin(), members.end()));
}

/// Only the start of a state machine has internal steps.
State LazySpecification::initial() {
  const State before_start = number_of({machine_.initial()});
  const State started = after(before_start, lts::internal);
  return started == lts::no_state ? before_start : started;
}

State LazySpecification::after(State state, Label label) {
  const LabelKind kind = alphabet_.kind(label);
  const std::optional<Milliseconds> wait = wait_named(alphabet_.text(label));
  std::set<State> targets;
  for (const State member : sets_[state]) {
    if (wait) {
      targets.insert(machine_.after_wait(member, *wait));
    } else if (kind == LabelKind::quiescence) {
      targets.insert(machine_.is_quiescent(member) ? member : lts::no_state);
    } else {
      for (const lts::Transition& step :
           kind == LabelKind::input ? machine_.after(member, label) : machine_.own_moves(member)) {
        targets.insert(step.label == label ? step.target : lts::no_state);
      }
    }
  }
  targets.erase(lts::no_state);
  return number_of(targets);
}

std::vector<Label> LazySpecification::observations(State state) {
  std::set<Label> labels;
  for (const State member : sets_[state]) {
    for (const lts::Transition& step : machine_.own_moves(member)) {
      labels.insert(step.label);
    }
    if (machine_.is_quiescent(member)) {
      labels.insert(alphabet_.quiescence());
    }
  }
  return {labels.begin(), labels.end()};
}

bool LazySpecification::must_output(State state) {
  return !is_unexplored(state) &&
         std::ranges::all_of(sets_[state], [&](State member) { return machine_.is_busy(member); });
}

bool LazySpecification::is_unexplored(State state) {
  try {
    return std::ranges::any_of(observations(state),
                               [&](Label label) { return alphabet_.is_fault(label); });
  } catch (const Unbounded&) {
    return true;
  }
}

}  // namespace sosie::machines
