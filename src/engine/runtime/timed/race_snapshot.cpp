// Copies of a race, and its delays after a copy. The agenda holds times that are already drawn, and
// copies that shared them would not be independent. What is left of a uniform or an exponential
// delay after some moment is distributed like one that is drawn at that moment. So under another
// key every process plans again, from the time up to which the run is known to have stood still.

#include <algorithm>

#include "engine/runtime/timed/race.hpp"

namespace sosie::engine {

void Race::transfer(Archive& archive) {
  archive.values(now_, next_time_, checkpoint_, until_checkpoint_, committed_,
                 committed_listeners_);
  // A later fault may name the last transition.
  archive.values(move_count_);
  if (move_count_ > 0) {
    archive.values(moves_.front().process, moves_.front().offer);
  }
  agenda_.transfer(archive);
  archive.list(planned_events_);
  const auto transfer_set = [&](PartySet& set) { set.transfer(archive); };
  std::ranges::for_each(due_, transfer_set);
  std::ranges::for_each(stale_, transfer_set);
  transfer_set(unchecked_);
  transfer_set(blocked_);
  for (std::size_t rate_group = 0; rate_group < tables_.rate_groups.size(); ++rate_group) {
    if (Curve* curve = scanner_.curve_of(rate_group)) {
      curve->transfer(archive);
    }
  }
  if (archive.is_restoring()) {
    fault_.reset();
    network_state_.actor = NetworkState::no_actor;
    network_state_.read_locations();
  }
}

void Race::redraw(double time) {
  now_ = std::max(now_, time);
  agenda_.put_back_earliest();
  for (std::uint32_t process = 0; process < processes_; ++process) {
    PlannedEvent& planned_event = planned_events_[process];
    // A computed rate may read a clock, so a copy must not read it at a time when the run would
    // not. It keeps a rate that has been read, and waits for a review at which one will be.
    const bool has_read_rate = planned_event.rate != PlannedEvent::not_kept;
    const bool will_read_rate = planned_event.kind == PlannedEvent::Kind::review &&
                                network_state_.location_of(process).exit_rate_task != no_task;
    if (is_among_committed() || !(has_read_rate || will_read_rate)) {
      invalidate(process);
    } else if (has_read_rate) {
      network_state_.actor = process;
      planned_event = planner_.redraw(process, planned_event, now_);
      enter_plan(process);
    }
  }
  prepare_step();
}

double Race::clock_at(Cell clock, double time) const {
  if (const Curve* curve = scanner_.curve_of_clock(clock)) {
    if (const std::optional<double> value = curve->value_at(clock, time)) {
      return *value;
    }
  }
  const Word* const cells = memory_ + clock;
  return as_real(cells[clock_cell::value]) +
         as_real(cells[clock_cell::rate]) * (time - as_real(cells[clock_cell::since]));
}

}  // namespace sosie::engine
