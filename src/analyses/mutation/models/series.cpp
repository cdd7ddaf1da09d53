#include "analyses/mutation/models/series.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runs/run_loop.hpp"
#include "support/text.hpp"

namespace sosie::mutation {

/// Is called after each run, with the outcomes so far. Gives the end of the series, which is
/// `complete` if it goes on.
using AfterRun = std::function<Series::End(const Samples&)>;

/// Collects the outcomes of consecutive runs. A campaign gives each mutant one thread, so these
/// runs are not spread over threads again.
class SeriesBuilder {
 public:
  SeriesBuilder(Simulator& simulator, const Request& request, std::int64_t runs, AfterRun after_run,
                Session& session)
      : simulator_(simulator),
        request_(request),
        runs_(runs),
        after_run_(std::move(after_run)),
        session_(session),
        series_{.end = session.is_stopping() ? Series::End::stopped : Series::End::complete,
                .samples = Samples(simulator.goal_count())} {}
  SeriesBuilder(const SeriesBuilder&) = delete;
  SeriesBuilder& operator=(const SeriesBuilder&) = delete;
  ~SeriesBuilder() { session_.steps += steps_; }

  [[nodiscard]] std::int64_t next_run() const { return std::ssize(series_.samples.front()); }
  [[nodiscard]] bool goes_on() const {
    return series_.end == Series::End::complete && next_run() < runs_;
  }

  void make_runs(std::int64_t count) {
    const auto take = [&](std::int64_t /*run*/, std::span<const Outcome> outcomes) {
      steps_ += std::ranges::max(outcomes, {}, &Outcome::steps).steps;
      for (std::size_t goal = 0; goal < outcomes.size(); ++goal) {
        series_.samples[goal].push_back(outcomes[goal].cut_off ? std::nan("")
                                                               : outcomes[goal].value);
      }
      end_run();
      return goes_on();
    };
    RunLoop& loop = loop_ ? *loop_ : loop_.emplace(simulator_, request_, session_.interrupt());
    JobEnd end = loop.make(next_run(), count, loop.all_goals(), take);
    if (end.failure) {
      series_.end = Series::End::failed;
      series_.run = end.failure->run;
      series_.failure = std::move(end.failure->diagnostic);
    } else if (end.interrupted) {
      series_.end = Series::End::stopped;
    }
  }

  void copy_run(const Samples& original) {
    for (std::size_t goal = 0; goal < original.size(); ++goal) {
      series_.samples[goal].push_back(original[goal][series_.samples[goal].size()]);
    }
    end_run();
  }

  Series finish() { return std::move(series_); }

 private:
  void end_run() {
    series_.run = next_run() - 1;
    series_.end = after_run_ ? after_run_(series_.samples) : Series::End::complete;
    if (goes_on() && session_.is_stopping()) {
      series_.end = Series::End::stopped;
    }
  }

  Simulator& simulator_;
  const Request& request_;
  std::int64_t runs_;
  AfterRun after_run_;
  Session& session_;
  std::optional<RunLoop> loop_;
  Series series_;
  std::int64_t steps_ = 0;
};

namespace {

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

/// With fewer runs than the criterion has, this is an early look.
Trial compared(const Baseline& baseline, const Samples& samples) {
  const StatisticalCriterion& criterion = baseline.criterion;
  Trial trial{.end = Trial::End::compared};
  for (std::size_t goal = 0; goal < samples.size(); ++goal) {
    Observations seen = observations_of(baseline, goal);
    seen.mutant = samples[goal];
    seen.original = seen.original.first(seen.mutant.size());
    trial.has_acted |= !std::ranges::equal(seen.original, seen.mutant, is_same_outcome);
    trial.comparisons.push_back(std::ssize(seen.mutant) < criterion.runs
                                    ? criterion.compare_early(seen)
                                    : criterion.compare(seen));
  }
  return trial;
}

/// Whether an early look kills the mutant. An improvement does not end the trial: a mutant counts
/// as better only on all its runs, of which a later one may fail or be far worse.
bool is_decisive(const Trial& look, const Baseline& baseline) {
  const double level = baseline.criterion.stopping_level(baseline.comparisons);
  for (std::size_t goal = 0; goal < look.comparisons.size(); ++goal) {
    const Comparison& comparison = look.comparisons[goal];
    if (comparison.p_value < level &&
        !is_improvement(comparison, baseline.outcomes[goal].is_more_better)) {
      return true;
    }
  }
  return false;
}

}  // namespace

/// Counts the runs that reach the step limit where the original's do not.
class TimeoutCounter {
 public:
  explicit TimeoutCounter(const Baseline& baseline)
      : baseline_(baseline), timeouts_(baseline.samples.size()) {
    for (std::size_t goal = 0; goal < timeouts_.size(); ++goal) {
      rules_.push_back(
          baseline.criterion.timeout_rule(observations_of(baseline, goal), baseline.comparisons));
    }
  }

