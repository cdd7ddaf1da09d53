// Discrete-event simulation of a race, as in the next reaction method. Each process draws a delay,
// and the earliest one moves. A transition invalidates only the plans that have read a cell which
// it writes, and all others keep their drawn times. That is right because what is left of a delay
// is distributed like a new one, and it makes the cost of a step logarithmic in the number of
// processes that it leaves alone.

#include "engine/runtime/timed/race.hpp"

#include <algorithm>
#include <cmath>

#include "engine/program/layout.hpp"

namespace sosie::engine {

Race::Race(const RaceTables& tables, const Caller& caller)
    : tables_(tables),
      caller_(caller),
      scanner_(tables, caller_),
      network_state_(tables, scanner_, caller_),
      planner_(tables, scanner_, network_state_),
      memory_(caller.memory()),
      processes_(static_cast<std::uint32_t>(tables.processes.size())),
      agenda_(processes_ + tables.rate_groups.size()),
      planned_events_(processes_ + tables.rate_groups.size()),
      due_committed_(processes_),
      due_(processes_),
      stale_committed_(processes_),
      stale_(processes_),
      stale_rate_groups_(planned_events_.size()),
      stale_flows_(planned_events_.size()),
      unchecked_(processes_),
      blocked_(processes_),
      moves_(processes_) {}

void Race::start() {
  now_ = checkpoint_ = 0;
  committed_ = committed_listeners_ = 0;
  move_count_ = 0;
  fault_.reset();
  network_state_.actor = NetworkState::no_actor;
  agenda_.clear();
  for (PartySet* set : {&due_committed_, &due_, &stale_committed_, &stale_, &stale_rate_groups_,
                        &stale_flows_, &blocked_}) {
    set->clear();
  }
  std::ranges::copy(tables_.image, memory_ + tables_.first_variable);
  caller_.task_frame()[TaskFrame::work] = 0;
  for (std::uint32_t rate_group = 0; rate_group < tables_.rate_groups.size(); ++rate_group) {
    if (Curve* curve = scanner_.curve_of(rate_group)) {
      curve->reset();
    }
    invalidate({processes_ + rate_group});
  }
  for (const TaskId task : tables_.initialisers) {
    scanner_.run(task, 0);
  }
  network_state_.read_locations();
  for (std::uint32_t process = 0; process < processes_; ++process) {
    count_committed(network_state_.location_of(process), 1);
    invalidate({process, Waiter::anywhere, true});
  }
  refresh();
}

void Race::invalidate(const Waiter& waiter) {
  const std::uint32_t party = waiter.party;
  if (party >= processes_) {
    (tables_.rate_groups[party - processes_].is_flow ? stale_flows_ : stale_rate_groups_)
        .insert(party);
  } else if (waiter.location == Waiter::anywhere ||
             waiter.location == network_state_.locations[party]->number) {
    (network_state_.is_committed(party) ? stale_committed_ : stale_).insert(party);
    if (waiter.is_invariant) {
      unchecked_.insert(party);
    }
  }
}

void Race::touch(Cell first, Cell count) {
  for (Cell cell = first; cell < first + count; ++cell) {
    tables_.waiters.for_each(cell, [&](const Waiter& waiter) { invalidate(waiter); });
  }
}

void Race::count_committed(const LocationRow& location, int change) {
  if (location.kind == Location::Kind::committed) {
    committed_ += change;
    committed_listeners_ += location.has_receiving_edge ? change : 0;
  }
}

void Race::enter(std::uint32_t process, std::uint32_t location) {
  const bool was_committed = network_state_.is_committed(process);
  (was_committed ? due_committed_ : due_).erase(process);
  if (network_state_.locations[process]->number != location) {
    (was_committed ? stale_committed_ : stale_).erase(process);
    count_committed(network_state_.location_of(process), -1);
    network_state_.locations[process] = &tables_.locations[location];
    count_committed(network_state_.location_of(process), 1);
    const ProcessRow& row = tables_.processes[process];
    memory_[row.location_cell] = location - row.first_location;
    if (row.is_awaited) {
      touch(row.location_cell, 1);
    }
  }
  (network_state_.is_committed(process) ? stale_committed_ : stale_).insert(process);
}

inline void Race::replan(std::uint32_t process) {
  network_state_.actor = process;
  PlannedEvent& planned_event = planned_events_[process] = planner_.plan(process, now_);
  if (planned_event.kind == PlannedEvent::Kind::broken_invariant) {
    require_invariant(process);
    planned_event = planner_.plan_without_delay(process, now_);
  }
  enter_plan(process);
}

void Race::update_rates(std::uint32_t party) {
  const RateGroup& rate_group = tables_.rate_groups[party - processes_];
  for (const Cell clock : rate_group.clocks) {
    memory_[clock + clock_cell::wanted_rate] = to_word(1);
  }
  scanner_.run(rate_group.task, now_);
  for (const Cell first : rate_group.clocks) {
    Word* const clock = memory_ + first;
    if (clock[clock_cell::wanted_rate] == clock[clock_cell::rate]) {
      continue;
    }
    if (!std::isfinite(as_real(clock[clock_cell::wanted_rate]))) {
      fail(rate_group.span, "the rate of this clock is not a finite number");
    }
    const double gained =
        as_real(clock[clock_cell::rate]) * (now_ - as_real(clock[clock_cell::since]));
    if (gained != 0) {
      clock[clock_cell::error] = to_word(
          error_after(as_real(clock[clock_cell::error]), as_real(clock[clock_cell::rate]), now_));
    }
    clock[clock_cell::value] = to_word(as_real(clock[clock_cell::value]) + gained);
    clock[clock_cell::since] = to_word(now_);
    clock[clock_cell::rate] = clock[clock_cell::wanted_rate];
    touch(first, 1);
  }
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

void Race::refresh() {
  while (!unchecked_.empty() && is_among_committed()) {
    require_invariant(unchecked_.pop());
  }
  while (!stale_committed_.empty() && is_among_committed()) {
    replan(stale_committed_.pop());
  }
  network_state_.actor = NetworkState::no_actor;
  if (is_among_committed()) {
    return;
  }
  while (!stale_rate_groups_.empty()) {
    update_rates(stale_rate_groups_.pop());
  }
  while (!stale_flows_.empty()) {
    const std::uint32_t party = stale_flows_.members().back();
    scanner_.curve_of(party - processes_)->restart(now_);
    extend_flow(party);
    for (const Cell clock : tables_.rate_groups[party - processes_].clocks) {
      touch(clock, 1);
    }
    stale_flows_.erase(party);
  }
  while (!stale_committed_.empty()) {
    replan(stale_committed_.pop());
  }
  while (!stale_.empty()) {
    replan(stale_.pop());
  }
  unchecked_.clear();
  network_state_.actor = NetworkState::no_actor;
}

double Race::next_time() const {
  if (!due_committed_.empty() || (!due_.empty() && !is_among_committed())) {
    return now_;
  }
  if (committed_ > 0) {
    return just_after(now_);
  }
  return agenda_.empty() ? infinity : agenda_.first().time;
}

void Race::let_time_pass() {
  if (planned_events_[agenda_.first().party].is_fault()) {
    fail_with_event_of(agenda_.first().party);
  }
  now_ = agenda_.first().time;
  const double tie = now_ + slack_at(now_) / 2;
  while (!agenda_.empty() && agenda_.first().time <= tie &&
         !planned_events_[agenda_.first().party].is_fault()) {
    const auto [time, party] = agenda_.first();
    if (party >= processes_) {
      if (time > now_) {
        break;
      }
      extend_flow(party);
      continue;
    }
    agenda_.erase(party);
    (planned_events_[party].kind == PlannedEvent::Kind::fire ? due_ : stale_).insert(party);
  }
  if (!stale_.empty()) {
    refresh();
  }
}

void Race::step() {
  ++caller_.task_frame()[TaskFrame::work];
  if (committed_ == 0 && due_.empty()) {
    let_time_pass();
  }
  if (tables_.has_priorities || committed_listeners_ > 0) {
    fire_by_rank();
  } else if (committed_ == 0) {
    fire_any(due_);
  } else if (due_committed_.empty()) {
    fail_in_committed_state();
  } else {
    fire_any(due_committed_);
  }
  refresh();
}

}  // namespace sosie::engine
