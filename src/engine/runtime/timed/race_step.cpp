// One step of a race. A tie among due processes is broken uniformly, the winner takes one of its
// enabled edges, and the receivers join. The updates run, the sender's first. Then all parties
// whose plans have become stale plan again.
//
// A step takes some tens of nanoseconds, so calls would be much of it. All that is usual is
// therefore inlined into `step`, and all that is rare is in other files.

#include <cmath>
#include <utility>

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
  tables_.waiters.for_each(cell, [&](const WaitIndex::Entry& entry) __attribute__((always_inline)) {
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

[[gnu::always_inline]] inline void Race::replan(std::uint32_t process, const PlanRow& row,
                                                PartySet& due_ones) {
  network_state_.actor = process;
  PlannedEvent::Kind kind = PlannedEvent::Kind::fire;
  Word time = to_word(now_);
  Offer only_offer = row.only_offer;
  if (row.task.id != no_task) {
    const Word answer = run_now(row.task);
    if (row.method == PlanRow::Method::closed_form) {
      kind = static_cast<PlannedEvent::Kind>(answer);
      time = task_frame_[TaskFrame::planned_time];
      only_offer = task_frame_[TaskFrame::planned_offer];
    } else if (answer == 0) [[unlikely]] {
      kind = PlannedEvent::Kind::time_lock;
    } else {
      only_offer = answer == 1 ? task_frame_[tables_.offset_of(TaskFrameList::offers)] : no_offer;
    }
  } else if (row.method == PlanRow::Method::never) {
    planned_events_[process].set(PlannedEvent::Kind::review, infinity, no_offer);
    due_ones.erase(process);
    agenda_.erase(process);
    return;
  } else if (row.method == PlanRow::Method::scanned) {
    plan_by_scanning(process);
    return;
  }
  planned_events_[process].set(kind, as_real(time), only_offer);
  if (kind != PlannedEvent::Kind::fire) [[unlikely]] {
    enter_checked_plan(process);
  } else if (time > to_word(now_)) {
    due_ones.erase(process);
    agenda_.set(process, as_real(time));
  } else {
    agenda_.erase(process);
    due_ones.insert(process);
  }
}

[[gnu::always_inline]] inline void Race::replan_from(std::uint32_t process, const PlanRow& row,
                                                     PartyClass party_class) {
  PartySet& others = stale(party_class);
  for (const PlanRow* plan = &row;;) {
    replan(process, *plan, due(party_class));
    if (others.empty()) {
      return;
    }
    process = others.pop();
    plan = &plans_[network_state_.positions[process].location];
  }
}

void Race::replan_stale(PartyClass party_class) {
  if (PartySet& processes = stale(party_class); !processes.empty()) {
    const std::uint32_t process = processes.pop();
    replan_from(process, plans_[network_state_.positions[process].location], party_class);
  }
}

[[gnu::noinline]] void Race::update_rates(std::uint32_t party) {
  const RateGroup& rate_group = tables_.rate_groups[party - processes_];
  Word* const memory = memory_;
  // A steady rate reads no clock, and so needs no flow.
  caller_.call_routine(rate_group.task.routine, rate_group.task.argument);
  const double now = now_;
  for (const Cell& first : rate_group.clocks) {
    Word* const clock = memory + first;
    // The task leaves this default where no rule applies.
    const Word wanted = std::exchange(clock[clock_cell::wanted_rate], to_word(1));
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

[[gnu::always_inline]] inline void Race::update_stale_rates() {
  network_state_.actor = NetworkState::no_actor;
  for (PartySet& groups = stale(PartyClass::steady_rates); !groups.empty();) {
    update_rates(groups.pop());
  }
  if (!stale(PartyClass::flow).empty()) {
    restart_flows();
  }
}

[[gnu::always_inline]] inline void Race::check_invariants() {
  while (!unchecked_.empty()) {
    require_invariant(unchecked_.pop());
  }
}

void Race::refresh() {
  caller_.set_time(now_);
  if (is_among_committed()) {
    check_invariants();
    replan_stale(PartyClass::committed);
  } else {
    update_stale_rates();
    replan_stale(PartyClass::committed);
    replan_stale(PartyClass::uncommitted);
    unchecked_.clear();
  }
  network_state_.actor = NetworkState::no_actor;
}

[[gnu::always_inline]] inline void Race::list_as_stale(const Move& move) {
  if (move.effect->class_of_target == PartyClass::committed) {
    stale(PartyClass::committed).insert(move.process);
  } else {
    stale(PartyClass::uncommitted).insert(move.process);
  }
  if (move.effect->may_break_invariant) {
    unchecked_.insert(move.process);
  }
}

// The last process to move is the first to plan, so it need not pass through a list.
[[gnu::always_inline]] inline void Race::refresh_after(const Move& last) {
  const EdgeEffect& effect = *last.effect;
  if (committed_ == 0) {
    update_stale_rates();
    stale(PartyClass::uncommitted).erase(last.process);
    replan_from(last.process, effect.plan_of_target, PartyClass::uncommitted);
    unchecked_.clear();
  } else if (!is_among_committed()) {
    list_as_stale(last);
    refresh();
  } else if (effect.class_of_target == PartyClass::committed && !effect.may_break_invariant) {
    check_invariants();
    stale(PartyClass::committed).erase(last.process);
    replan_from(last.process, effect.plan_of_target, PartyClass::committed);
  } else {
    list_as_stale(last);
    check_invariants();
    replan_stale(PartyClass::committed);
  }
  network_state_.actor = NetworkState::no_actor;
}

[[gnu::always_inline]] inline void Race::find_next_time() {
  const bool has_due = !due(PartyClass::uncommitted).empty();
  if (committed_ == 0) {
    next_time_ = has_due ? to_word(now_) : agenda_.take_earliest();
  } else {
    const bool can_move = !due(PartyClass::committed).empty() || (has_due && !is_among_committed());
    next_time_ = to_word(can_move ? now_ : just_after(now_));
  }
}

void Race::prepare_step() {
  refresh();
  find_next_time();
}

[[gnu::always_inline]] inline void Race::take_edge(const Move& move) {
  const EdgeEffect& effect = *move.effect;
  if (effect.update.id != no_task) {
    network_state_.actor = move.process;
    task_frame_[TaskFrame::selection] = move.offer & (selections_in_an_offer - 1);
    run_now(effect.update);
  }
  NetworkState::Position& position = network_state_.positions[move.process];
  if (position.location == effect.target) {
    return;
  }
  if (effect.committed_gain > 0) {
    stale(PartyClass::uncommitted).erase(move.process);
  } else if (effect.committed_gain < 0) {
    stale(PartyClass::committed).erase(move.process);
  }
  position.location = effect.target;
  position.party_class = effect.class_of_target;
  committed_ += effect.committed_gain;
  committed_listeners_ += effect.committed_listener_gain;
  memory_[effect.location_cell] = effect.target_in_process;
  if (effect.is_awaited) {
    wake_waiters(effect.location_cell);
  }
}

[[gnu::always_inline]] inline Race::Move Race::move_by(std::uint32_t process, Offer offer) {
  const EdgeRow& edge = edges_[edge_of(offer)];
  return {process, offer, edge.is_plain ? &edge.effect : &draw_ending(process, offer).effect};
}

[[gnu::always_inline]] inline void Race::add_receivers(const Move& sender, const EdgeRow& edge,
                                                       const SentChannel& sent) {
  Cell channel = sent.cell;
  if (sent.task.id != no_task) {
    task_frame_[TaskFrame::selection] = sender.offer & (selections_in_an_offer - 1);
    channel = run_now(sent.task);
  } else if (channel == 0) {
    return;
  }
  const bool needs_committed =
      edge.is_binary && committed_ > 0 && !network_state_.is_committed(sender.process);
  Move* const moves = moves_.data();
  std::size_t count = 1;
  network_state_.for_each_receiver_by(
      [&](const DirectTask& task) { return run_now(task); }, channel, sender.process,
      [&](std::uint32_t receiver, Offers offers) {
        if (!needs_committed || network_state_.is_committed(receiver)) {
          moves[count].process = receiver;
          moves[count++].offer = offers.size() == 1 ? offers.front() : any_of(receiver, offers);
        }
      });
  move_count_ = count;
  if (edge.is_binary && count > 2) {
    choose_receiver();
  }
  for (std::size_t at = 1; at < move_count_; ++at) {
    moves[at].effect = move_by(moves[at].process, moves[at].offer).effect;
  }
}

// All guards and weights are read before the first update.
[[gnu::always_inline]] inline Race::Move Race::take_edges_together(std::uint32_t process,
                                                                   Offer offer) {
  network_state_.actor = process;
  const EdgeRow& edge = edges_[edge_of(offer)];
  Move move{process, offer, &edge.effect};
  const SentChannel* sent = &edge.channel;
  if (!edge.is_plain) [[unlikely]] {
    const EdgeBranchRow& ending = draw_ending(process, offer);
    move.effect = &ending.effect;
    sent = edge.channel.exists() ? sent : &ending.channel;
  }
  add_receivers(move, edge, *sent);
  if (tables_.before_update != no_task) [[unlikely]] {
    run_hook(tables_.before_update);
  }
  for (std::size_t next = 1;; ++next) {
    take_edge(move);
    if (next == move_count_) {
      break;
    }
    list_as_stale(move);
    move = {moves_[next].process, moves_[next].offer, moves_[next].effect};
    if (committed_listeners_ > 0) [[unlikely]] {
      due(PartyClass::committed).erase(move.process);
    }
    due(PartyClass::uncommitted).erase(move.process);
  }
  if (tables_.after_update != no_task) [[unlikely]] {
    run_hook(tables_.after_update);
  }
  return move;
}

[[gnu::always_inline]] inline Race::Move Race::make_transition(std::uint32_t process, Offer offer) {
  move_count_ = 1;
  moves_.front().process = process;
  moves_.front().offer = offer;
  const EdgeRow& edge = edges_[edge_of(offer)];
  Move last{process, offer, &edge.effect};
  if (edge.is_solitary) {
    take_edge(last);
  } else {
    last = take_edges_together(process, offer);
  }
  if (!is_usual_) [[unlikely]] {
    invalidate_clock_dependent_rates();
  }
  ++memory_[cells::steps];
  if (--until_checkpoint_ == 0) [[unlikely]] {
    require_progress();
  }
  return last;
}

void Race::fire(std::uint32_t process, Offer offer) {
  due(network_state_.positions[process].party_class).erase(process);
  list_as_stale(make_transition(process, offer));
}

[[gnu::always_inline]] inline std::uint32_t Race::choose_process() {
  const std::span<const Agenda::Entry> earliest = agenda_.earliest();
  if (earliest.size() == 1 && is_usual_ &&
      planned_events_[earliest.front().party].kind == PlannedEvent::Kind::fire) {
    now_ = next_time();
    caller_.set_time_bits(next_time_);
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
  PartySet& due_ones = committed_ == 0 ? due(PartyClass::uncommitted) : due(PartyClass::committed);
  const std::span members = due_ones.members();
  if (members.size() == 1) {
    return due_ones.pop();
  }
  if (members.empty()) {
    if (committed_ > 0) {
      fail_in_committed_state();
    }
    return NetworkState::no_actor;
  }
  const std::uint32_t process =
      members[random::position(as_stream(memory_[tables_.tie_stream]), members.size())];
  due_ones.erase(process);
  return process;
}

// The rows and cells of a large network do not fit the fastest cache. So a step asks for the edge
// that is likely to be taken next, and later, when that has arrived, for the cells that it names.
[[gnu::always_inline]] inline const EdgeRow* Race::prefetch_next_edge() const {
  const std::uint32_t party = agenda_.likely_next();
  const Offer offer = planned_events_[party].only_offer;
  const EdgeRow* const edge = edges_ + (offer == no_offer ? 0 : edge_of(offer));
  __builtin_prefetch(edge);
  agenda_.prefetch(party);
  return edge;
}

[[gnu::always_inline]] inline void Race::prefetch_cells_of(const EdgeEffect& effect) const {
  __builtin_prefetch(memory_ + effect.update.argument);
  __builtin_prefetch(memory_ + effect.plan_of_target.task.argument);
  __builtin_prefetch(memory_ + effect.location_cell);
}

void Race::step() {
  constexpr std::uint32_t many_processes = 128;
  ++task_frame_[TaskFrame::work];
  const EdgeRow* const next_edge = processes_ >= many_processes ? prefetch_next_edge() : nullptr;
  const std::uint32_t process = choose_process();
  Offer offer = process == NetworkState::no_actor ? no_offer : planned_events_[process].only_offer;
  if (offer == no_offer && process != NetworkState::no_actor) {
    offer = choose_offer(process);
  }
  if (offer == no_offer) [[unlikely]] {
    // A drawn time may lie in a gap between the guards, and the process then draws again.
    if (process != NetworkState::no_actor) {
      invalidate(process);
    }
    prepare_step();
    return;
  }
  const Move last = make_transition(process, offer);
  if (next_edge != nullptr) {
    prefetch_cells_of(next_edge->effect);
  }
  refresh_after(last);
  find_next_time();
}

}  // namespace sosie::engine
