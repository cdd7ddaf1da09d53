// The run-to-completion step of UML and SCXML. An event selects the innermost enabled transition
// above each active leaf state, and those that survive conflict resolution fire. Microsteps then
// follow until the machine is stable, in this order of priority: leaving a pseudostate, transitions
// selected in other regions, eventless transitions, completions, deferred events, raised events and
// due timers.
//
// A step may never end. A loop without choices is found by Brent's cycle detection, and one with
// choices by recording the position after each choice.

#include "subjects/machine/run/stepper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

constexpr std::size_t most_rounds = 100'000;
constexpr std::size_t most_deferred = 64;
constexpr const char* never_rests =
    "the machine never comes to rest: it takes this transition for ever";

bool shares_any(const std::vector<Label>& some, const std::vector<Label>& others) {
  return std::ranges::find_first_of(some, others) != some.end();
}

}  // namespace

Stepper::Stepper(const Machine& machine, Alphabet& alphabet, Coverage* coverage)
    : machine_(machine),
      alphabet_(alphabet),
      now_(machine, alphabet),
      states_(machine, now_, coverage) {
  has_eventless_ = std::ranges::any_of(machine.vertices, [](const Vertex& vertex) {
    return std::ranges::count(vertex.transitions, Trigger::always, &Transition::trigger) > 0;
  });
  for_each_action(machine, [&](const Action& action) {
    if (action.kind == Action::Kind::start_timer &&
        alphabet.kind(action.label) != LabelKind::input) {
      delayed_outputs_.insert(action.label);
    }
  });
}

void Stepper::start() {
  now_.reset();
  states_.begin_step();
  planned_.clear();
  states_.enter_initial();
  run_to_completion();
}

void Stepper::load(StateVector state_vector) {
  now_.load(state_vector);
  states_.begin_step();
  planned_.clear();
  events_ = 0;
}

bool Stepper::take(Label event) {
  const Reaction reaction = offer(event);
  if (reaction == Reaction::fired) {
    run_to_completion();
  }
  return reaction != Reaction::none;
}

void Stepper::wait(Milliseconds time) {
  for (Timer& timer : now_.timers) {
    timer.left -= time;
  }
  run_to_completion();
}

const std::vector<Label>& Stepper::descriptors_of(Label event) {
  std::vector<Label>& descriptors = descriptors_[event];
  if (descriptors.empty()) {
    descriptors = {event};
    if (machine_.notation == Machine::Notation::scxml) {
      const std::string name = alphabet_.name(event);
      for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
        descriptors.push_back(alphabet_.event(name.substr(0, dot)));
      }
      descriptors.push_back(alphabet_.event("*"));
    }
  }
  const std::size_t named =
      descriptors.size() - (machine_.notation == Machine::Notation::scxml ? 1 : 0);
  for (std::size_t at = 0; at < named; ++at) {
    events_ |= Footprint::bit_of_event(descriptors[at]);
  }
  return descriptors;
}

Stepper::Reaction Stepper::offer(Label event) {
  const Reaction reaction = select_and_fire(Trigger::events, descriptors_of(event));
  if (reaction == Reaction::deferred) {
    now_.deferred.push_back(event);
    if (now_.deferred.size() > most_deferred) {
      throw Unbounded(machine_.vertices[now_.active.back()].span,
                      fmt::format("more than {} events are deferred here", most_deferred));
    }
  }
  return reaction;
}

Stepper::Reaction Stepper::select_and_fire(Trigger trigger, const std::vector<Label>& descriptors) {
  selected_.clear();
  deferring_.clear();
  for (const VertexId leaf : now_.active) {
    if (!machine_.vertices[leaf].children.empty()) {
      continue;
    }
    for (VertexId state = leaf; state != no_vertex; state = machine_.vertices[state].parent) {
      if (std::ranges::count(selected_, state, &Transition::source) > 0) {
        break;
      }
      if (const Transition* found = enabled_at(state, trigger, descriptors)) {
        selected_.push_back(found);
        break;
      }
      if (shares_any(machine_.vertices[state].deferred, descriptors)) {
        deferring_.push_back(state);
        break;
      }
    }
  }
  // A state that defers the event keeps it from those around it, whatever other regions do.
  for (const VertexId inner : deferring_) {
    std::erase_if(selected_,
                  [&](const Transition* one) { return machine_.is_within(inner, one->source); });
  }
  if (selected_.empty()) {
    return deferring_.empty() ? Reaction::none : Reaction::deferred;
  }
  remove_conflicts();
  fire_selected();
  return Reaction::fired;
}

