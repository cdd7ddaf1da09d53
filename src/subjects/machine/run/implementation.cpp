// Incremental exploration of a mutant. It shares the numbers of its original's states, and reuses
// each step of the original whose footprint meets none of the changes, since such a step cannot
// have run changed code. Only the other steps are computed.
//
// For ioco, the machine is made input-enabled: it ignores an input that it cannot take even after
// internal steps. Quiescence is decided on the strongly connected components of the internal steps.

#include "subjects/machine/run/implementation.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "lts/components.hpp"
#include "subjects/machine/run/changes.hpp"

namespace sosie::machines {
namespace {

using lts::State;
using lts::Transitions;

/// The first cell of the state after a fault, which no other state vector begins with. The second
/// cell is the label of the fault.
constexpr Cell fault_mark = std::numeric_limits<Cell>::max();

bool is_internal(const lts::Transition& step) {
  return step.label == lts::internal;
}

}  // namespace

Implementation::Implementation(const Machine& machine, Alphabet& alphabet,
                               const lts::Budget& budget, const StateSpace* original)
    : machine_(machine),
      alphabet_(alphabet),
      budget_(budget),
      dynamics_(Dynamics::of(machine, alphabet)) {
  if (original == nullptr) {
    return;
  }
  if (auto changes = changes_between(original->machine(), machine, alphabet)) {
    original_ = original;
    changes_ = std::move(*changes);
    known_states_ = original->state_vectors().size();
    known_steps_ = original->explored();
  }
}

StateVector Implementation::state_vector_of(State state) const {
  return state < known_states_ ? original_->state_vectors()[state]
                               : state_vectors_[state - known_states_];
}

bool Implementation::is_affected(const Footprint& footprint) const {
  return std::ranges::any_of(changes_,
                             [&](const Footprint& change) { return change.meets(footprint); });
}

State Implementation::state_of(StateVector state_vector) {
  if (const auto known =
          original_ != nullptr ? original_->state_vectors().find(state_vector) : std::nullopt) {
    return *known;
  }
  const State state = known_states_ + state_vectors_.add(state_vector);
  budget_.allow(state_vectors_.size(), 1, "states");
  budget_.allow(state_vectors_.items(), cells_for_each_state, "numbers in its states");
  return state;
}

template <typename Work>
Transitions Implementation::worked_out(State state, std::optional<Label> label, const Work& work) {
  steps_.clear();
  try {
    work();
  } catch (const Unbounded&) {
    throw;
  } catch (const InputError& error) {
    const Label fault = alphabet_.fault(error.cause());
    const std::array stuck = {fault_mark, fault};
    steps_.push_back(label ? lts::Transition{*label, state_of(stuck)}
                           : lts::Transition{fault, state});
    return steps_;
  }
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    steps_.push_back({moves_.label(move), state_of(moves_.target(move))});
  }
  return steps_;
}

State Implementation::initial() {
  if (!initial_) {
    const Transitions starts =
        worked_out(0, lts::internal, [&] { dynamics_->own_moves(unstarted, moves_); });
    initial_ = starts.size() == 1 ? starts[0].target : state_of(unstarted);
  }
  return *initial_;
}

Transitions Implementation::own_moves(State state) {
  if (is_known(state) && !is_affected(original_->own_footprint(state))) {
    steps_.clear();
    std::ranges::copy_if(
        original_->graph().from(state), std::back_inserter(steps_),
        [&](const lts::Transition& step) { return !original_->is_input(step.label); });
    return steps_;
  }
  const StateVector state_vector = state_vector_of(state);
  if (!state_vector.empty() && state_vector[0] == fault_mark) {
    steps_ = {{state_vector[1], state}};
    return steps_;
  }
  return worked_out(state, std::nullopt, [&] { dynamics_->own_moves(state_vector, moves_); });
}

Transitions Implementation::taken(State state, Label input) {
  if (is_known(state)) {
    const Transitions known = with_label(original_->graph().from(state), input);
    // In an action system, a self-loop may be an ignored input. Whether it is ignored depends on
    // the internal steps too, so it is computed again.
    const bool may_be_swallowed =
        !known.empty() && known[0].target == state && !original_->machine().rules.empty();
    if (!known.empty() && !may_be_swallowed && !is_affected(original_->footprint(known[0]))) {
      return known;
    }
  }
  return worked_out(state, input, [&] { dynamics_->take(state_vector_of(state), input, moves_); });
}

