#pragma once

#include <optional>

#include "analyses/estimation/check.hpp"
#include "stats/betting.hpp"

namespace sosie::estimation {

/// All that is kept of one goal's runs. A run that was cut off is counted twice: once as the least
/// that it could have come to, and once as the most.
struct Tally {
  void add(std::int64_t run, const Outcome& outcome);
  void add_to_bets(double lowest, double highest);

  /// Whether some run has proved the expectation infinite, or undefined.
  [[nodiscard]] bool has_infinite_run() const {
    return seen.high == infinity || seen.low == -infinity;
  }

  [[nodiscard]] const stats::BettingSequence& bets_on_most() const {
    return most_bets ? *most_bets : least_bets.value();
  }
  /// Those that are cut off by the step limit, and so are dear.
  [[nodiscard]] std::int64_t at_step_limit() const { return cut_off - censored; }

  const Property* goal = nullptr;
  Range support;
  std::int64_t max_steps = 0;
  std::optional<Distribution> distribution = {};
  std::int64_t runs = 0;
  std::int64_t steps = 0;
  std::int64_t cut_off = 0;
  /// Those among them that came to their last tick before their target.
  std::int64_t censored = 0;
  std::optional<std::int64_t> first_failing = {};
  Outcome first_outcome = {};
  bool runs_differ = false;

  // Of a probability.
  std::int64_t successes = 0;
  std::optional<std::int64_t> first_success = {};
  /// Of a comparison: the runs that only its rival wins. Its successes are those that only it does.
  std::int64_t defeats = 0;

  // Of an expectation. The moments leave out what is infinite.
  Range seen = {infinity, -infinity};  ///< over the runs that were not cut off
  std::optional<std::int64_t> first_infinite = {};
  stats::Moments least = {};
  stats::Moments most = {};
  /// If the interval is to be sound. The second begins as a copy, when a run is first cut off.
  std::optional<stats::BettingSequence> least_bets = {};
  std::optional<stats::BettingSequence> most_bets = {};
};

/// An empty one of the kind that suits the goal, if any does.
std::optional<Distribution> distribution_for(const Property& goal);

}  // namespace sosie::estimation