const Transition* Stepper::enabled_at(VertexId source, Trigger trigger,
                                      const std::vector<Label>& descriptors) {
  candidates_.clear();
  for (const Transition& transition : machine_.vertices[source].transitions) {
    if (transition.trigger == trigger &&
        (trigger != Trigger::events || shares_any(transition.events, descriptors)) &&
        is_enabled(transition, 0)) {
      if (machine_.notation == Machine::Notation::scxml) {
        return &transition;
      }
      candidates_.push_back(&transition);
    }
  }
  if (!std::ranges::all_of(candidates_, &Transition::is_else)) {
    std::erase_if(candidates_, [](const Transition* one) { return one->is_else; });
  }
  return candidates_.empty() ? nullptr : candidates_[choices.among(candidates_.size())];
}

/// Returns the transition's domain, widened by the states that it is sure to leave on its way
/// through junctions. Of two states around a junction, the outer has the lower number.
VertexId Stepper::whole_domain_of(const Transition& transition) const {
  VertexId domain = states_.domain_of(transition);
  for (const VertexId target : transition.targets) {
    if (machine_.vertices[target].kind != Vertex::Kind::junction) {
      continue;
    }
    VertexId innermost = root_vertex;
    for (const Transition* branch : open_branches(target, 0)) {
      innermost = std::max(innermost, whole_domain_of(*branch));
    }
    domain = std::min(domain, innermost);
  }
  return domain;
}

void Stepper::remove_conflicts() {
  if (selected_.size() == 1) {
    return;
  }
  enabled_transitions_.clear();
  for (const Transition* transition : selected_) {
    enabled_transitions_.push_back({transition, whole_domain_of(*transition)});
  }
  if (machine_.notation == Machine::Notation::uml) {
    resolve_as_in_uml(enabled_transitions_, machine_, choices);
  } else {
    resolve_as_in_scxml(enabled_transitions_, machine_);
  }
  selected_.resize(enabled_transitions_.size());
  std::ranges::transform(enabled_transitions_, selected_.begin(), &EnabledTransition::transition);
}

bool Stepper::is_enabled(const Transition& transition, int depth) const {
  const auto is_ready = [&](VertexId state) {
    return states_.is_active(state) &&
           (machine_.vertices[state].children.empty() || states_.is_complete(state));
  };
  const auto can_pass = [&](VertexId target) {
    return machine_.vertices[target].kind != Vertex::Kind::junction ||
           !open_branches(target, depth + 1).empty();
  };
  return std::ranges::all_of(transition.joined, is_ready) && now_.holds(transition.guard) &&
         std::ranges::all_of(transition.targets, can_pass);
}

std::vector<const Transition*> Stepper::open_branches(VertexId vertex, int depth) const {
  if (depth > limits::nesting) {
    throw InputError(machine_.vertices[vertex].span,
                     "the way through this junction goes in a circle");
  }
  const std::vector<Transition>& branches = machine_.vertices[vertex].transitions;
  const bool takes_else = std::ranges::none_of(branches, [&](const Transition& branch) {
    return !branch.is_else && now_.holds(branch.guard);
  });
  std::vector<const Transition*> open;
  for (const Transition& branch : branches) {
    if (branch.is_else == takes_else && is_enabled(branch, depth)) {
      open.push_back(&branch);
    }
  }
  return open;
}

void Stepper::plan_junctions(const Transition& transition) {
  for (const VertexId target : transition.targets) {
    if (machine_.vertices[target].kind == Vertex::Kind::junction) {
      const std::vector<const Transition*> open = open_branches(target, 0);
      planned_.push_back(open[choices.among(open.size())]);
      plan_junctions(*planned_.back());
    }
  }
}

void Stepper::fire_selected() {
  for (const Transition* transition : selected_) {
    plan_junctions(*transition);
  }
  if (machine_.notation == Machine::Notation::uml) {
    // Each region goes all the way to its next state before another begins.
    states_.waiting.insert(states_.waiting.end(), selected_.begin() + 1, selected_.end());
    selected_.resize(1);
  }
  last_fired_ = selected_.front();
  states_.fire(selected_);
}

void Stepper::run_to_completion() {
  after_choices_.clear();
  std::size_t choices_seen = choices.count();
  for (std::size_t rounds = 1; microstep(); ++rounds) {
    if (std::exchange(choices_seen, choices.count()) < choices.count()) {
      watch_choice();
    }
    watch_for_loop(rounds);
  }
}

