#pragma once

#include "engine/runtime/timed/network_state.hpp"
#include "engine/runtime/timed/planned_event.hpp"

namespace sosie::engine {

/// Draws the delays of processes in any location, by scanning their guards and invariants.
class Planner {
 public:
  Planner(const RaceTables& tables, const Scanner& scanner, NetworkState& network_state)
      : tables_(tables), scanner_(scanner), network_state_(network_state) {}

  PlannedEvent plan(std::uint32_t process, double now) {
    const LocationRow& location = network_state_.location_of(process);
    if (location.kind == Location::Kind::ordinary) {
      return plan_delay(process, now);
    }
    if (location.invariant.task != no_task && scanner_.run(location.invariant.task, now) == 0) {
      return {PlannedEvent::Kind::broken_invariant, now};
    }
    return plan_without_delay(process, now);
  }

  PlannedEvent plan_without_delay(std::uint32_t process, double now) {
    const Offers offers = network_state_.offers_of(process, now);
    return {offers.empty() ? PlannedEvent::Kind::time_lock : PlannedEvent::Kind::fire, now,
            only_one_of(offers)};
  }

  /// Draws what is left after `now` of a delay that has a `rate`, with that rate.
  PlannedEvent redraw(std::uint32_t process, const PlannedEvent& old, double now);

  /// Gives the time up to which its offers are known to stay as they are, and its invariant to
  /// hold.
  double offers_last_until(std::uint32_t process, double now);

 private:
  /// What a process could do at one moment.
  struct ProcessSample {
    Sample sample;
    bool is_enabled = false;
    bool is_urgent = false;
    Offer only_offer = no_offer;
  };

  /// What follows the first moment at which an edge is enabled.
  struct EnabledWindow {
    double last = 0;  ///< the last moment at which an edge is enabled
    double urgent = infinity;
    double known_until = infinity;
    Offer only_offer = no_offer;
  };

  struct End {
    double time = infinity;
    /// The time at which the search was given up, and whether a clock with a steady rate sets an
    /// end beyond that.
    double known_until = infinity;
    bool lies_beyond = false;
    bool has_passed = false;  ///< the invariant is false from the start
  };

  static Offer only_one_of(Offers offers) { return offers.size() == 1 ? offers.front() : no_offer; }

  PlannedEvent plan_delay(std::uint32_t process, double now);
  /// Plans for a process with an edge that is enabled before its curved invariant has been seen to
  /// end.
  PlannedEvent plan_on_curve(std::uint32_t process, ProcessSample& first, double now);
  /// How far ahead a process looks before it plans again.
  [[nodiscard]] double reach_of(const LocationRow& location, double now) const;
  /// On a curve, it looks no further than `reach`.
  [[nodiscard]] End end_of_invariant(const LocationRow& location, double now, double reach) const;
  void sample_process(std::uint32_t process, double time, ProcessSample& seen);
  TurningPoint turn_after(std::uint32_t process, const ProcessSample& from, double limit);
  /// The first moves the sample on to a moment at which an edge is enabled, if there is one. The
  /// second goes on from there to the limit.
  void find_enabled(std::uint32_t process, double limit, ProcessSample& seen);
  EnabledWindow follow(std::uint32_t process, ProcessSample& from, double limit, int most_samples);
  PlannedEvent draw_uniform(std::uint32_t process, ProcessSample& first, double end);
  PlannedEvent draw_exponential(std::uint32_t process, ProcessSample& first, double now);
  PlannedEvent draw_at_rate(std::uint32_t process, ProcessSample& first, double rate);
  [[nodiscard]] PlannedEvent event_at(std::uint32_t process, double drawn,
                                      const EnabledWindow& enabled_window) const;

  const RaceTables& tables_;
  const Scanner& scanner_;
  NetworkState& network_state_;
};

}  // namespace sosie::engine
