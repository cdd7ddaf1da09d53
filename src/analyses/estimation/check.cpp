// Statistical model checking in two stages. Pilot runs first show what the plan of a goal depends
// on, such as a variance or the share of runs that are cut off. The main runs then feed a tally for
// each goal until its plan is complete.
//
// The stages use disjoint run numbers, so the plan is independent of the runs that the interval is
// computed from. Outcomes arrive in run order, so a sequential plan stops at the same run with any
// number of threads.

#include "analyses/estimation/check.hpp"

#include <algorithm>

#include "analyses/estimation/conclude.hpp"

namespace sosie::estimation {
namespace {

/// Pilot runs are numbered beyond all main runs, so that the two share no seed.
constexpr std::int64_t first_pilot_run = limits::count;

/// Feeds each goal's tally until it has enough. `runs_needed(goal)` gives the number of further
/// runs that it surely needs, which is 0 only then.
template <typename RunsNeeded>
class Tallies final : public Consumer {
 public:
  Tallies(std::vector<Tally>& tallies, const GoalSet& wanted, RunsNeeded runs_needed)
      : tallies_(tallies), runs_needed_(runs_needed) {
    for (std::size_t goal = 0; goal < wanted.size(); ++goal) {
      if (wanted[goal]) {
        open_.push_back(goal);
      }
    }
  }

  [[nodiscard]] GoalSet wanted() const override {
    GoalSet goals(tallies_.size());
    for (const std::size_t goal : open_) {
      goals[goal] = true;
    }
    return goals;
  }

  void take(const RunBatch& batch) override {
    std::erase_if(open_, [&](std::size_t goal) { return feed(goal, batch); });
  }

 private:
  /// Tells whether the goal has enough runs.
  bool feed(std::size_t goal, const RunBatch& batch) {
    std::int64_t needed = 1;
    for (std::int64_t taken = 0; needed > 0 && taken < batch.complete;) {
      const std::int64_t end = taken + std::min(needed, batch.complete - taken);
      tallies_[goal].add(batch, goal, taken, end);
      taken = end;
      needed = runs_needed_(goal);
    }
    return needed == 0;
  }

  std::vector<Tally>& tallies_;
  RunsNeeded runs_needed_;
  std::vector<std::size_t> open_;
};

std::int64_t pilot_runs_surely_needed(const Tally& pilot, const Options& options) {
  return is_pilot_done(pilot, options) ? 0 : 1;
}

RunSeries series_for(const std::vector<Plan>& plans) {
  RunSeries series;
  for (const Plan& plan : plans) {
    series.at_least = std::max(series.at_least, plan.is_sequential ? 0 : plan.runs);
    series.at_most = std::max(series.at_most, plan.runs);
  }
  return series;
}

}  // namespace

Result check(Simulator& simulator, const Request& request, const std::vector<Property>& goals,
             bool is_discrete, const Options& options, Execution execution,
             const Progress& progress) {
  std::optional<std::int64_t> total;
  if (progress) {
    execution.on_progress = [&](std::int64_t done) {
      progress(done, total && done <= *total ? total : std::nullopt);
    };
  }
  std::vector<Tally> tallies;
  std::vector<Options> own(goals.size(), options);
  GoalSet piloted;
  for (const Property& goal : goals) {
    own[tallies.size()].runs = options.runs ? options.runs : goal.runs;
    const bool may_be_cut_off =
        !is_discrete || horizon_of(goal) > static_cast<double>(request.max_steps);
    piloted.push_back(needs_pilot(goal, may_be_cut_off, own[tallies.size()]));
    Tally& tally = tallies.emplace_back();
    tally.goal = &goal;
    tally.support = simulator.support(tallies.size() - 1);
    tally.max_steps = request.max_steps;
    if (options.keeps_distributions) {
      tally.distribution = distribution_for(goal);
    }
  }

  std::vector<Tally> pilots = tallies;
  Tallies pilot_consumer(pilots, piloted, [&](std::size_t goal) {
    return pilot_runs_surely_needed(pilots[goal], options);
  });
  const JobEnd pilot_end = run_series(simulator, request, {first_pilot_run, 0, limits::count},
                                      pilot_consumer, execution);

  std::vector<Plan> plans;
  GoalSet open;
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    const Plan& plan = plans.emplace_back(make_plan(pilots[goal], own[goal]));
    if (plan.method == Method::betting) {
      tallies[goal].least_bets.emplace(
          tallies[goal].support, plan.is_sequential ? std::nullopt : std::optional(plan.runs));
    }
    open.push_back(plan.runs > 0);
    if (!open.back()) {
      // One infinite run proves that the expectation is infinite, even if it is a pilot run.
      tallies[goal] = pilots[goal];
    }
  }
  Result result{{}, pilot_end};
  if (!pilot_end.interrupted) {
    // The main runs are made even if a pilot run failed, so that the failure can be reported with a
    // low run number if one of them fails too.
    const RunSeries series = series_for(plans);
    total = series.at_least > 0 ? std::optional(series.at_least) : std::nullopt;
    Tallies consumer(tallies, open, [&](std::size_t goal) {
      return runs_surely_needed(plans[goal], tallies[goal], own[goal]);
    });
    result.end = run_series(simulator, request, series, consumer, execution);
  }
  if (!result.end.failure) {
    result.end.failure = pilot_end.failure;
  }
  for (std::size_t goal = 0; goal < goals.size() && !result.end.failure; ++goal) {
    result.goals.push_back(conclude(plans[goal], tallies[goal], own[goal]));
  }
  return result;
}

}  // namespace sosie::estimation
