// Chooses the method and the number of runs for a goal.
//
// A probability gets a Clopper-Pearson interval, with the number of runs that reaches epsilon in
// the worst case. Thresholds, expectations and comparisons are planned in their own files. The plan
// is then capped by the limit on runs, and shortened if so many pilot runs were cut off that the
// precision is out of reach.

#include "analyses/estimation/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/estimation/comparison.hpp"
#include "analyses/estimation/expectation.hpp"
#include "analyses/estimation/threshold.hpp"
#include "stats/binomial.hpp"
#include "support/text.hpp"

namespace sosie::estimation {
namespace {

/// A run that reaches the step limit is expensive, so a pilot stops after this many.
constexpr std::int64_t most_pilot_cut_offs = 4;
constexpr std::int64_t probability_pilot = 32;

/// Runs that are cut off widen an interval by their share, however many runs are made. If the pilot
/// had several, this gives the number of runs beyond which more would gain little.
std::optional<std::int64_t> runs_worth_making(const Tally& pilot, const Options& options) {
  if (pilot.at_step_limit() < most_pilot_cut_offs) {
    return std::nullopt;
  }
  const double share = static_cast<double>(pilot.cut_off) / static_cast<double>(pilot.runs);
  return stats::runs_for_probability(std::max(options.epsilon, share * share / 2),
                                     options.confidence);
}

/// `P>=0` and `P<=1` hold of everything, `P<0` and `P>1` of nothing.
bool is_trivial(const Threshold& threshold) {
  return compare(threshold.relation, 0.0, threshold.bound) ==
         compare(threshold.relation, 1.0, threshold.bound);
}

Plan plan_probability(const Tally& pilot, const Options& options) {
  const std::optional<Threshold>& threshold = pilot.goal->threshold;
  if (threshold && !is_trivial(*threshold)) {
    return plan_threshold(*threshold, options);
  }
  return {Method::clopper_pearson,
          stats::runs_for_probability(options.epsilon, options.confidence)};
}

}  // namespace

bool needs_pilot(const Property& goal, bool may_be_cut_off, const Options& options) {
  return !options.runs && !goal.is_comparison() && (goal.is_expectation() || may_be_cut_off);
}

bool is_pilot_done(const Tally& pilot, const Options& options) {
  if (pilot.at_step_limit() >= most_pilot_cut_offs || pilot.has_infinite_run() ||
      pilot.runs >= options.max_runs.value_or(limits::count)) {
    return true;
  }
  return pilot.goal->is_expectation() ? is_pilot_of_mean_done(pilot, options)
                                      : pilot.runs >= probability_pilot;
}

Plan make_plan(const Tally& pilot, const Options& options) {
  if (pilot.goal->is_comparison()) {
    return plan_comparison(options);
  }
  const bool is_expectation = pilot.goal->is_expectation();
  if (options.runs) {
    return {is_expectation ? method_for_mean(pilot, options) : Method::clopper_pearson,
            *options.runs};
  }
  Plan plan = is_expectation ? plan_expectation(pilot, options) : plan_probability(pilot, options);
  plan.pilot_runs = pilot.runs;
  if (pilot.has_infinite_run()) {
    return {Method::infinite_run};
  }

  const std::optional<std::int64_t> worthwhile = runs_worth_making(pilot, options);
  if (worthwhile && plan.is_sequential) {
    // A sequential test may still decide, and otherwise stops by itself, unless every run is cut
    // off.
    plan.patience = *worthwhile;
  } else if (worthwhile && *worthwhile < plan.runs) {
    plan.runs = *worthwhile;
    plan.notes.emplace_back(
        "with so many runs cut off, more runs would not help; --runs forces them");
  }
  const std::int64_t cap =
      options.max_runs.value_or(is_expectation ? limits::default_max_runs : limits::count);
  if (plan.runs > cap) {
    plan.notes.push_back(fmt::format("this precision needs about {}; --max-runs allows {}",
                                     counted(plan.runs, "run"), with_commas(cap)));
    plan.runs = cap;
  }
  return plan;
}

bool is_done(const Plan& plan, const Tally& tally, const Options& options) {
  if (tally.runs >= plan.runs || (tally.runs >= plan.patience && tally.cut_off == tally.runs)) {
    return true;
  }
  if (tally.goal->is_comparison()) {
    return is_comparison_settled(tally, options);
  }
  if (plan.is_sequential) {
    return is_threshold_settled(plan, tally, options);
  }
  return tally.has_infinite_run() && !options.runs;
}

std::int64_t runs_surely_needed(const Plan& plan, const Tally& tally, const Options& options) {
  if (is_done(plan, tally, options)) {
    return 0;
  }
  const bool may_stop_early = plan.is_sequential || tally.goal->is_comparison() ||
                              (tally.goal->is_expectation() && !options.runs);
  return may_stop_early ? 1 : plan.runs - tally.runs;
}

}  // namespace sosie::estimation
