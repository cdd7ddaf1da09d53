#pragma once

#include "engine/runtime/timed/tables.hpp"

namespace sosie::engine {

/// What a party will do next, unless something that it waits on changes before.
struct PlannedEvent {
  enum class Kind : std::uint8_t {
    fire,
    review,  ///< it plans again, having looked no further ahead
    // The rest are faults, which end the run when their time comes.
    time_lock,
    no_rate,
    wrong_rate,
    endless_search,
    broken_flow,
    broken_invariant,  ///< the invariant is already false
  };

  static constexpr double not_kept = -1;

  Kind kind = Kind::review;
  double time = infinity;
  /// The edge that it will take, if it is known that no other will be enabled.
  Offer only_offer = no_offer;
  /// If its delay is exponential with a rate that a task has computed: the rate, and its start.
  double rate = not_kept;
  double start = 0;

  /// Makes it an event without a rate.
  void set(Kind new_kind, double new_time, Offer new_offer) {
    kind = new_kind;
    time = new_time;
    only_offer = new_offer;
    rate = not_kept;
    start = 0;
  }

  [[nodiscard]] bool is_fault() const { return kind >= Kind::time_lock; }
};

}  // namespace sosie::engine
