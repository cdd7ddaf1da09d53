#pragma once

#include <optional>

#include "analyses/estimation/check.hpp"
#include "stats/betting.hpp"

namespace sosie::estimation {

/// The summary of one goal's runs. The outcome of a run that was cut off is unknown, so it is
/// recorded both as the least and as the greatest value that it could have had.
struct Tally {
  /// Adds the outcomes that one goal has in the batch, from position `first` up to `end`.
  void add(const RunBatch& batch, std::size_t goal_number, std::int64_t first, std::int64_t end);

  /// Whether some run has proved the expectation infinite, or undefined.
  [[nodiscard]] bool has_infinite_run() const {
    return seen.high == infinity || seen.low == -infinity;
  }

  [[nodiscard]] const stats::BettingSequence& bets_on_most() const {
    return most_bets ? *most_bets : least_bets.value();
  }
  /// The number of runs that the step limit cut off. These are the expensive ones.
  [[nodiscard]] std::int64_t at_step_limit() const { return cut_off - censored; }

  const Property* goal = nullptr;
  Range support;
  std::int64_t max_steps = 0;
  std::optional<Distribution> distribution = {};
  std::int64_t runs = 0;
  std::int64_t steps = 0;
  std::int64_t cut_off = 0;
  /// The cut-off runs that reached the model's last tick before their target.
  std::int64_t censored = 0;
  std::optional<std::int64_t> first_failing = {};
  Outcome first_outcome = {};
  bool runs_differ = false;

  // The following are kept for a probability.
  std::int64_t successes = 0;
  std::optional<std::int64_t> first_success = {};
  /// For a comparison, the runs that satisfy only the second formula. `successes` then counts those
  /// that satisfy only the first.
  std::int64_t defeats = 0;

  // For an expectation. The moments leave out infinite values.
  Range seen = {infinity, -infinity};  ///< over the runs that were not cut off
  std::optional<std::int64_t> first_infinite = {};
  stats::Moments least = {};
  stats::Moments most = {};
  /// Present if the betting interval is used. The two agree until a run is cut off, so `most_bets`
  /// is only made then, as a copy.
  std::optional<stats::BettingSequence> least_bets = {};
  std::optional<stats::BettingSequence> most_bets = {};

 private:
  void add_run(std::int64_t run, const Outcome& outcome);
  void add_to_mean(std::int64_t run, const Outcome& outcome);
  void add_to_bets(double lowest, double highest);
};

/// An empty distribution of the kind that suits the goal, if any kind does.
std::optional<Distribution> distribution_for(const Property& goal);

}  // namespace sosie::estimation
