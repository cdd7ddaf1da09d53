#include "check/conclude.hpp"

#include <fmt/core.h>

#include "check/comparison.hpp"
#include "stats/binomial.hpp"
#include "support/text.hpp"

namespace sosie::check {
namespace {

void estimate_probability(const Tally& tally, bool stopped_early, GoalResult& result) {
  if (stopped_early && result.method != Method::sprt) {
    result.method = Method::confidence_sequence;
  }
  const auto interval = result.method == Method::clopper_pearson ? stats::clopper_pearson
                                                                 : stats::confidence_sequence;
  const std::int64_t most = tally.successes + tally.cut_off;
  result.interval = {interval(tally.successes, tally.runs, result.confidence).low,
                     interval(most, tally.runs, result.confidence).high};
  if (tally.cut_off < tally.runs) {
    result.estimate =
        static_cast<double>(tally.successes + most) / static_cast<double>(2 * tally.runs);
  }
  if (tally.cut_off == 0 && result.estimate) {
    const double share = *result.estimate;
    result.standard_error = std::sqrt(share * (1 - share) / static_cast<double>(tally.runs));
  }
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

void estimate_expectation(const Tally& tally, bool stopped_early, GoalResult& result) {
  if (tally.has_infinite_run()) {
    report_infinite(tally, result);
    return;
  }
  // Shared out over all run counts, the risk holds wherever the job was stopped.
  const auto runs = static_cast<double>(tally.runs);
  const double risk = (1 - result.confidence) / (stopped_early ? (runs + 1) * (runs + 2) : 1);
  const Range assumed = result.method == Method::empirical_bernstein ? tally.support : Range{};
  const bool knows_least = tally.least.count() == tally.runs;
  const bool knows_most = tally.most.count() == tally.runs;
  result.interval = tally.support;
  if (knows_least) {
    result.interval.low =
        std::max(tally.support.low, stats::mean_interval(tally.least, assumed, risk).low);
  }
  if (knows_most) {
    result.interval.high =
        std::min(tally.support.high, stats::mean_interval(tally.most, assumed, risk).high);
  }
  if (knows_least && knows_most && tally.cut_off < tally.runs) {
    result.estimate = tally.least.mean() / 2 + tally.most.mean() / 2;
  }
  if (tally.cut_off == 0 && tally.runs > 1) {
    result.standard_error = std::sqrt(tally.least.variance() / runs);
  }
  constexpr double far_wider = 10;
  if (result.method == Method::empirical_bernstein && tally.seen.low < tally.seen.high &&
      tally.support.high - tally.support.low > far_wider * (tally.seen.high - tally.seen.low)) {
    result.notes.push_back(
        fmt::format("the interval allows for values from {:g} to {:g}, far more than were seen; "
                    "--approximate does not",
                    tally.support.low, tally.support.high));
  }
  if (result.method == Method::student_t && tally.runs > 1 && tally.cut_off == 0 &&
      tally.least.variance() == 0) {
    result.notes.emplace_back("every run gave the same value; a rarer one may have been missed");
  }
}

bool misses_precision(const Plan& plan, const GoalResult& result, const Options& options) {
  constexpr double leeway = 1.5;
  if (!plan.scale || !result.estimate || result.cut_off > 0 ||
      result.runs == options.max_runs.value_or(limits::default_max_runs)) {
    return false;
  }
  const double half_width = (result.interval.high - result.interval.low) / 2;
  return half_width > leeway * options.epsilon * std::max(*plan.scale, std::fabs(*result.estimate));
}

Verdict verdict_of(const Range& interval, const Threshold& threshold) {
  const bool at_low = compare(threshold.relation, interval.low, threshold.bound);
  const bool at_high = compare(threshold.relation, interval.high, threshold.bound);
  if (at_low != at_high) {
    return Verdict::undecided;
  }
  return at_low ? Verdict::holds : Verdict::fails;
}

void judge(const Plan& plan, const Tally& tally, const Options& options, GoalResult& result) {
  const std::optional<Threshold>& threshold = tally.goal->threshold;
  if (plan.sprt) {
    result.verdict = sequential_verdict(*plan.sprt, tally);
    result.indifference = plan.sprt->region();
  } else if (threshold) {
    result.verdict = verdict_of(result.interval, *threshold);
  } else if (tally.cut_off > 0 && result.method != Method::infinite_run) {
    const double share = static_cast<double>(tally.cut_off) / static_cast<double>(tally.runs);
    if (share > options.epsilon || !result.estimate) {
      result.verdict = Verdict::undecided;
    }
  }
  if (result.verdict == Verdict::undecided && tally.cut_off == 0 && tally.runs == plan.runs) {
    result.notes.emplace_back(plan.sprt
                                  ? "the test has reached --max-runs without a decision"
                                  : "the threshold lies inside the interval; more runs may decide");
  }
  if (result.verdict == Verdict::fails || !threshold) {
    result.failing_run = tally.first_failing;
    result.satisfying_run = threshold ? std::nullopt : tally.first_success;
  }
}

}  // namespace

GoalResult conclude(const Plan& plan, const Tally& tally, const Options& options,
                    std::int64_t max_steps) {
  GoalResult result{.name = tally.goal->name,
                    .text = tally.goal->text,
                    .confidence = options.confidence,
                    .method = plan.method,
                    .runs = tally.runs,
                    .steps = tally.steps,
                    .cut_off = tally.cut_off,
                    .pilot_runs = plan.pilot_runs,
                    .is_expectation = tally.goal->is_expectation() || tally.goal->is_comparison(),
                    .distribution = tally.distribution};
  if (tally.goal->threshold) {
    result.threshold = tally.goal->threshold->bound;
  }
  if (tally.cut_off > 0) {
    result.notes.push_back(
        fmt::format("{} of {} reached the step limit of {} undecided, which widens the interval; "
                    "{}raise --max-steps",
                    with_commas(tally.cut_off), counted(tally.runs, "run"), with_commas(max_steps),
                    horizon_of(*tally.goal) < infinity ? "" : "give the goal a bound, or "));
  }
  const bool stopped_early = !is_done(plan, tally, options);
  if (tally.goal->is_expectation()) {
    estimate_expectation(tally, stopped_early, result);
  } else if (tally.goal->is_comparison()) {
    estimate_difference(tally, options, stopped_early, result);
  } else {
    estimate_probability(tally, stopped_early, result);
  }
  judge(plan, tally, options, result);
  if (stopped_early) {
    result.notes.emplace_back("interrupted; the interval is widened to allow for the early stop");
  } else if (result.method != Method::infinite_run) {
    result.notes.insert(result.notes.end(), plan.notes.begin(), plan.notes.end());
    if (misses_precision(plan, result, options)) {
      result.notes.emplace_back(
          "the runs varied more than the pilot's did, so --epsilon is missed; set --runs higher");
    }
  }
  return result;
}

}  // namespace sosie::check
