#include "check/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/comparison.hpp"
#include "stats/binomial.hpp"
#include "support/text.hpp"

namespace sosie::check {
namespace {

using Side = stats::Sprt::Side;

/// A run that reaches the step limit is dear, so a pilot stops after this many.
constexpr std::int64_t telling_cut_offs = 4;
constexpr std::int64_t probability_pilot = 32;
constexpr std::int64_t shortest_mean_pilot = 200;
constexpr std::int64_t longest_mean_pilot = 10'000;
/// The pilot's variance is an estimate, so the plan aims a little below epsilon.
constexpr double aim = 0.9;

/// However steady the values look, enough runs to meet a value that comes a quarter of epsilon of
/// the time, all but surely.
std::int64_t least_runs_for_mean(const Options& options) {
  return std::clamp(static_cast<std::int64_t>(20 / options.epsilon), shortest_mean_pilot,
                    longest_mean_pilot);
}

bool knows_its_mean(const stats::Moments& sample) {
  constexpr double relative_error = 0.05;
  const double error = std::sqrt(sample.variance() / static_cast<double>(sample.count()));
  return error < relative_error * std::fabs(sample.mean());
}

/// Runs that are cut off widen an interval by their share, which no number of runs can undo.
std::optional<std::int64_t> runs_worth_making(const Tally& pilot, const Options& options) {
  if (pilot.cut_off < telling_cut_offs) {
    return std::nullopt;
  }
  const double share = static_cast<double>(pilot.cut_off) / static_cast<double>(pilot.runs);
  return stats::runs_for_probability(std::max(options.epsilon, share * share / 2),
                                     options.confidence);
}

stats::Sprt make_sprt(const Threshold& threshold, const Options& options) {
  const bool holds_above = threshold.is_lower_bound();
  return {threshold.bound, options.indifference, holds_above ? options.alpha : options.beta,
          holds_above ? options.beta : options.alpha};
}

/// `P>=0` and `P<=1` hold of everything, `P<0` and `P>1` of nothing.
bool is_trivial(const Threshold& threshold) {
  return compare(threshold.relation, 0.0, threshold.bound) ==
         compare(threshold.relation, 1.0, threshold.bound);
}

Plan plan_probability(const Tally& pilot, const Options& options) {
  const std::optional<Threshold>& threshold = pilot.goal->threshold;
  if (threshold && !is_trivial(*threshold)) {
    return {Method::sprt, options.max_runs.value_or(limits::default_max_runs),
            make_sprt(*threshold, options)};
  }
  return {Method::clopper_pearson,
          stats::runs_for_probability(options.epsilon, options.confidence)};
}

Plan plan_expectation(const Tally& pilot, const Options& options) {
  const stats::Moments& sample = pilot.least;
  Plan plan{Method::student_t};
  double scale = std::fabs(sample.mean());
  if (!knows_its_mean(sample) && pilot.seen.low < 0 && pilot.seen.high > 0) {
    scale = std::max(scale, std::sqrt(sample.variance()));
    plan.notes.emplace_back(
        "the mean is near 0, so --epsilon is relative to the standard deviation");
  }
  const auto runs_with = [&](const Range& support) {
    const std::int64_t least = sample.variance() == 0
                                   ? std::max(pilot.runs, least_runs_for_mean(options))
                                   : least_runs_for_mean(options);
    const std::int64_t needed =
        scale == 0 ? least
                   : stats::runs_for_mean(sample.variance(), support, aim * options.epsilon * scale,
                                          1 - options.confidence);
    return std::max(least, needed);
  };
  plan.scale = scale;
  plan.runs = runs_with({});
  if (pilot.support.bounded() && !options.approximate) {
    // A range far wider than the values makes the distribution-free bound too dear.
    constexpr std::int64_t always_affordable = 1'000'000;
    constexpr std::int64_t affordable_factor = 10;
    const std::int64_t sound_runs = runs_with(pilot.support);
    if (sound_runs <= always_affordable || sound_runs / affordable_factor <= plan.runs) {
      plan.method = Method::empirical_bernstein;
      plan.runs = sound_runs;
    }
  }
  return plan;
}

}  // namespace

bool needs_pilot(const Property& goal, bool may_be_cut_off, const Options& options) {
  return !options.runs && !goal.is_comparison() && (goal.is_expectation() || may_be_cut_off);
}

bool is_pilot_done(const Tally& pilot, const Options& options) {
  if (pilot.cut_off >= telling_cut_offs || pilot.has_infinite_run() ||
      pilot.runs >= options.max_runs.value_or(limits::count)) {
    return true;
  }
  if (!pilot.goal->is_expectation()) {
    return pilot.runs >= probability_pilot;
  }
  const std::int64_t least = least_runs_for_mean(options);
  return pilot.runs >= longest_mean_pilot || (pilot.runs >= least && knows_its_mean(pilot.least));
}

Plan make_plan(const Tally& pilot, const Options& options) {
  if (pilot.goal->is_comparison()) {
    return plan_comparison(options);
  }
  const bool is_expectation = pilot.goal->is_expectation();
  if (options.runs) {
    const Method for_mean = pilot.support.bounded() && !options.approximate
                                ? Method::empirical_bernstein
                                : Method::student_t;
    return {is_expectation ? for_mean : Method::clopper_pearson, *options.runs};
  }
  Plan plan = is_expectation ? plan_expectation(pilot, options) : plan_probability(pilot, options);
  plan.pilot_runs = pilot.runs;
  if (pilot.has_infinite_run()) {
    return {Method::infinite_run};
  }

  const std::optional<std::int64_t> worthwhile = runs_worth_making(pilot, options);
  if (worthwhile && plan.sprt) {
    // It may still decide, and gives up by itself, unless no run at all ends.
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

Verdict sequential_verdict(const stats::Sprt& sprt, const Tally& tally) {
  const std::int64_t failures = tally.runs - tally.cut_off - tally.successes;
  const bool is_above = sprt.decide(tally.successes, failures + tally.cut_off) == Side::above;
  const bool is_below = sprt.decide(tally.successes + tally.cut_off, failures) == Side::below;
  if (is_above == is_below) {
    return Verdict::undecided;
  }
  return is_above == tally.goal->threshold.value().is_lower_bound() ? Verdict::holds
                                                                    : Verdict::fails;
}

bool is_done(const Plan& plan, const Tally& tally, const Options& options) {
  if (tally.runs >= plan.runs || (tally.runs >= plan.patience && tally.cut_off == tally.runs)) {
    return true;
  }
  if (tally.goal->is_comparison()) {
    return is_comparison_settled(tally, options);
  }
  if (!plan.sprt) {
    return tally.has_infinite_run() && !options.runs;
  }
  // If the two readings of the runs that were cut off lead opposite ways, neither will turn.
  const std::int64_t failures = tally.runs - tally.cut_off - tally.successes;
  return plan.sprt->decide(tally.successes, failures + tally.cut_off) != Side::open &&
         plan.sprt->decide(tally.successes + tally.cut_off, failures) != Side::open;
}

}  // namespace sosie::check
