#include "analyses/mutation/models/series.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runs/run_loop.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

/// Is called for each goal and run that the step limit cuts off. Returns whether to end the series.
using OnCutOff = std::function<bool(std::size_t goal, std::int64_t run)>;

/// A campaign gives each mutant one thread, so these runs are not spread over threads again.
Series sample_outcomes(Simulator& simulator, const Request& request, std::int64_t runs,
                       const OnCutOff& on_cut_off, Session& session) {
  if (session.is_stopping()) {
    return {.end = Series::End::stopped};
  }
  Series series{.samples = Samples(simulator.goal_count())};
  std::int64_t steps = 0;
  const auto take = [&](std::int64_t run, std::span<const Outcome> outcomes) {
    series.run = run;
    steps += std::ranges::max(outcomes, {}, &Outcome::steps).steps;
    for (std::size_t goal = 0; goal < outcomes.size(); ++goal) {
      series.samples[goal].push_back(outcomes[goal].cut_off ? std::nan("") : outcomes[goal].value);
      if (outcomes[goal].cut_off && on_cut_off && on_cut_off(goal, run)) {
        series.end = Series::End::timed_out;
      }
    }
    if (series.end == Series::End::complete && run + 1 < runs && session.is_stopping()) {
      series.end = Series::End::stopped;
    }
    return series.end == Series::End::complete;
  };
  RunLoop loop(simulator, request, session.interrupt());
  JobEnd end = loop.make(0, runs, loop.all_goals(), take);
  if (end.failure) {
    series.end = Series::End::failed;
    series.run = end.failure->run;
    series.failure = std::move(end.failure->diagnostic);
  } else if (end.interrupted) {
    series.end = Series::End::stopped;
  }
  session.steps += steps;
  return series;
}

Observations observations_of(const Baseline& baseline, std::size_t goal) {
  const std::span<const double> values = baseline.samples[goal];
  const auto shared = static_cast<std::size_t>(baseline.criterion.runs);
  return {.original = values.first(shared),
          .reference = values.subspan(shared),
          .is_pass_or_fail = baseline.is_pass_or_fail[goal]};
}

bool is_same_outcome(double first, double second) {
  return first == second || (std::isnan(first) && std::isnan(second));
}

Trial compared(const Baseline& baseline, const Samples& samples) {
  Trial trial{.end = Trial::End::compared};
  for (std::size_t goal = 0; goal < samples.size(); ++goal) {
    Observations seen = observations_of(baseline, goal);
    seen.mutant = samples[goal];
    trial.has_acted |= !std::ranges::equal(seen.original, seen.mutant, is_same_outcome);
    trial.comparisons.push_back(baseline.criterion.compare(seen));
  }
  return trial;
}

}  // namespace

Series run_original(Simulator& simulator, const Request& request,
                    const StatisticalCriterion& criterion, Session& session) {
  return sample_outcomes(simulator, request, criterion.runs + criterion.reference_runs(), {},
                         session);
}

Trial run_trial(Simulator& simulator, const Request& request, const Baseline& baseline,
                Session& session) {
  const StatisticalCriterion& criterion = baseline.criterion;
  std::vector<TimeoutRule> rules(baseline.samples.size());
  for (std::size_t goal = 0; goal < rules.size(); ++goal) {
    rules[goal] = criterion.timeout_rule(observations_of(baseline, goal), baseline.comparisons);
  }
  std::vector<std::int64_t> timeouts(rules.size());
  const auto kills = [&](std::size_t goal, std::int64_t run) {
    // Without a test of timeouts, only the last tick can cut a run off.
    return criterion.tests_timeouts &&
           !std::isnan(baseline.samples[goal][static_cast<std::size_t>(run)]) &&
           rules[goal].kills(++timeouts[goal], run + 1);
  };
  const Series series = sample_outcomes(simulator, request, criterion.runs, kills, session);
  switch (series.end) {
    case Series::End::complete:
      return compared(baseline, series.samples);
    case Series::End::timed_out:
      return {.end = Trial::End::timed_out,
              .has_acted = true,
              .detail = fmt::format(
                  "{} of the first {} reached the step limit, where the original's did not",
                  with_commas(std::ranges::max(timeouts)), counted(series.run + 1, "run"))};
    case Series::End::failed:
      return {.end = Trial::End::failed,
              .has_acted = true,
              .detail = fmt::format("run {} failed: {}", series.run, series.failure.brief_cause())};
    case Series::End::stopped:
      break;
  }
  return {};
}

}  // namespace sosie::mutation
