// One step of a race. A tie among due processes is broken uniformly, the winner takes one of its
// enabled edges, and the receivers join. The updates run, the sender's first. Then all parties
// whose plans have become stale plan again.
//
// A step takes some tens of nanoseconds, so calls would be much of it. All that is usual is
// therefore inlined into `step`, and all that is rare is in other files.

#include <cmath>

#include "engine/program/layout.hpp"
#include "engine/runtime/timed/race.hpp"
#include "support/limits.hpp"

namespace sosie::engine {

[[gnu::always_inline]] inline Word Race::run_now(const DirectTask& task) {
  if (task.routine == DirectTask::no_routine) [[unlikely]] {
    return run_with_flows(task.id);
  }
  caller_.call_routine(task.routine, task.argument);
  return task_frame_[TaskFrame::answer];
}

[[gnu::always_inline]] inline void Race::wake_waiters(Cell cell) {
  tables_.waiters.for_each(cell, [&](const WaitIndex::Entry& entry) {
    const NetworkState::Position position = network_state_.positions[entry.party];
    const std::uint64_t bit = entry.bit_of(position.location);
    if ((entry.locations & bit) != 0) {
      stale(position.party_class).insert(entry.party);
      if ((entry.invariants & bit) != 0) {
        unchecked_.insert(entry.party);
      }
    }
  });
}

void Race::touch(Cell first, Cell count) {
  for (Cell cell = first; cell < first + count; ++cell) {
    wake_waiters(cell);
  }
}

[[gnu::always_inline]] inline void Race::replan(std::uint32_t process) {
  using Method = PlanRow::Method;
  network_state_.actor = process;
  const PlanRow& row = plans_[network_state_.positions[process].location];
  PlannedEvent& event = planned_events_[process];
  if (row.method == Method::closed_form) {
    const auto kind = static_cast<PlannedEvent::Kind>(run_now(row.task));
    event.set(kind, as_real(task_frame_[TaskFrame::planned_time]),
              task_frame_[TaskFrame::planned_offer]);
  } else if (row.method == Method::never) {
    event.set(PlannedEvent::Kind::review, infinity, no_offer);
    due(PartyClass::uncommitted).erase(process);
    agenda_.erase(process);
    return;
  } else if (row.method == Method::at_once) {
    event.set(PlannedEvent::Kind::fire, now_, row.only_offer);
  } else if (row.method == Method::listed) {
    const Word count = run_now(row.task);
    event.set(count == 0 ? PlannedEvent::Kind::time_lock : PlannedEvent::Kind::fire, now_,
              count == 1 ? task_frame_[tables_.offset_of(TaskFrameList::offers)] : no_offer);
  } else {
    plan_by_scanning(process);
  }
  if (event.kind == PlannedEvent::Kind::broken_invariant) [[unlikely]] {
    plan_past_invariant(process);
  }
  enter_plan(process);
}

[[gnu::always_inline]] inline void Race::update_rates(std::uint32_t party) {
  const RateGroup& rate_group = tables_.rate_groups[party - processes_];
  Word* const memory = memory_;
  for (const Cell clock : rate_group.clocks) {
    memory[clock + clock_cell::wanted_rate] = to_word(1);
  }
  // A steady rate reads no clock, and so needs no flow.
  caller_.call(tables_.tasks[rate_group.task]);
  const double now = now_;
  for (const Cell& first : rate_group.clocks) {
    Word* const clock = memory + first;
    const Word wanted = clock[clock_cell::wanted_rate];
    if (wanted == clock[clock_cell::rate]) {
      continue;
    }
    if (!std::isfinite(as_real(wanted))) [[unlikely]] {
      fail_with_rate(rate_group.spans[static_cast<std::size_t>(&first - rate_group.clocks.data())]);
    }
    const double rate = as_real(clock[clock_cell::rate]);
    const double gained = rate * (now - as_real(clock[clock_cell::since]));
    if (gained != 0) {
      clock[clock_cell::error] = to_word(error_after(as_real(clock[clock_cell::error]), rate, now));
    }
    clock[clock_cell::value] = to_word(as_real(clock[clock_cell::value]) + gained);
    clock[clock_cell::since] = to_word(now);
    clock[clock_cell::rate] = wanted;
    wake_waiters(first);
  }
}

[[gnu::always_inline]] inline void Race::replan_stale() {
  const bool only_committed = is_among_committed();
  if (only_committed) {
    while (!unchecked_.empty()) {
      require_invariant(unchecked_.pop());
    }
  } else {
    network_state_.actor = NetworkState::no_actor;
    for (PartySet& groups = stale(PartyClass::steady_rates); !groups.empty();) {
      update_rates(groups.pop());
    }
    if (!stale(PartyClass::flow).empty()) [[unlikely]] {
      restart_flows();
    }
  }
  for (PartySet& processes = stale(PartyClass::committed); !processes.empty();) {
    replan(processes.pop());
  }
  if (!only_committed) {
    for (PartySet& processes = stale(PartyClass::uncommitted); !processes.empty();) {
      replan(processes.pop());
    }
    unchecked_.clear();
  }
  network_state_.actor = NetworkState::no_actor;
}

void Race::refresh() {
  caller_.set_time(now_);
  replan_stale();
}

[[gnu::always_inline]] inline void Race::find_next_time() {
  const bool has_due = !due(PartyClass::uncommitted).empty();
  if (committed_ == 0) {
    next_time_ = has_due ? now_ : agenda_.take_earliest();
  } else {
    const bool can_move = !due(PartyClass::committed).empty() || (has_due && !is_among_committed());
    next_time_ = can_move ? now_ : just_after(now_);
  }
}

void Race::prepare_step() {
  refresh();
  find_next_time();
}

[[gnu::always_inline]] inline void Race::take_edge(std::uint32_t process, Offer offer,
                                                   const EdgeEffect& effect) {
  if (effect.update.id != no_task) {
    network_state_.actor = process;
    task_frame_[TaskFrame::selection] = offer & (selections_in_an_offer - 1);
    run_now(effect.update);
  }
  NetworkState::Position& position = network_state_.positions[process];
  due(position.party_class).erase(process);
  if (position.location != effect.target) {
    stale(position.party_class).erase(process);
    position.location = effect.target;
    position.party_class = effect.class_of_target;
    committed_ += effect.committed_gain;
    committed_listeners_ += effect.committed_listener_gain;
    memory_[effect.location_cell] = effect.target_in_process;
    if (effect.is_awaited) {
      wake_waiters(effect.location_cell);
    }
  }
  stale(effect.class_of_target).insert(process);
  if (effect.may_break_invariant) {
    unchecked_.insert(process);
  }
}

[[gnu::always_inline]] inline void Race::add_receivers(const Move& sender) {
  const EdgeRow& edge = edges_[edge_of(sender.offer)];
  const SentChannel& sent = edge.channel.exists() ? edge.channel : sender.ending->channel;
  if (!sent.exists()) {
    return;
  }
  const bool needs_committed =
      edge.is_binary && committed_ > 0 && !network_state_.is_committed(sender.process);
  network_state_.for_each_receiver(
      network_state_.channel_of(sent, sender.offer, now_), sender.process, now_,
      [&](std::uint32_t receiver, Offers offers) {
        if (!needs_committed || network_state_.is_committed(receiver)) {
          Move& move = moves_[move_count_++];
          move.process = receiver;
          move.offer = offers.size() == 1 ? offers.front() : any_of(receiver, offers);
        }
      });
  if (edge.is_binary && move_count_ > 2) {
    choose_receiver();
  }
  for (Move& move : std::span(moves_).subspan(1, move_count_ - 1)) {
    choose_ending(move);
  }
}

// All guards and weights are read before the first update.
[[gnu::always_inline]] inline void Race::take_edges_together() {
  network_state_.actor = moves_.front().process;
  choose_ending(moves_.front());
  add_receivers(moves_.front());
  if (tables_.before_update != no_task) {
    run_hook(tables_.before_update);
  }
  for (const Move& move : std::span(moves_).first(move_count_)) {
    take_edge(move.process, move.offer, move.ending->effect);
  }
  if (tables_.after_update != no_task) {
    run_hook(tables_.after_update);
  }
}

[[gnu::always_inline]] inline void Race::make_transition(std::uint32_t process, Offer offer) {
  move_count_ = 1;
  moves_.front().process = process;
  moves_.front().offer = offer;
  if (const EdgeRow& edge = edges_[edge_of(offer)]; edge.is_solitary) {
    take_edge(process, offer, edge.effect);
  } else {
    take_edges_together();
  }
  for (const Waiter& waiter : tables_.clock_dependent_rates) {
    if (network_state_.positions[waiter.party].location == waiter.location) {
      invalidate(waiter.party);
    }
  }
  ++memory_[cells::steps];
  if (--until_checkpoint_ == 0) [[unlikely]] {
    require_progress();
  }
}

void Race::fire(std::uint32_t process, Offer offer) {
  make_transition(process, offer);
}

[[gnu::always_inline]] inline std::uint32_t Race::choose_process() {
  const std::span<const Agenda::Entry> earliest = agenda_.earliest();
  if (earliest.size() == 1 && !tables_.has_priorities &&
      planned_events_[earliest.front().party].kind == PlannedEvent::Kind::fire) {
    now_ = next_time_;
    caller_.set_time(now_);
    return agenda_.hand_over_earliest().front().party;
  }
  if (earliest.empty()) {
    caller_.set_time(now_);
  } else {
    let_time_pass();
  }
  if (tables_.has_priorities || committed_listeners_ > 0) {
    fire_by_rank();
    return NetworkState::no_actor;
  }
  const std::span members =
      due(committed_ == 0 ? PartyClass::uncommitted : PartyClass::committed).members();
  if (members.empty()) [[unlikely]] {
    if (committed_ > 0) {
      fail_in_committed_state();
    }
    return NetworkState::no_actor;
  }
  return members[any_of_count(as_stream(memory_[tables_.tie_stream]), members.size())];
}

void Race::step() {
  ++task_frame_[TaskFrame::work];
  if (const std::uint32_t process = choose_process(); process != NetworkState::no_actor) {
    Offer offer = planned_events_[process].only_offer;
    if (offer == no_offer) {
      offer = choose_offer(process);
    }
    if (offer != no_offer) {
      make_transition(process, offer);
    } else {
      // Its drawn time lies in a gap between its guards, so it draws again.
      invalidate(process);
    }
  }
  replan_stale();
  find_next_time();
}

}  // namespace sosie::engine
