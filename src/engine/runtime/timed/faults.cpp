// The faults that a race itself finds: time-locks, missing or wrong rates, broken invariants, and
// Zeno behaviour.

#include <fmt/format.h>

#include "engine/runtime/timed/race.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::engine {

void Race::fail(const Span& span, std::string cause) {
  fault_ = FaultSite{span, std::move(cause)};
  throw Halt{Status::faulted};
}

void Race::fail_with_event_of(std::uint32_t party) {
  const PlannedEvent planned_event = planned_events_[party];
  now_ = std::max(now_, planned_event.time);
  if (party >= processes_) {
    Curve& curve = *scanner_.curve_of(party - processes_);
    const Span& span = tables_.rate_groups[party - processes_].span;
    if (curve.is_stuck()) {
      fail(span,
           "Zeno behaviour: this differential equation lets no time pass, as when its rate "
           "switches back and forth at one level");
    }
    curve.repeat_fault();
    fail(span, "the solution of this differential equation is no longer a finite number");
  }
  network_state_.actor = party;
  const LocationRow& row = network_state_.location_of(party);
  const Location& location = *row.source;
  if (planned_event.kind == PlannedEvent::Kind::no_rate) {
    fail(location.span,
         fmt::format("an edge can leave `{}`, but nothing says when: the location has neither "
                     "a bound in its invariant nor an exponential rate",
                     location.name));
  }
  if (planned_event.kind == PlannedEvent::Kind::wrong_rate) {
    fail(location.exit_rate.value().span, "this exponential rate is negative, or no number");
  }
  if (planned_event.kind == PlannedEvent::Kind::endless_search) {
    fail(location.invariant.span,
         "the delay is uniform up to the end of this invariant, but that lies too far along a "
         "curve to be found");
  }
  if (location.kind != Location::Kind::ordinary) {
    fail(location.span,
         fmt::format("time-lock: `{}` is {}, and no edge can leave it", location.name,
                     location.kind == Location::Kind::urgent ? "urgent" : "committed"));
  }
  const bool holds = scanner_.run(row.invariant.task, now_) != 0;
  fail(location.invariant.span,
       fmt::format("time-lock: the invariant of `{}` {}, and no edge can leave it", location.name,
                   holds ? "lets no more time pass" : "does not hold"));
}

void Race::fail_with_rate(const Span& span) {
  fail(span, "the rate of this clock is not a finite number");
}

void Race::fail_in_committed_state() {
  std::uint32_t process = 0;
  while (!network_state_.is_committed(process)) {
    ++process;
  }
  fail_with_event_of(process);
}

// In UPPAAL's semantics a state that breaks an invariant does not exist, and its simulator halts on
// one. A clock that has only just passed its bound is rounding: the tolerance of a comparison
// depends on the clock's rate, which a transition may change.
void Race::require_invariant(std::uint32_t process) {
  constexpr double slacks_of_rounding = 1024;
  const LocationRow& row = network_state_.location_of(process);
  network_state_.actor = process;
  if (row.invariant.task == no_task || scanner_.run(row.invariant.task, now_) != 0) {
    return;
  }
  caller_.task_frame()[TaskFrame::slack] = to_word(slacks_of_rounding * slack_at(now_));
  caller_.call(tables_.tasks[row.invariant.task]);
  caller_.set_time(now_);
  if (caller_.task_frame()[TaskFrame::answer] != 0) {
    return;
  }
  std::string when = "at the start";
  if (move_count_ > 0) {
    const Move& sender = moves_.front();
    when = fmt::format("after `{}` has taken the edge on line {}",
                       tables_.processes[sender.process].source->name,
                       position_of(tables_.edges[edge_of(sender.offer)].source->span).line);
  }
  fail(row.source->invariant.span,
       fmt::format("the invariant of `{}` does not hold {}, and there is no such state",
                   row.source->name, when));
}

void Race::require_progress() {
  constexpr double least_share = 1e-6;
  if (now_ - checkpoint_ <= least_share * now_) {
    network_state_.actor = moves_.front().process;
    fail(tables_.edges[edge_of(moves_.front().offer)].source->span,
         fmt::format("Zeno behaviour: time has all but stood still for {} transitions, of "
                     "which this edge was the last",
                     with_commas(limits::zeno_transitions)));
  }
  checkpoint_ = now_;
  until_checkpoint_ = limits::zeno_transitions;
}

}  // namespace sosie::engine
