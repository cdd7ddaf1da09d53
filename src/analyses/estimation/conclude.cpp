// Turns the tally of a goal into its result.
//
// A run that was cut off could have ended either way. It counts as a failure for the lower end of a
// probability's interval and as a success for the upper end, so the interval holds in both cases.
// If the job was interrupted, the number of runs was not fixed beforehand, and a confidence
// sequence replaces the Clopper-Pearson interval. Except for Wald's test, a threshold's verdict is
// read from the interval, so the two agree.

#include "analyses/estimation/conclude.hpp"

#include <fmt/core.h>

#include "analyses/estimation/comparison.hpp"
#include "analyses/estimation/expectation.hpp"
#include "analyses/estimation/threshold.hpp"
#include "stats/binomial.hpp"
#include "support/text.hpp"

namespace sosie::estimation {
namespace {

void estimate_probability(const Plan& plan, const Tally& tally, const Options& options,
                          bool stopped_early, GoalResult& result) {
  const std::int64_t most = tally.successes + tally.cut_off;
  if (plan.method == Method::confidence_sequence) {
    result.confidence = risks_of(*tally.goal, options).confidence();
    result.interval = interval_beside_threshold(tally, options);
  } else {
    if (stopped_early && !plan.sprt) {
      result.method = Method::confidence_sequence;
    }
    const auto interval = result.method == Method::clopper_pearson ? stats::clopper_pearson
                                                                   : stats::confidence_sequence;
    result.interval = {interval(tally.successes, tally.runs, result.confidence).low,
                       interval(most, tally.runs, result.confidence).high};
  }
  if (tally.cut_off < tally.runs) {
    result.estimate =
        static_cast<double>(tally.successes + most) / static_cast<double>(2 * tally.runs);
  }
  if (tally.cut_off == 0 && result.estimate) {
    const double share = *result.estimate;
    result.standard_error = std::sqrt(share * (1 - share) / static_cast<double>(tally.runs));
  }
}

void note_cut_offs(const Tally& tally, GoalResult& result) {
  if (tally.at_step_limit() > 0) {
    result.notes.push_back(
        fmt::format("{} of {} reached the step limit of {} undecided, which widens the interval; "
                    "{}raise --max-steps",
                    with_commas(tally.at_step_limit()), counted(tally.runs, "run"),
                    with_commas(tally.max_steps),
                    horizon_of(*tally.goal) < infinity ? "" : "give the goal a bound, or "));
  }
  if (tally.censored > 0) {
    result.notes.push_back(fmt::format(
        "{} of {} came to their last tick before the target and are cut off, so the expectation "
        "has only a lower bound; let the runs go on for more ticks",
        with_commas(tally.censored), counted(tally.runs, "run")));
  }
}

void judge(const Plan& plan, const Tally& tally, const Options& options, GoalResult& result) {
  const std::optional<Threshold>& threshold = tally.goal->threshold;
  if (plan.sprt) {
    result.verdict = wald_verdict(*plan.sprt, tally);
    result.indifference = plan.sprt->region();
  } else if (threshold) {
    result.verdict = verdict_of(result.interval, *threshold);
  } else if (tally.cut_off > 0 && result.method != Method::infinite_run) {
    const double share = static_cast<double>(tally.cut_off) / static_cast<double>(tally.runs);
    if (share > options.epsilon || !result.estimate) {
      result.verdict = Verdict::undecided;
    }
  }
  if (threshold && result.verdict == Verdict::undecided && tally.cut_off == 0) {
    explain_undecided(plan, result);
  }
  if (result.verdict == Verdict::fails || !threshold) {
    result.failing_run = tally.first_failing;
    result.satisfying_run = threshold ? std::nullopt : tally.first_success;
  }
}

}  // namespace

GoalResult conclude(const Plan& plan, const Tally& tally, const Options& options) {
  GoalResult result{.name = tally.goal->name,
                    .text = tally.goal->text,
                    .confidence = options.confidence,
                    .method = plan.method,
                    .runs = tally.runs,
                    .steps = tally.steps,
                    .cut_off = tally.cut_off,
                    .pilot_runs = plan.pilot_runs,
                    .is_expectation = tally.goal->is_expectation() || tally.goal->is_comparison(),
                    .distribution = tally.distribution,
                    .runs_differ = tally.runs_differ};
  if (tally.goal->threshold) {
    result.threshold = tally.goal->threshold->bound;
  }
  note_cut_offs(tally, result);
  const bool stopped_early = !is_done(plan, tally, options);
  if (tally.goal->is_expectation()) {
    estimate_expectation(plan, tally, options, stopped_early, result);
  } else if (tally.goal->is_comparison()) {
    estimate_difference(tally, options, stopped_early, result);
  } else {
    estimate_probability(plan, tally, options, stopped_early, result);
  }
  judge(plan, tally, options, result);
  if (stopped_early) {
    result.notes.emplace_back("interrupted; the interval allows for the early stop");
  } else if (result.method != Method::infinite_run) {
    result.notes.insert(result.notes.end(), plan.notes.begin(), plan.notes.end());
  }
  return result;
}

void withdraw_interval(GoalResult& result) {
  if (result.method == Method::infinite_run) {
    return;
  }
  // A single run can prove that a probability is above 0 or below 1, so such a verdict stays.
  const bool asks_if_possible =
      !result.is_expectation && result.threshold && is_certainty(*result.threshold);
  if (result.threshold && !asks_if_possible) {
    result.verdict = Verdict::undecided;
    result.failing_run.reset();
  }
  result.method = Method::none;
  result.interval = result.is_expectation ? Range{} : Range{0, 1};
  result.is_approximate = false;
  result.standard_error.reset();
  result.approximate_interval.reset();
  result.indifference.reset();
  result.runs_to_decide.reset();
  result.notes = {"every seed gave the same run, so there is no interval"};
}

}  // namespace sosie::estimation
