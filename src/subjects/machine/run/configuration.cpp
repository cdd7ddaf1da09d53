// One microstep of a statechart, after the algorithm in the W3C's SCXML recommendation, with the
// differences that UML requires. It records the histories, exits the active states within the
// transitions' domains, runs the effects, and enters the targets with their ancestors and default
// descendants. Vertices are numbered in document order, so descending numbers give the order of
// exit, and ascending numbers that of entry.

#include "subjects/machine/run/configuration.hpp"

#include <algorithm>
#include <ranges>

namespace sosie::machines {

void Configuration::begin_step() {
  completed.clear();
  waiting.clear();
  visited = 0;
  for (const VertexId state : now_.active) {
    visited |= Footprint::bit_of_state(state);
  }
  for (std::size_t number = 0; number < machine_.watched.size(); ++number) {
    now_.values[machine_.variables.size() + number] = is_active(machine_.watched[number]) ? 1 : 0;
  }
}

bool Configuration::is_active(VertexId vertex) const {
  return std::ranges::binary_search(now_.active, vertex);
}

bool Configuration::is_complete(VertexId state) const {
  const Vertex& vertex = at(state);
  if (vertex.kind == Vertex::Kind::parallel) {
    return !vertex.children.empty() && std::ranges::all_of(vertex.children, [&](VertexId region) {
      return is_complete(region);
    });
  }
  return std::ranges::any_of(now_.active, [&](VertexId other) {
    return at(other).parent == state && at(other).kind == Vertex::Kind::final;
  });
}

std::vector<VertexId> Configuration::remembered_by(VertexId history) const {
  std::vector<VertexId> remembered;
  for (const auto& [one, state] : now_.memory) {
    if (one == history) {
      remembered.push_back(state);
    }
  }
  return remembered;
}

std::vector<VertexId> Configuration::effective_targets(const std::vector<VertexId>& targets) const {
  std::vector<VertexId> states;
  for (const VertexId target : targets) {
    std::vector<VertexId> meant = remembered_by(target);
    if (const std::optional<Transition>& onward = at(target).initial;
        meant.empty() && at(target).is_history() && onward) {
      meant = effective_targets(onward->targets);
    }
    if (meant.empty()) {
      states.push_back(target);
    }
    states.insert(states.end(), meant.begin(), meant.end());
  }
  return states;
}

VertexId Configuration::domain_of(const Transition& transition) const {
  const bool depends_on_history = machine_.notation == Machine::Notation::scxml &&
                                  std::ranges::any_of(transition.targets, [&](VertexId target) {
                                    return at(target).is_history();
                                  });
  return depends_on_history ? machine_.domain_of(transition, effective_targets(transition.targets))
                            : transition.domain;
}

VertexId Configuration::transient() const {
  const auto found =
      std::ranges::find_if(now_.active, [&](VertexId vertex) { return at(vertex).is_transient(); });
  return found == now_.active.end() ? no_vertex : *found;
}

void Configuration::set_active(VertexId vertex, bool is_in) {
  const auto place = std::ranges::lower_bound(now_.active, vertex);
  if (is_in) {
    now_.active.insert(place, vertex);
    visited |= Footprint::bit_of_state(vertex);
  } else {
    now_.active.erase(place);
    std::erase(completed, vertex);
    std::erase_if(waiting, [&](const Transition* one) { return one->source == vertex; });
  }
  for (std::size_t number = 0; number < machine_.watched.size(); ++number) {
    if (machine_.watched[number] == vertex) {
      now_.values[machine_.variables.size() + number] = is_in ? 1 : 0;
    }
  }
}

void Configuration::enter_initial() {
  entering_.clear();
  defaults_.clear();
  settled_.clear();
  plan_descendants(root_vertex);
  enter_planned();
}

void Configuration::fire(const std::vector<const Transition*>& transitions) {
  if (transient() == no_vertex) {
    settled_ = now_.active;
  }
  domains_.clear();
  for (const Transition* transition : transitions) {
    domains_.push_back(domain_of(*transition));
  }
  leave(transitions);
  for (const Transition* transition : transitions) {
    if (coverage_ != nullptr) {
      coverage_->transitions.insert(transition);
    }
    now_.perform(transition->effect);
  }
  entering_.clear();
  defaults_.clear();
  for (std::size_t number = 0; number < transitions.size(); ++number) {
    plan_transition(*transitions[number], domains_[number]);
  }
  enter_planned();
}

void Configuration::leave(const std::vector<const Transition*>& transitions) {
  leaving_.clear();
  for (const VertexId state : now_.active | std::views::reverse) {
    if (std::ranges::any_of(domains_, [&](VertexId domain) {
          return domain != no_vertex && machine_.is_within(state, domain);
        })) {
      leaving_.push_back(state);
      std::ranges::for_each(at(state).histories, [&](VertexId history) { remember(history); });
    }
  }
  // In UML, a history that is reached from within its region holds the state that is being left.
  for (const VertexId target : transitions.front()->targets) {
    if (machine_.notation == Machine::Notation::uml && at(target).is_history()) {
      remember(target);
    }
  }
  for (const VertexId state : leaving_) {
    now_.perform(at(state).exit);
    set_active(state, false);
  }
}

void Configuration::remember(VertexId history) {
  const VertexId owner = at(history).parent;
  if (!std::ranges::binary_search(settled_, owner)) {
    return;
  }
  std::erase_if(now_.memory, [&](const auto& entry) { return entry.first == history; });
  if (machine_.notation == Machine::Notation::uml &&
      std::ranges::any_of(settled_, [&](VertexId state) {
        return at(state).parent == owner && at(state).kind == Vertex::Kind::final;
      })) {
    return;
  }
  for (const VertexId state : settled_) {
    const bool counts = at(history).kind == Vertex::Kind::deep_history
                            ? at(state).children.empty() && machine_.is_within(state, owner)
                            : at(state).parent == owner;
    // In UML, a region that has finished begins anew, however deep it lies.
    const bool has_finished =
        machine_.notation == Machine::Notation::uml && at(state).kind == Vertex::Kind::final;
    if (counts) {
      now_.memory.emplace_back(history, has_finished ? at(state).parent : state);
    }
  }
  std::ranges::sort(now_.memory);
}

void Configuration::plan_transition(const Transition& transition, VertexId domain) {
  plan_targets(transition.targets, domain);
  for (const VertexId target : transition.targets) {
    if (machine_.is_within(target, domain)) {
      continue;
    }
    if (at(target).is_history()) {
      // The history leads to states so near the source that the domain lies within the history's
      // own state.
      plan_history(target, domain);
    } else {
      // A local transition to the state around it enters its region anew.
      plan_default(domain);
    }
  }
}

void Configuration::plan_targets(const std::vector<VertexId>& targets, VertexId domain) {
  for (const VertexId target : targets) {
    if (machine_.is_within(target, domain)) {
      plan_descendants(target);
    }
  }
  // The ancestors of all targets are planned first, so that only the regions without a target are
  // entered by default.
  for (const bool fills_regions : {false, true}) {
    for (const VertexId target : targets) {
      for (VertexId outer = at(target).parent; outer != no_vertex && outer > domain;
           outer = at(outer).parent) {
        if (fills_regions) {
          plan_regions(outer);
        } else {
          entering_.push_back(outer);
        }
      }
    }
  }
}

void Configuration::plan_descendants(VertexId vertex) {
  if (at(vertex).is_history()) {
    plan_history(vertex, at(vertex).parent);
  } else {
    entering_.push_back(vertex);
    plan_default(vertex);
  }
}

void Configuration::plan_history(VertexId history, VertexId domain) {
  const VertexId owner = at(history).parent;
  if (const std::vector<VertexId> remembered = remembered_by(history); !remembered.empty()) {
    plan_targets(remembered, domain);
  } else if (const std::optional<Transition>& onward = at(history).initial) {
    defaults_.emplace_back(owner, &onward->effect);
    plan_transition(*onward, domain);
  } else {
    plan_default(owner);
  }
}

void Configuration::plan_default(VertexId state) {
  const Vertex& vertex = at(state);
  if (vertex.initial) {
    defaults_.emplace_back(state, &vertex.initial->effect);
    plan_targets(vertex.initial->targets, state);
  } else if (vertex.kind == Vertex::Kind::parallel) {
    plan_regions(state);
  } else if (!vertex.children.empty()) {
    throw InputError(vertex.span, "this is entered by default, but has no initial pseudostate");
  }
}

void Configuration::plan_regions(VertexId state) {
  if (at(state).kind != Vertex::Kind::parallel) {
    return;
  }
  for (const VertexId region : at(state).children) {
    if (std::ranges::count(entering_, region) == 0) {
      plan_descendants(region);
    }
  }
}

void Configuration::enter_planned() {
  std::ranges::sort(entering_);
  entering_.erase(std::ranges::unique(entering_).begin(), entering_.end());
  for (const auto& [state, effect] : defaults_) {
    if (!std::ranges::binary_search(entering_, state)) {
      now_.perform(*effect);
    }
  }
  for (const VertexId state : entering_) {
    set_active(state, true);
    if (coverage_ != nullptr) {
      coverage_->states[state] = true;
    }
    now_.perform(at(state).entry);
    for (const auto& [owner, effect] : defaults_) {
      if (owner == state) {
        now_.perform(*effect);
      }
    }
    if (at(state).kind == Vertex::Kind::final) {
      reach_final(state);
    } else if (at(state).children.empty() && !at(state).is_transient()) {
      note_completion(state);
    }
  }
  if (std::ranges::any_of(
          entering_, [&](VertexId state) { return at(state).kind == Vertex::Kind::terminate; })) {
    now_.active.clear();
    end();
  }
}

void Configuration::note_completion(VertexId state) {
  if (machine_.notation == Machine::Notation::uml &&
      std::ranges::count(at(state).transitions, Transition::Trigger::completion,
                         &Transition::trigger) > 0) {
    completed.push_back(state);
  }
}

void Configuration::reach_final(VertexId final) {
  const VertexId parent = at(final).parent;
  if (parent == root_vertex) {
    now_.perform(at(final).exit);
    end();
    return;
  }
  const VertexId around = at(parent).parent;
  const bool ends_all = at(around).kind == Vertex::Kind::parallel && is_complete(around);
  for (const VertexId done : ends_all ? std::vector{parent, around} : std::vector{parent}) {
    note_completion(done);
    if (at(done).done_event != lts::internal) {
      now_.raised.push_back(at(done).done_event);
    }
  }
}

void Configuration::end() {
  now_.memory.clear();
  now_.timers.clear();
  now_.deferred.clear();
  now_.raised.clear();
  completed.clear();
  waiting.clear();
}

}  // namespace sosie::machines