bool Stepper::microstep() {
  const VertexId vertex = states_.transient();
  if (vertex == no_vertex && states_.waiting.empty()) {
    // Any branches that remain belong to a transition that was dropped because its source was left.
    planned_.clear();
  }
  if (vertex != no_vertex) {
    leave_pseudostate(vertex);
  } else if (!states_.waiting.empty()) {
    selected_ = {states_.waiting.front()};
    states_.waiting.erase(states_.waiting.begin());
    states_.fire(selected_);
  } else if (has_eventless_ && select_and_fire(Trigger::always, {}) == Reaction::fired) {
    return true;
  } else if (!states_.completed.empty()) {
    complete_next();
  } else if (!retry_deferred()) {
    if (!now_.raised.empty()) {
      const Label event = now_.raised.front();
      now_.raised.erase(now_.raised.begin());
      offer(event);
    } else if (!now_.timers.empty() && now_.timers.front().left <= 0) {
      expire_timer();
    } else {
      return false;
    }
  }
  return true;
}

void Stepper::expire_timer() {
  const Label label = now_.timers.front().event;
  now_.timers.erase(now_.timers.begin());
  if (delayed_outputs_.contains(label)) {
    now_.outputs.push_back(label);
  } else {
    offer(label);
  }
}

void Stepper::leave_pseudostate(VertexId vertex) {
  if (const auto plan = std::ranges::find(planned_, vertex, &Transition::source);
      plan != planned_.end()) {
    selected_ = {*plan};
    planned_.erase(plan);
    states_.fire(selected_);
    return;
  }
  const std::vector<const Transition*> open = open_branches(vertex, 0);
  if (open.empty()) {
    throw InputError(machine_.vertices[vertex].span, "no transition can leave this pseudostate",
                     "give it one with the guard `else`");
  }
  selected_ = {open[choices.among(open.size())]};
  fire_selected();
}

/// Handles the next completion, of an inner state before an outer one.
void Stepper::complete_next() {
  std::vector<VertexId>& completed = states_.completed;
  const auto next = std::ranges::find_if(completed, [&](VertexId outer) {
    return std::ranges::none_of(completed,
                                [&](VertexId inner) { return machine_.is_within(inner, outer); });
  });
  const VertexId state = *next;
  completed.erase(next);
  if (const Transition* found = enabled_at(state, Trigger::completion, {})) {
    selected_ = {found};
    fire_selected();
  }
}

bool Stepper::retry_deferred() {
  for (std::size_t at = 0; at < now_.deferred.size(); ++at) {
    const Label event = now_.deferred[at];
    const auto place = static_cast<std::ptrdiff_t>(at);
    now_.deferred.erase(now_.deferred.begin() + place);
    if (select_and_fire(Trigger::events, descriptors_of(event)) != Reaction::deferred) {
      return true;
    }
    now_.deferred.insert(now_.deferred.begin() + place, event);
  }
  return false;
}

std::vector<Cell> Stepper::position() {
  std::vector<Label> outputs = std::exchange(now_.outputs, {});
  std::vector<Cell> cells = {static_cast<Cell>(now_.raised.size()),
                             static_cast<Cell>(states_.completed.size())};
  cells.insert(cells.end(), now_.raised.begin(), now_.raised.end());
  cells.insert(cells.end(), states_.completed.begin(), states_.completed.end());
  for (const auto* transitions : {&planned_, &states_.waiting}) {
    cells.push_back(static_cast<Cell>(transitions->size()));
    for (const Transition* transition : *transitions) {
      cells.push_back(transition->span.begin);
    }
  }
  now_.append_to(cells);
  now_.outputs = std::move(outputs);
  return cells;
}

const Span& Stepper::place_of_loop() const {
  return last_fired_ != nullptr ? last_fired_->span : machine_.vertices[root_vertex].span;
}

void Stepper::watch_choice() {
  const auto [earlier, is_new] = after_choices_.emplace(position(), now_.outputs.size());
  if (is_new) {
    return;
  }
  if (earlier->second < now_.outputs.size()) {
    throw Unbounded(
        place_of_loop(),
        "the machine may take this transition any number of times in one step, with outputs");
  }
  throw LivelockError(place_of_loop(), never_rests);
}

/// Brent's cycle detection: a loop returns to the position that was saved at the last power of two.
void Stepper::watch_for_loop(std::size_t rounds) {
  constexpr std::size_t first_look = 32;
  if (rounds < first_look) {
    return;
  }
  if (rounds > most_rounds || now_.raised.size() > most_rounds / 100) {
    throw Unbounded(place_of_loop(),
                    "the machine does not come to rest: it keeps taking this transition");
  }
  std::vector<Cell> cells = position();
  cells.push_back(static_cast<Cell>(choices.count()));
  if (rounds > first_look && cells == checkpoint_) {
    throw InputError(place_of_loop(), never_rests);
  }
  if (std::has_single_bit(rounds)) {
    checkpoint_ = std::move(cells);
  }
}

}  // namespace sosie::machines
