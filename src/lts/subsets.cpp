// Determinisation by the subset construction (Rabin and Scott), on the fly. Each state is the set
// of all states in which the system may be after some trace, so each trace has exactly one path.
// Sets are closed under internal steps. There can be exponentially many, so the budget limits their
// number, their total size and the steps that are followed.

#include "lts/subsets.hpp"

namespace sosie::lts {

void Subsets::include(State state) {
  if (state >= is_included_.size()) {
    is_included_.resize(state + std::size_t{1});
  }
  if (!is_included_[state]) {
    is_included_[state] = true;
    growing_.push_back(state);
  }
}

State Subsets::close() {
  std::ranges::sort(growing_);
  const auto can_move = [&](State state) {
    return !with_label(system_.successors(state), internal).empty();
  };
  State set = no_state;
  if (steps_ == Steps::all || std::ranges::none_of(growing_, can_move)) {
    set = sets_.add(growing_);
  } else {
    const State kernel = kernels_.add(growing_);
    if (kernel == closures_.size()) {
      follow_internal_steps();
      closures_.push_back(sets_.add(growing_));
    }
    set = closures_[kernel];
  }
  for (const State state : growing_) {
    is_included_[state] = false;
  }
  growing_.clear();
  budget_.allow(sets_.size(), 1, "states in a determinisation");
  budget_.allow(sets_.items() + kernels_.items(), 10, "members in the sets of a determinisation");
  budget_.allow(work_, 100, "steps in a determinisation");
  return set;
}

void Subsets::follow_internal_steps() {
  for (std::size_t done = 0; done < growing_.size();) {
    for (const Transition& step : with_label(system_.successors(growing_[done++]), internal)) {
      include(step.target);
      ++work_;
    }
  }
  std::ranges::sort(growing_);
}

State Subsets::set_of(const std::vector<State>& states) {
  std::ranges::for_each(states, [&](State state) { include(state); });
  return close();
}

Transitions Subsets::successors(State set) {
  gathered_.clear();
  for (const State member : sets_[set]) {
    const Transitions steps = system_.successors(member);
    gathered_.insert(gathered_.end(), steps.begin(), steps.end());
  }
  work_ += gathered_.size();
  std::ranges::sort(gathered_, {}, &Transition::label);
  successors_.clear();
  for (Transitions rest = gathered_; !rest.empty();) {
    const Label label = rest.front().label;
    const Transitions alike = with_label(rest, label);
    rest = rest.subspan(alike.size());
    if (label != internal || steps_ == Steps::all) {
      std::ranges::for_each(alike, [&](const Transition& step) { include(step.target); });
      successors_.push_back({label, close()});
    }
  }
  return successors_;
}

bool has_trace(System& system, const std::vector<State>& starts, const Trace& trace,
               const Budget& budget) {
  Subsets subsets(system, Steps::visible, budget);
  State set = subsets.set_of(starts);
  for (const Label label : trace) {
    if (label == internal) {
      continue;
    }
    const Transitions next = with_label(subsets.successors(set), label);
    if (next.empty()) {
      return false;
    }
    set = next.front().target;
  }
  return true;
}

}  // namespace sosie::lts
