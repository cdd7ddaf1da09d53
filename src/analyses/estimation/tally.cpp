#include "analyses/estimation/tally.hpp"

#include <algorithm>

namespace sosie::estimation {
namespace {

bool counts_against(const Property& goal, double value) {
  if (goal.is_expectation() || goal.is_comparison()) {
    return goal.threshold && !compare(goal.threshold->relation, value, goal.threshold->bound);
  }
  const bool wants_success = !goal.threshold || goal.threshold->is_lower_bound();
  return (value != 0) != wants_success;
}

/// Whether a run that was cut off ended at the model's last tick, and not at the step limit.
bool is_censored(const Property& goal, const Outcome& outcome, std::int64_t max_steps) {
  return std::get<Measure>(goal.subject).target && outcome.steps < max_steps;
}

void add_if_finite(stats::Moments& moments, double value) {
  if (std::isfinite(value)) {
    moments.add(value);
  }
}

void add_to_distribution(const Property& goal, const Outcome& outcome,
                         stats::Histogram& histogram) {
  if (goal.is_expectation()) {
    histogram.add(outcome.value);
  } else if (outcome_of_event(goal) == (outcome.value != 0)) {
    // The deciding state may have been entered before the goal's time window opened.
    histogram.add(std::max(outcome.time, plain_until(goal)->window.low));
  }
}

}  // namespace

std::optional<Distribution> distribution_for(const Property& goal) {
  if (goal.is_expectation()) {
    return Distribution{Distribution::Of::values};
  }
  if (plain_until(goal) == nullptr) {
    return std::nullopt;
  }
  return Distribution{outcome_of_event(goal).value() ? Distribution::Of::times_reached
                                                     : Distribution::Of::times_violated};
}

void Tally::add_to_bets(double lowest, double highest) {
  if (lowest < highest && !most_bets) {
    most_bets = least_bets;
  }
  least_bets->add(lowest);
  if (most_bets) {
    most_bets->add(highest);
  }
}

// The outcome of a run is random, so the usual case has no jump that depends on it.
[[gnu::always_inline]] inline void Tally::add_run(std::int64_t run, const Outcome& outcome) {
  if (distribution && !outcome.cut_off) {
    add_to_distribution(*goal, outcome, distribution->histogram);
  }
  if (runs++ == 0) {
    first_outcome = outcome;
  }
  runs_differ =
      runs_differ || outcome.value != first_outcome.value || outcome.steps != first_outcome.steps;
  steps += outcome.steps;
  cut_off += outcome.cut_off ? 1 : 0;
  if (!first_failing && !outcome.cut_off && counts_against(*goal, outcome.value)) {
    first_failing = run;
  }
  if (goal->is_expectation()) {
    add_to_mean(run, outcome);
  } else if (!outcome.cut_off) {
    defeats += outcome.value < 0 ? 1 : 0;
    successes += outcome.value > 0 ? 1 : 0;
    if (!first_success && successes > 0) {
      first_success = run;
    }
  }
}

void Tally::add(const RunBatch& batch, std::size_t goal_number, std::int64_t first,
                std::int64_t end) {
  for (std::int64_t at = first; at < end; ++at) {
    add_run(batch.first + at, batch.outcomes_at(at)[goal_number]);
  }
}

void Tally::add_to_mean(std::int64_t run, const Outcome& outcome) {
  // A long sum may pass its bound by a rounding error.
  const double value = std::clamp(outcome.value, support.low, support.high);
  const double highest = outcome.cut_off ? support.high : value;
  add_if_finite(least, value);
  add_if_finite(most, highest);
  if (least_bets) {
    add_to_bets(value, highest);
  }
  censored += outcome.cut_off && is_censored(*goal, outcome, max_steps) ? 1 : 0;
  if (!outcome.cut_off) {
    seen = seen.joined({value, value});
    if (std::isinf(value) && !first_infinite) {
      first_infinite = run;
    }
  }
}

}  // namespace sosie::estimation
