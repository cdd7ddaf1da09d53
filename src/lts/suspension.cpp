// Tretmans's suspension automaton, built on the fly. It is the subset construction, with one more
// step `delta` from each set to its quiescent members.
//
// A state is quiescent if it has no output, and its internal steps lead only to states that have
// none and lead back to it. So an endless internal loop looks to a tester like a state at rest.
// These states are the bottom strongly connected components of the internal steps that have no
// output.

#include "lts/suspension.hpp"

namespace sosie::lts {

std::vector<State> Suspension::members_of(State set) const {
  const std::span<const State> members = subsets_.members(set);
  return {members.begin(), members.end()};
}

Graph Suspension::inner_graph_of(const std::vector<State>& members) {
  Graph inner;
  for (const State member : members) {
    for (const Transition& step : with_label(system_.successors(member), internal)) {
      inner.add(internal, static_cast<State>(std::ranges::lower_bound(members, step.target) -
                                             members.begin()));
    }
    inner.close_state();
  }
  return inner;
}

std::vector<State> Suspension::quiescent_among(const std::vector<State>& members) {
  const Graph inner = inner_graph_of(members);
  const auto [component_of, count] = components_of(inner, Along::internal_steps);
  std::vector<bool> is_active(count);
  const auto is_output = [&](const Transition& step) {
    return step.label != internal && !directions_.is_input(step.label);
  };
  for (State at = 0; at < members.size(); ++at) {
    bool acts = std::ranges::any_of(system_.successors(members[at]), is_output);
    for (const Transition& step : inner.from(at)) {
      acts = acts || component_of[step.target] != component_of[at];
    }
    is_active[component_of[at]] = is_active[component_of[at]] || acts;
  }
  std::vector<State> quiescent;
  for (State at = 0; at < members.size(); ++at) {
    if (!is_active[component_of[at]]) {
      quiescent.push_back(members[at]);
    }
  }
  return quiescent;
}

Transitions Suspension::successors(State set) {
  constexpr std::size_t many = 32;
  if (const auto known = costly_successors_.find(set); known != costly_successors_.end()) {
    return known->second;
  }
  find_successors(set);
  if (successors_.size() + subsets_.members(set).size() > many) {
    costly_successors_[set] = successors_;
  }
  return successors_;
}

void Suspension::find_successors(State set) {
  const Transitions visible = subsets_.successors(set);
  successors_.assign(visible.begin(), visible.end());
  std::vector<State> quiescent = quiescent_among(members_of(set));
  if (quiescent.empty()) {
    return;
  }
  const Label label = directions_.quiescence();
  auto place = std::ranges::lower_bound(successors_, label, {}, &Transition::label);
  if (place != successors_.end() && place->label == label) {
    // The system has explicit `delta` steps too, so their targets join the set.
    std::ranges::copy(subsets_.members(place->target), std::back_inserter(quiescent));
    place = successors_.erase(place);
  }
  successors_.insert(place, {label, subsets_.set_of(quiescent)});
}

Suspension::Reaction Suspension::after_input(State set, Label input) {
  const std::vector<State> members = members_of(set);
  std::vector<State> targets;
  std::vector<bool> takes_it(members.size());
  std::vector<State> takers;
  for (State at = 0; at < members.size(); ++at) {
    const Transitions steps = with_label(system_.successors(members[at]), input);
    std::ranges::transform(steps, std::back_inserter(targets), &Transition::target);
    if (!steps.empty()) {
      takes_it[at] = true;
      takers.push_back(at);
    }
  }
  const Predecessors before(inner_graph_of(members));
  for (std::size_t next = 0; next < takers.size(); ++next) {
    for (const State source : before[takers[next]]) {
      if (!takes_it[source]) {
        takes_it[source] = true;
        takers.push_back(source);
      }
    }
  }
  for (State at = 0; at < members.size(); ++at) {
    if (!takes_it[at]) {
      targets.push_back(members[at]);
    }
  }
  return {subsets_.set_of(targets), takers.size() < members.size()};
}

}  // namespace sosie::lts