  /// Counts the latest run, and gives whether it kills the mutant.
  bool kills(const Samples& samples) {
    bool is_killed = false;
    // Without a test of timeouts, only the last tick can cut a run off.
    for (std::size_t goal = 0; baseline_.criterion.tests_timeouts && goal < samples.size();
         ++goal) {
      const std::vector<double>& values = samples[goal];
      if (std::isnan(values.back()) && !std::isnan(baseline_.samples[goal][values.size() - 1])) {
        is_killed |= rules_[goal].kills(++timeouts_[goal], std::ssize(values));
      }
    }
    return is_killed;
  }

  [[nodiscard]] std::int64_t most() const { return std::ranges::max(timeouts_); }

 private:
  const Baseline& baseline_;
  std::vector<TimeoutRule> rules_;
  std::vector<std::int64_t> timeouts_;
};

Series run_original(Simulator& simulator, const Request& request,
                    const StatisticalCriterion& criterion, Session& session) {
  const std::int64_t runs = criterion.runs + criterion.reference_runs();
  SeriesBuilder series(simulator, request, runs, {}, session);
  if (series.goes_on()) {
    series.make_runs(runs);
  }
  return series.finish();
}

class OngoingTrial::State {
 public:
  State(Simulator& simulator, Request request, const Baseline& baseline, TrialPlan plan,
        Session& session)
      : simulator_(simulator),
        request_(std::move(request)),
        baseline_(baseline),
        plan_(std::move(plan)),
        looks_(plan_.may_stop ? baseline.criterion.early_looks() : std::vector<std::int64_t>{}),
        timeouts_(baseline_),
        series_(
            simulator, request_, baseline.criterion.runs,
            [this](const Samples& samples) { return after_run(samples); }, session) {
    plan_.is_unchanged.resize(static_cast<std::size_t>(baseline.criterion.runs));
  }

  bool advance(std::int64_t count) {
    const std::int64_t end = std::min(series_.next_run() + count, baseline_.criterion.runs);
    const auto first = plan_.is_unchanged.cbegin();
    while (series_.goes_on() && series_.next_run() < end) {
      const auto next = first + series_.next_run();
      if (*next) {
        series_.copy_run(baseline_.samples);
      } else {
        series_.make_runs(std::find(next, first + end, true) - next);
      }
    }
    return series_.goes_on();
  }

  Trial finish() {
    const Series series = series_.finish();
    switch (series.end) {
      case Series::End::complete:
      case Series::End::decided:
        return compared(baseline_, series.samples);
      case Series::End::timed_out:
        return {.end = Trial::End::timed_out,
                .has_acted = true,
                .detail = fmt::format(
                    "{} of the first {} reached the step limit, where the original's did not",
                    with_commas(timeouts_.most()), counted(series.run + 1, "run"))};
      case Series::End::failed:
        return {
            .end = Trial::End::failed,
            .has_acted = true,
            .detail = fmt::format("run {} failed: {}", series.run, series.failure.brief_cause())};
      case Series::End::stopped:
        break;
    }
    return {};
  }

 private:
  Series::End after_run(const Samples& samples) {
    if (timeouts_.kills(samples)) {
      return Series::End::timed_out;
    }
    const std::int64_t made = std::ssize(samples.front());
    if (!std::ranges::binary_search(looks_, made)) {
      return Series::End::complete;
    }
    if (is_decisive(compared(baseline_, samples), baseline_)) {
      return Series::End::decided;
    }
    if (made == looks_.front()) {
      simulator_.anticipate(plan_.likely_runs, 1);
    }
    return Series::End::complete;
  }

  Simulator& simulator_;
  Request request_;
  Baseline baseline_;
  TrialPlan plan_;
  std::vector<std::int64_t> looks_;
  TimeoutCounter timeouts_;
  SeriesBuilder series_;
};

OngoingTrial::OngoingTrial(Simulator& simulator, Request request, const Baseline& baseline,
                           TrialPlan plan, Session& session)
    : state_(std::make_unique<State>(simulator, std::move(request), baseline, std::move(plan),
                                     session)) {}

OngoingTrial::~OngoingTrial() = default;

bool OngoingTrial::advance(std::int64_t count) {
  return state_->advance(count);
}

Trial OngoingTrial::finish() {
  return state_->finish();
}

}  // namespace sosie::mutation
