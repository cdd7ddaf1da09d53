// The delays of the stochastic semantics of timed automata. A process finds the first moment at
// which one of its edges is enabled. From there its delay is uniform if its invariant ends, and
// exponential otherwise. Guards and invariants are not solved but evaluated: each answer comes with
// the next moment at which it may change. That serves any mix of `and`, `or`, quantifiers and
// functions.
//
// A delay may be drawn anew at any time without changing a distribution, since what is left of a
// uniform or an exponential one is again such. So a process that waits on a curve looks only a
// little ahead, and then plans again.

#include "engine/runtime/timed/planner.hpp"

#include <cmath>

namespace sosie::engine {
namespace {

using Kind = PlannedEvent::Kind;

/// These bound the samples of a curve: in one look ahead, in the search for an end that may not
/// exist, and in the search for one that does.
constexpr int few_samples = 8;
constexpr int many_samples = 100'000;
constexpr int most_samples_to_an_end = 4'000'000;

Word digest_of(Offers offers) {
  std::uint64_t digest = 0;
  for (Offer offer : offers) {
    digest = random::derive(digest, static_cast<std::uint64_t>(offer));
  }
  return static_cast<Word>(digest);
}

/// Puts a review in the place of an event beyond `known_until`. The rate stays, for `redraw`.
PlannedEvent no_later_than(double known_until, const PlannedEvent& drawn) {
  return drawn.time > known_until
             ? PlannedEvent{Kind::review, known_until, no_offer, drawn.rate, drawn.start}
             : drawn;
}

}  // namespace

inline Planner::End Planner::end_of_invariant(const LocationRow& location, double now,
                                              double reach) const {
  const Scan& scan = location.invariant;
  if (scan.task == no_task) {
    return {};
  }
  bool holds = true;
  const auto ask = [&](double time) {
    holds = scanner_.run(scan.task, time) != 0;
    return holds ? Word{1} : Word{0};
  };
  Sample sample = scanner_.look(now, ask);
  if (!holds || location.is_convex) {
    return {.time = holds ? std::max(now, sample.stable_until) : now, .has_passed = !holds};
  }
  const double limit = scan.is_curved ? reach : infinity;
  for (int count = 0; sample.time < limit; ++count) {
    const bool is_bounded = sample.next < infinity;
    if (count >= (is_bounded ? most_samples_to_an_end : many_samples)) {
      return {infinity, sample.time, is_bounded};
    }
    const TurningPoint turn = scanner_.next_turn(scan, sample, limit, ask);
    if (turn.time == infinity) {
      break;
    }
    const double end = std::max(sample.time, turn.stable_until);
    sample = scanner_.look(turn.time, ask);
    if (!holds) {
      return {end};
    }
  }
  return {};
}

inline void Planner::sample_process(std::uint32_t process, double time, ProcessSample& seen) {
  const LocationRow& location = network_state_.location_of(process);
  Offers offers;
  seen.sample = scanner_.look(time, [&](double moment) {
    offers = network_state_.offers_of(process, moment);
    return location.offers.is_curved ? digest_of(offers) : 0;
  });
  const auto is_urgent = [&](Offer offer) { return tables_.edges[edge_of(offer)].is_urgent; };
  seen.is_enabled = !offers.empty();
  seen.is_urgent = location.has_urgent_edge && std::ranges::any_of(offers, is_urgent);
  seen.only_offer = only_one_of(offers);
}

inline TurningPoint Planner::turn_after(std::uint32_t process, const ProcessSample& from,
                                        double limit) {
  return scanner_.next_turn(
      network_state_.location_of(process).offers, from.sample, limit,
      [&](double moment) { return digest_of(network_state_.offers_of(process, moment)); });
}

inline void Planner::find_enabled(std::uint32_t process, double limit, ProcessSample& seen) {
  while (!seen.is_enabled && seen.sample.time < limit) {
    // A guard that opens at the limit may seem to do so a little later.
    const double time = std::min(turn_after(process, seen, limit).time, limit);
    if (time == infinity) {
      break;
    }
    sample_process(process, time, seen);
  }
}

inline Planner::EnabledWindow Planner::follow(std::uint32_t process, ProcessSample& from,
                                              double limit, int most_samples) {
  const bool is_curved = network_state_.location_of(process).offers.is_curved;
  EnabledWindow enabled_window{from.sample.time, infinity, infinity, from.only_offer};
  for (int count = 0; from.sample.time < limit; ++count) {
    if (is_curved && count == most_samples) {
      return {limit, enabled_window.urgent, from.sample.time};
    }
    const TurningPoint turn = turn_after(process, from, limit);
    if (from.is_enabled) {
      enabled_window.last = std::clamp(turn.stable_until, from.sample.time, limit);
    }
    if (turn.time > limit || turn.time == infinity) {
      break;
    }
    sample_process(process, turn.time, from);
    enabled_window.last = from.is_enabled ? turn.time : enabled_window.last;
    enabled_window.urgent = std::min(enabled_window.urgent, from.is_urgent ? turn.time : infinity);
    if (from.only_offer != enabled_window.only_offer) {
      enabled_window.only_offer = no_offer;
    }
  }
  return enabled_window;
}

inline PlannedEvent Planner::event_at(std::uint32_t process, double drawn,
                                      const EnabledWindow& enabled_window) const {
  const double time = std::min(drawn, enabled_window.urgent);
  if (time > enabled_window.known_until && network_state_.location_of(process).has_urgent_edge) {
    return {Kind::review, enabled_window.known_until};
  }
  return {Kind::fire, time, enabled_window.only_offer};
}

inline PlannedEvent Planner::draw_uniform(std::uint32_t process, ProcessSample& first, double end) {
  const double start = first.sample.time;
  if (end - start <= slack_at(start)) {
    return {Kind::fire, start, first.only_offer};
  }
  const EnabledWindow enabled_window = follow(process, first, end, most_samples_to_an_end);
  const double length = enabled_window.last - start;
  const double delay =
      length <= slack_at(start) ? 0 : length * random::unit(network_state_.stream_of(process));
  return event_at(process, start + delay, enabled_window);
}

inline PlannedEvent Planner::draw_at_rate(std::uint32_t process, ProcessSample& first,
                                          double rate) {
  const LocationRow& location = network_state_.location_of(process);
  const double start = first.sample.time;
  const double drawn =
      start + random::exponential(network_state_.stream_of(process)) / std::fabs(rate);
  const bool is_steady = drawn <= first.sample.stable_until && !location.offers.is_curved;
  PlannedEvent event =
      location.has_urgent_edge
          ? event_at(process, drawn, follow(process, first, drawn, few_samples))
          : PlannedEvent{Kind::fire, drawn, is_steady ? first.only_offer : no_offer};
  if (!location.exit_rate) {
    event.rate = rate;
    event.start = start;
  }
  return event;
}

inline PlannedEvent Planner::draw_exponential(std::uint32_t process, ProcessSample& first,
                                              double now) {
  const LocationRow& location = network_state_.location_of(process);
  if (!location.exit_rate && location.exit_rate_task == no_task) {
    return {Kind::no_rate, first.sample.time};
  }
  const double rate = location.exit_rate ? *location.exit_rate
                                         : as_real(scanner_.run(location.exit_rate_task, now));
  if (std::isnan(rate) || rate < 0) {
    return {Kind::wrong_rate, first.sample.time};
  }
  return draw_at_rate(process, first, rate);
}

PlannedEvent Planner::redraw(std::uint32_t process, const PlannedEvent& old, double now) {
  const LocationRow& location = network_state_.location_of(process);
  const double start = std::max(old.start, now);
  const double known_until = location.invariant.is_curved
                                 ? end_of_invariant(location, start, infinity).known_until
                                 : infinity;
  ProcessSample first;
  sample_process(process, start, first);
  return no_later_than(known_until, draw_at_rate(process, first, old.rate));
}

inline double Planner::reach_of(const LocationRow& location, double now) const {
  if (!location.invariant.is_curved && !location.offers.is_curved) {
    return infinity;
  }
  double reach = now;
  for (int count = 0; count < few_samples; ++count) {
    reach = std::min(scanner_.sample_after(location.invariant, reach),
                     scanner_.sample_after(location.offers, reach));
  }
  return reach;
}

double Planner::offers_last_until(std::uint32_t process, double now) {
  const LocationRow& location = network_state_.location_of(process);
  const double reach = reach_of(location, now);
  const double limit = std::min(reach, end_of_invariant(location, now, reach).time);
  ProcessSample present;
  sample_process(process, now, present);
  return std::min(limit, turn_after(process, present, limit).stable_until);
}

PlannedEvent Planner::plan_on_curve(std::uint32_t process, ProcessSample& first, double now) {
  const LocationRow& location = network_state_.location_of(process);
  End end = end_of_invariant(location, first.sample.time, infinity);
  if (end.lies_beyond) {
    return {Kind::endless_search, first.sample.time};
  }
  // A tank that drains under `h >= 0` never breaks that, but its equation ends there.
  if (end.time == infinity && !location.source->exit_rate) {
    end.time = scanner_.end_of_flows(location.invariant);
  }
  if (end.time < infinity) {
    return draw_uniform(process, first, end.time);
  }
  return no_later_than(end.known_until, draw_exponential(process, first, now));
}

PlannedEvent Planner::plan_delay(std::uint32_t process, double now) {
  const LocationRow& location = network_state_.location_of(process);
  const double reach = reach_of(location, now);
  const End bound = end_of_invariant(location, now, reach);
  if (bound.has_passed) {
    return {Kind::broken_invariant, now};
  }
  const double end = bound.time;
  ProcessSample first;
  sample_process(process, now, first);
  find_enabled(process, std::min(end, reach), first);
  if (!first.is_enabled) {
    return end <= reach ? PlannedEvent{Kind::time_lock, end} : PlannedEvent{Kind::review, reach};
  }
  if (first.is_urgent) {
    return {Kind::fire, first.sample.time, first.only_offer};
  }
  if (end == infinity && location.invariant.is_curved) {
    return plan_on_curve(process, first, now);
  }
  return end == infinity ? draw_exponential(process, first, now)
                         : draw_uniform(process, first, end);
}

}  // namespace sosie::engine
