// Discrete-event simulation of a race, as in the next reaction method. Each process draws a delay,
// and the earliest one moves. A transition invalidates only the plans that have read a cell which
// it writes, and all others keep their drawn times. That is right because what is left of a delay
// is distributed like a new one, and it makes the cost of a step logarithmic in the number of
// processes that it leaves alone. The usual step is in race_step.cpp.

#include "engine/runtime/timed/race.hpp"

#include <algorithm>
#include <new>

#include "support/limits.hpp"

namespace sosie::engine {

Race::Race(const RaceTables& tables, const Caller& caller)
    : tables_(tables),
      caller_(caller),
      scanner_(tables, caller_),
      network_state_(tables, scanner_, caller_),
      planner_(tables, scanner_, network_state_),
      memory_(caller.memory()),
      task_frame_(caller.task_frame()),
      edges_(tables.edges.data()),
      plans_(tables.plans.data()),
      processes_(static_cast<std::uint32_t>(tables.processes.size())),
      is_usual_(!tables.has_priorities && tables.clock_dependent_rates.empty()),
      agenda_(processes_ + tables.rate_groups.size()),
      planned_events_(processes_ + tables.rate_groups.size()),
      due_{PartySet(processes_), PartySet(processes_)},
      stale_{PartySet(processes_), PartySet(processes_), PartySet(planned_events_.size()),
             PartySet(planned_events_.size())},
      unchecked_(processes_),
      blocked_(processes_),
      moves_(processes_) {}

void Race::start() {
  now_ = checkpoint_ = 0;
  until_checkpoint_ = limits::zeno_transitions;
  committed_ = committed_listeners_ = 0;
  move_count_ = 0;
  fault_.reset();
  network_state_.actor = NetworkState::no_actor;
  agenda_.clear();
  std::ranges::for_each(due_, &PartySet::clear);
  std::ranges::for_each(stale_, &PartySet::clear);
  blocked_.clear();
  std::ranges::copy(tables_.image, memory_ + tables_.first_variable);
  task_frame_[TaskFrame::work] = 0;
  for (std::uint32_t rate_group = 0; rate_group < tables_.rate_groups.size(); ++rate_group) {
    if (Curve* curve = scanner_.curve_of(rate_group)) {
      curve->reset();
    }
    invalidate(processes_ + rate_group);
  }
  for (const TaskId task : tables_.initialisers) {
    scanner_.run(task, 0);
  }
  network_state_.read_locations();
  for (std::uint32_t process = 0; process < processes_; ++process) {
    if (network_state_.is_committed(process)) {
      ++committed_;
      committed_listeners_ += network_state_.location_of(process).has_receiving_edge ? 1 : 0;
    }
    invalidate(process);
    unchecked_.insert(process);
  }
  prepare_step();
}

Word Race::run_with_flows(TaskId task) {
  return scanner_.run(task, now_);
}

void Race::invalidate_clock_dependent_rates() {
  for (const Waiter& waiter : tables_.clock_dependent_rates) {
    if (network_state_.positions[waiter.party].location == waiter.location) {
      invalidate(waiter.party);
    }
  }
}

void Race::run_hook(TaskId task) {
  network_state_.actor = NetworkState::no_actor;
  scanner_.run(task, now_);
}

void Race::schedule(std::uint32_t party) {
  const PlannedEvent& planned_event = planned_events_[party];
  agenda_.set(party,
              planned_event.is_fault() ? just_after(planned_event.time) : planned_event.time);
}

void Race::enter_plan(std::uint32_t process) {
  const PlannedEvent& planned_event = planned_events_[process];
  PartySet& due_ones = due(network_state_.positions[process].party_class);
  if (planned_event.time == now_ && planned_event.kind == PlannedEvent::Kind::fire) {
    agenda_.erase(process);
    due_ones.insert(process);
  } else {
    due_ones.erase(process);
    schedule(process);
  }
}

// A false invariant is a fault, unless rounding has made it so.
void Race::enter_checked_plan(std::uint32_t process) {
  if (planned_events_[process].kind == PlannedEvent::Kind::broken_invariant) {
    require_invariant(process);
    planned_events_[process] = planner_.plan_without_delay(process, now_);
  }
  enter_plan(process);
}

void Race::plan_by_scanning(std::uint32_t process) {
  // It is built in place, because a copy would stall on the fields that have just been stored.
  new (&planned_events_[process]) PlannedEvent(planner_.plan(process, now_));
  caller_.set_time(now_);
  enter_checked_plan(process);
}

// A solution must have passed the time of a transition before that changes what its rates read.
void Race::extend_flow(std::uint32_t party) {
  Curve& curve = *scanner_.curve_of(party - processes_);
  const double end = curve.cover(now_);
  planned_events_[party] = {
      end <= now_ ? PlannedEvent::Kind::broken_flow : PlannedEvent::Kind::review,
      std::max(end, now_)};
  schedule(party);
}

void Race::restart_flows() {
  PartySet& flows = stale(PartyClass::flow);
  while (!flows.empty()) {
    const std::uint32_t party = flows.members().back();
    scanner_.curve_of(party - processes_)->restart(now_);
    extend_flow(party);
    for (const Cell clock : tables_.rate_groups[party - processes_].clocks) {
      touch(clock, 1);
    }
    flows.erase(party);
  }
  caller_.set_time(now_);
}

void Race::let_time_pass() {
  const std::span<const Agenda::Entry> earliest = agenda_.hand_over_earliest();
  for (const auto& [time, party] : earliest) {
    if (time == next_time() && planned_events_[party].is_fault()) {
      fail_with_event_of(party);
    }
  }
  now_ = next_time();
  for (const auto& [time, party] : earliest) {
    const PlannedEvent& planned_event = planned_events_[party];
    if (planned_event.kind == PlannedEvent::Kind::fire) {
      due(PartyClass::uncommitted).insert(party);
    } else if (planned_event.is_fault() || (party >= processes_ && time > now_)) {
      agenda_.set(party, time);
    } else if (party >= processes_) {
      extend_flow(party);
    } else {
      invalidate(party);
    }
  }
  caller_.set_time(now_);
  if (!stale(PartyClass::uncommitted).empty()) {
    refresh();
  }
}

}  // namespace sosie::engine
