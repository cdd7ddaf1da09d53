// Plans and estimates an expectation.
//
// The precision is relative to the mean, so a pilot estimates the mean and the variance, and these
// fix the number of runs, as in Stein's two-stage procedure. Values with a finite range get the
// betting interval of stats/betting.hpp, which is valid for any distribution. Without such a range
// no interval can be, so Student's t is used and the result is marked as approximate.

#include "analyses/estimation/expectation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/estimation/threshold.hpp"
#include "support/text.hpp"

namespace sosie::estimation {
namespace {

constexpr std::int64_t shortest_mean_pilot = 200;
constexpr std::int64_t longest_mean_pilot = 10'000;
/// The pilot's variance is an estimate, so the plan aims a little below epsilon.
constexpr double aim = 0.9;

/// The betting interval may take this many runs, or `affordable_factor` times as many as Student's
/// t if that is more.
constexpr std::int64_t always_affordable = 1'000'000;
constexpr std::int64_t affordable_factor = 10;
/// If those runs would miss the precision anyway, it is only given about this many steps in all.
constexpr double steps_for_a_wide_interval = 2e7;
/// An interval that is not tuned to one sample size needs about this factor more runs.
constexpr double cost_of_any_stop = 2;

/// The least number of runs, however small the pilot's variance. Unless it is clamped, it has a
/// chance of 1 - exp(-5) to meet a value whose probability is epsilon / 4.
std::int64_t least_runs_for_mean(const Options& options) {
  return std::clamp(static_cast<std::int64_t>(20 / options.epsilon), shortest_mean_pilot,
                    longest_mean_pilot);
}

bool has_precise_mean(const stats::Moments& sample) {
  constexpr double relative_error = 0.05;
  const double error = std::sqrt(sample.variance() / static_cast<double>(sample.count()));
  return error < relative_error * std::fabs(sample.mean());
}

/// Turns the plan for Student's t into one for the betting interval. The runs that this needs grow
/// with the range, which may be far wider than the observed values, so their number is capped.
Plan plan_betting(Plan plan, const Tally& pilot, const Options& options) {
  const std::optional<Threshold>& threshold = pilot.goal->threshold;
  double half_width = aim * options.epsilon * plan.scale.value();
  plan.method = Method::betting;
  if (threshold) {
    const double scale = std::max(*plan.scale, std::fabs(threshold->bound));
    plan.is_sequential = true;
    plan.resolution = resolution_for_mean(threshold->bound, pilot.support, options.epsilon, scale);
    half_width = std::max(plan.resolution, std::fabs(pilot.least.mean() - threshold->bound));
  }
  if (half_width == 0) {
    return plan;
  }
  const double risk = risks_of(*pilot.goal, options).overall();
  const double needed = (threshold ? cost_of_any_stop : 1) *
                        stats::runs_for_betting(pilot.least, pilot.support, half_width, risk);
  const std::int64_t affordable = options.max_runs.value_or(
      std::clamp(affordable_factor * plan.runs, always_affordable, limits::default_max_runs));
  if (threshold && (options.max_runs || needed <= static_cast<double>(affordable))) {
    plan.runs = affordable;
  } else if (options.max_runs || needed <= static_cast<double>(affordable)) {
    plan.runs = std::max<std::int64_t>(
        plan.runs, std::llround(std::min(needed, static_cast<double>(limits::count))));
  } else {
    const double steps_each =
        1 + static_cast<double>(pilot.steps) / static_cast<double>(pilot.runs);
    const auto cheap = static_cast<std::int64_t>(steps_for_a_wide_interval / steps_each);
    plan.runs = std::max(plan.runs, std::min(always_affordable, cheap));
    plan.is_short_of_runs = true;
  }
  return plan;
}

void report_infinite(const Tally& tally, GoalResult& result) {
  result.method = Method::infinite_run;
  const bool is_above = tally.seen.high == infinity;
  if (is_above && tally.seen.low == -infinity) {
    result.notes.emplace_back("the expectation is undefined: runs are infinite in both directions");
    result.verdict = Verdict::undecided;
    return;
  }
  result.estimate = is_above ? infinity : -infinity;
  result.interval = {*result.estimate, *result.estimate};
  result.notes.emplace_back(fmt::format(
      "the expectation is infinite: run {} never reaches the target, or its sum never ends",
      tally.first_infinite.value_or(0)));
}

Range student_interval(const Tally& tally, const Risks& risks, bool stopped_early) {
  // After an interruption, n runs get the share 1 / ((n + 1)(n + 2)) of the risk. These shares add
  // up to 1, so the union bound covers every point at which the job could have stopped.
  const auto runs = static_cast<double>(tally.runs);
  const double share = stopped_early ? 1 / ((runs + 1) * (runs + 2)) : 1;
  Range interval = tally.support;
  if (tally.least.count() == tally.runs) {
    interval.low = stats::mean_interval(tally.least, tally.support, share * risks.low_end).low;
  }
  if (tally.most.count() == tally.runs) {
    interval.high = stats::mean_interval(tally.most, tally.support, share * risks.high_end).high;
  }
  return interval;
}

bool misses_precision(const Plan& plan, const GoalResult& result, const Options& options) {
  constexpr double leeway = 1.5;
  if (!plan.scale || !result.estimate || result.cut_off > 0 || plan.is_sequential ||
      result.runs == options.max_runs.value_or(limits::default_max_runs)) {
    return false;
  }
  const double half_width = (result.interval.high - result.interval.low) / 2;
  return half_width > leeway * options.epsilon * std::max(*plan.scale, std::fabs(*result.estimate));
}

/// Whether the interval's width is mostly due to the possible range, and not to the spread of the
/// observed values.
bool is_widened_by_range(const GoalResult& result) {
  constexpr double far_wider = 3;
  const std::optional<Range>& approximate = result.approximate_interval;
  return approximate && result.estimate != 0.0 &&
         result.interval.high - result.interval.low >
             far_wider * (approximate->high - approximate->low);
}

void note_precision(const Plan& plan, const Tally& tally, const Options& options,
                    GoalResult& result) {
  const bool is_decided = tally.goal->threshold &&
                          verdict_of(result.interval, *tally.goal->threshold) != Verdict::undecided;
  const bool is_missed = misses_precision(plan, result, options);
  const bool may_be_wide = options.runs || plan.is_short_of_runs || plan.is_sequential || is_missed;
  if (may_be_wide && !is_decided && is_widened_by_range(result)) {
    result.notes.push_back(fmt::format(
        "the interval is wide since it allows for rare values from {:g} to {:g}; more runs or a "
        "tighter declared range narrow it, and --approximate ignores that range",
        tally.support.low, tally.support.high));
  } else if (is_missed) {
    result.notes.emplace_back(
        plan.is_short_of_runs
            ? "--epsilon is missed, since a sound interval would take too many runs; set --runs"
            : "the runs varied more than the pilot's did, so --epsilon is missed; set --runs "
              "higher");
  }
  if (result.is_approximate && tally.runs > 1 && tally.cut_off == 0 &&
      tally.least.variance() == 0) {
    result.notes.emplace_back("every run gave the same value; a rarer one may have been missed");
  }
}

}  // namespace

Method method_for_mean(const Tally& tally, const Options& options) {
  const bool has_range = std::isfinite(tally.support.high - tally.support.low);
  return has_range && !options.approximate ? Method::betting : Method::student_t;
}

bool is_pilot_of_mean_done(const Tally& pilot, const Options& options) {
  return pilot.runs >= longest_mean_pilot ||
         (pilot.runs >= least_runs_for_mean(options) && has_precise_mean(pilot.least));
}

Plan plan_expectation(const Tally& pilot, const Options& options) {
  const stats::Moments& sample = pilot.least;
  Plan plan{Method::student_t, least_runs_for_mean(options)};
  double scale = std::fabs(sample.mean());
  if (!has_precise_mean(sample) && pilot.seen.low < 0 && pilot.seen.high > 0) {
    scale = std::max(scale, std::sqrt(sample.variance()));
    plan.notes.emplace_back(
        "the mean is near 0, so --epsilon is relative to the standard deviation");
  }
  plan.scale = scale;
  if (sample.variance() == 0) {
    plan.runs = std::max(plan.runs, pilot.runs);
  }
  if (scale > 0) {
    const double risk = risks_of(*pilot.goal, options).overall();
    plan.runs = std::max(
        plan.runs, stats::runs_for_mean(sample.variance(), aim * options.epsilon * scale, risk));
  }
  const bool is_sound = method_for_mean(pilot, options) == Method::betting;
  return is_sound ? plan_betting(std::move(plan), pilot, options) : plan;
}

void estimate_expectation(const Plan& plan, const Tally& tally, const Options& options,
                          bool stopped_early, GoalResult& result) {
  if (tally.has_infinite_run()) {
    report_infinite(tally, result);
    return;
  }
  const Risks risks = risks_of(*tally.goal, options);
  result.confidence = risks.confidence();
  if (tally.least_bets) {
    result.interval = {tally.least_bets->low(risks.low_end),
                       tally.bets_on_most().high(risks.high_end)};
    result.approximate_interval = student_interval(tally, risks, false);
  } else {
    result.interval = student_interval(tally, risks, stopped_early);
    result.is_approximate = true;
  }
  const bool knows_both = tally.least.count() == tally.runs && tally.most.count() == tally.runs;
  if (knows_both && tally.cut_off < tally.runs) {
    result.estimate = tally.least.mean() / 2 + tally.most.mean() / 2;
  }
  if (tally.cut_off == 0 && tally.runs > 1) {
    result.standard_error = std::sqrt(tally.least.variance() / static_cast<double>(tally.runs));
  }
  if (!stopped_early) {
    note_precision(plan, tally, options, result);
  }
}

}  // namespace sosie::estimation