Transitions Implementation::after(State state, Label input) {
  if (const Transitions steps = taken(state, input); !steps.empty() || is_busy(state)) {
    return steps;
  }
  const bool swallows = !state_vector_of(state).empty() && !can_come_to_take(state, input);
  steps_.assign(swallows ? 1 : 0, {input, state});
  return steps_;
}

State Implementation::after_wait(State state, Milliseconds time) {
  if (machine_.notation == Machine::Notation::actions) {
    for (const lts::Transition& step : own_moves(state)) {
      if (delay_named(alphabet_.name(step.label)) > time) {
        throw Unbounded("an action system cannot wait for a part of one of its delays");
      }
    }
    return is_quiescent(state) ? state : lts::no_state;
  }
  if (state_vector_of(state).empty() || is_busy(state)) {
    return lts::no_state;
  }
  MachineState machine_state(machine_, alphabet_);
  machine_state.load(state_vector_of(state));
  for (Timer& timer : machine_state.timers) {
    timer.left -= time;
    if (timer.left <= 0) {
      return lts::no_state;
    }
  }
  std::vector<Cell> cells;
  machine_state.append_to(cells);
  return state_of(cells);
}

std::vector<State> Implementation::internal_targets(State state) {
  std::vector<State> targets;
  for (const lts::Transition& step : own_moves(state)) {
    if (is_internal(step)) {
      targets.push_back(step.target);
    }
  }
  return targets;
}

/// Whether internal steps lead from this state, which cannot take the input, to one that can.
bool Implementation::can_come_to_take(State state, Label input) {
  const auto key_of = [&](State one) { return std::uint64_t{one} << 32U | input; };
  if (internal_targets(state).empty()) {
    return false;
  }
  // The search is breadth first. Each state is stored with the index of the one that it was found
  // from.
  std::vector<std::pair<State, std::size_t>> found = {{state, 0}};
  std::unordered_set<State> seen = {state};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const State one = found[next].first;
    const auto known = can_take_.find(key_of(one));
    if (known != can_take_.end() && !known->second) {
      continue;
    }
    if (known != can_take_.end() || !taken(one, input).empty()) {
      for (std::size_t at = next; at != 0; at = found[at].second) {
        can_take_[key_of(found[at].first)] = true;
      }
      return true;
    }
    for (const State target : internal_targets(one)) {
      if (seen.insert(target).second) {
        found.emplace_back(target, next);
      }
    }
  }
  for (const State one : seen) {
    can_take_[key_of(one)] = false;
  }
  return false;
}

bool Implementation::is_quiescent(State state) {
  const Transitions moves = own_moves(state);
  if (moves.empty() || !std::ranges::all_of(moves, is_internal)) {
    return moves.empty();
  }
  if (!is_quiescent_.contains(state)) {
    classify_internal_cycles(state);
  }
  return is_quiescent_.at(state);
}

/// Decides quiescence for all states that internal steps lead to from `start`. States that were
/// classified earlier cannot lead back to new ones, so a step to one of them leaves its component.
void Implementation::classify_internal_cycles(State start) {
  std::vector<State> members = {start};
  std::unordered_map<State, State> numbers = {{start, 0}};
  std::vector<bool> acts;
  lts::Graph inner;
  for (std::size_t next = 0; next < members.size(); ++next) {
    acts.push_back(false);
    for (const lts::Transition& step : own_moves(members[next])) {
      if (!is_internal(step) || is_quiescent_.contains(step.target)) {
        acts.back() = true;
        continue;
      }
      const auto [entry, is_new] = numbers.emplace(step.target, static_cast<State>(members.size()));
      if (is_new) {
        members.push_back(step.target);
      }
      inner.add(lts::internal, entry->second);
    }
    inner.close_state();
  }
  const auto [component_of, count] = components_of(inner, lts::Along::internal_steps);
  std::vector<bool> is_active(count);
  for (State at = 0; at < members.size(); ++at) {
    const State own = component_of[at];
    is_active[own] = is_active[own] || acts[at];
    for (const lts::Transition& step : inner.from(at)) {
      is_active[own] = is_active[own] || component_of[step.target] != own;
    }
  }
  for (State at = 0; at < members.size(); ++at) {
    is_quiescent_[members[at]] = !is_active[component_of[at]];
  }
}

}  // namespace sosie::machines
