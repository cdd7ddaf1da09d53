// Runs the mutants of policies and compares them with the original. The mutants of one test and
// seed go to SUMO as one job, in which they share the simulation until their lights differ.
//
// A trial depends only on the mutant's runs up to the timeout that kills it. So later runs can be
// skipped, and neither the order of the work nor the number of threads changes a result.

#include "subjects/traffic/policy_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace sosie::traffic {
namespace {

using mutation::Trial;

/// What is kept of a mutant's run.
struct MutantRun {
  bool is_made = false;
  /// Whether it timed out although the original's run with this seed did not.
  bool has_timed_out = false;
  /// How it has ended, if it stalled before the timeout.
  std::string stall = {};
  bool has_fired = false;
  bool has_acted = false;
  std::optional<double> value = {};
};

/// What a mutant's runs in one test are judged against, derived from the original's runs.
struct OriginalBaseline {
  double timeout = 0;
  /// If the original has gridlocks, they do not count as timeouts.
  bool has_gridlocks = false;
  std::vector<double> reference = {};
  mutation::TimeoutRule rule = {};

  [[nodiscard]] bool is_timeout(const RunResult& result) const {
    return result.seconds > timeout || (result.end == RunResult::End::stalled && !has_gridlocks);
  }
};

/// The positions of the policies in `these` that `others` do not have as they are.
std::vector<std::size_t> changed_in(const Policies& these, const Policies& others) {
  std::vector<std::size_t> changed;
  for (std::size_t at = 0; at < these.size(); ++at) {
    if (at >= others.size() || these[at].meaning != others[at].meaning ||
        these[at].priority != others[at].priority) {
      const auto is_twin = [&](const Policy& other) {
        return other.meaning == these[at].meaning && other.priority == these[at].priority;
      };
      // If the number of policies is the same, a change in their order counts too.
      if (these.size() == others.size() || std::ranges::none_of(others, is_twin)) {
        changed.push_back(at);
      }
    }
  }
  return changed;
}

bool has_fired(const RunResult& result, const std::vector<std::size_t>& policies) {
  return std::ranges::any_of(policies,
                             [&](std::size_t policy) { return result.firings.at(policy) > 0; });
}

class PolicyRuns {
 public:
  PolicyRuns(const PolicyRunSetup& rules, const std::vector<Version>& mutants)
      : rules_(rules),
        mutants_(mutants),
        tests_(rules.originals.size()),
        runs_(static_cast<std::size_t>(rules.criterion.runs)),
        mutant_runs_(mutants.size() * tests_, std::vector<MutantRun>(runs_)) {
    for (const auto& results : rules.originals) {
      baselines_.push_back(baseline_from(results));
    }
  }

  std::vector<std::vector<Trial>> run_all() {
    // Stored runs are recalled first, so that no thread makes runs that a stored timeout makes
    // needless.
    rules_.session.for_each(mutant_runs_.size(),
                            [&](std::size_t at) { recall(at / tests_, at % tests_); });
    // Mutants share ticks only within a job, so they are split among jobs only to keep all threads
    // busy, or if reuse is off.
    const std::size_t run_specs = tests_ * runs_;
    const auto threads = static_cast<std::size_t>(rules_.session.worker_slots());
    const std::size_t parts =
        rules_.session.options().reuses
            ? std::min(mutants_.size(), std::max<std::size_t>(threads / run_specs, 1))
            : mutants_.size();
    rules_.session.for_each_on_worker_slots(run_specs * parts, [&](std::size_t task) {
      const std::size_t part = task % parts;
      run(task / parts % tests_, task / parts / tests_, part * mutants_.size() / parts,
          (part + 1) * mutants_.size() / parts);
    });
    std::vector<std::vector<Trial>> trials(mutants_.size());
    for (std::size_t at = 0; at < mutant_runs_.size(); ++at) {
      trials[at / tests_].push_back(trial_of(mutant_runs_[at], at % tests_));
    }
    return trials;
  }

 private:
  using Results = std::span<const std::optional<RunResult>>;

  [[nodiscard]] OriginalBaseline baseline_from(Results results) const {
    const mutation::StatisticalCriterion& criterion = rules_.criterion;
    const auto references = static_cast<std::size_t>(criterion.reference_runs());
    // A test of timeouts is exact only if their limit comes from none of the runs that it compares.
    const Results pilot = criterion.tests_timeouts ? results.subspan(runs_ + references) : results;
    OriginalBaseline baseline{
        rules_.testbed.timeout_beside({pilot.begin(), pilot.end()}),
        std::ranges::any_of(pilot, [](const std::optional<RunResult>& result) {
          return result && result->end == RunResult::End::stalled;
        })};
    baseline.reference = values_of(results.subspan(runs_, references), baseline);
    const std::vector<double> shared = values_of(results.first(runs_), baseline);
    baseline.rule =
        criterion.timeout_rule({.original = shared, .reference = baseline.reference}, tests_);
    return baseline;
  }

  /// The metric's value, or NaN for a timeout. It is empty if the run has none of the metric's
  /// vehicles.
  [[nodiscard]] std::optional<double> value_of(const RunResult& result,
                                               const OriginalBaseline& baseline) const {
    return baseline.is_timeout(result) ? std::nan("") : rules_.metric.of(result);
  }

  [[nodiscard]] std::vector<double> values_of(Results results,
                                              const OriginalBaseline& baseline) const {
    std::vector<double> values;
    for (const std::optional<RunResult>& result : results) {
      if (const auto value = result ? value_of(*result, baseline) : std::nullopt) {
        values.push_back(*value);
      }
    }
    return values;
  }

  /// The shortest prefix of the runs whose timeouts kill the mutant. It is empty if there is none.
  [[nodiscard]] std::span<const MutantRun> fatal_runs(std::span<const MutantRun> runs,
                                                      std::size_t test) const {
    std::int64_t timeouts = 0;
    for (std::size_t made = 1; made <= runs.size(); ++made) {
      if (runs[made - 1].has_timed_out &&
          baselines_[test].rule.kills(++timeouts, static_cast<std::int64_t>(made))) {
        return runs.first(made);
      }
    }
    return {};
  }

  void recall(std::size_t mutant, std::size_t test) {
    for (std::size_t number = 0; number < runs_; ++number) {
      const std::optional<RunResult>& original = rules_.originals[test][number];
      const RunSpec run_spec{test, static_cast<std::int64_t>(number), baselines_[test].timeout};
      if (const auto result =
              original ? rules_.testbed.recall(run_spec, mutants_[mutant]) : std::nullopt) {
        mutant_runs_[mutant * tests_ + test][number] =
            mutant_run_of(mutants_[mutant], *result, *original, test);
      }
    }
  }

  /// The mutants from `first` up to `end` that lack this run, and that earlier timeouts have not
  /// killed.
  std::vector<const Version*> still_open(std::size_t test, std::size_t number, std::size_t first,
                                         std::size_t end) {
    const std::scoped_lock lock(mutex_);
    std::vector<const Version*> open;
    for (std::size_t mutant = first; mutant < end; ++mutant) {
      const std::span<const MutantRun> runs = mutant_runs_[mutant * tests_ + test];
      if (!runs[number].is_made && fatal_runs(runs.first(number), test).empty()) {
        open.push_back(&mutants_[mutant]);
      }
    }
    return open;
  }

  void run(std::size_t test, std::size_t number, std::size_t first, std::size_t end) {
    const std::optional<RunResult>& original = rules_.originals[test][number];
    const std::vector<const Version*> open =
        original ? still_open(test, number, first, end) : std::vector<const Version*>{};
    rules_.session.settle(static_cast<std::int64_t>(end - first - open.size()));
    const auto results = rules_.testbed.run(
        {test, static_cast<std::int64_t>(number), baselines_[test].timeout}, open);
    const std::scoped_lock lock(mutex_);
    for (std::size_t at = 0; at < open.size(); ++at) {
      if (results[at]) {
        const auto mutant = static_cast<std::size_t>(open[at] - mutants_.data());
        mutant_runs_[mutant * tests_ + test][number] =
            mutant_run_of(*open[at], *results[at], *original, test);
      }
    }
  }

  [[nodiscard]] MutantRun mutant_run_of(const Version& mutant, const RunResult& result,
                                        const RunResult& original, std::size_t test) const {
    const Policies& before = rules_.original.policies;
    const OriginalBaseline& baseline = baselines_[test];
    const bool has_stalled =
        result.seconds <= baseline.timeout && result.end == RunResult::End::stalled;
    return {.is_made = true,
            .has_timed_out = baseline.is_timeout(result) && !baseline.is_timeout(original),
            .stall = has_stalled ? result.how_it_ends() : "",
            .has_fired = has_fired(result, changed_in(mutant.policies, before)) ||
                         has_fired(original, changed_in(before, mutant.policies)),
            .has_acted = result.course != original.course,
            .value = value_of(result, baseline)};
  }

  [[nodiscard]] std::string timeouts_in(std::span<const MutantRun> runs, std::size_t test) const {
    const auto first = std::ranges::find_if(runs, &MutantRun::has_timed_out);
    const auto count = std::ranges::count_if(runs, &MutantRun::has_timed_out);
    const std::string text =
        first->stall.empty() ? fmt::format("run {} was not over after {:.0f} s",
                                           first - runs.begin(), baselines_[test].timeout)
                             : fmt::format("run {} ended {}", first - runs.begin(), first->stall);
    return count == 1 ? text
                      : fmt::format("{} of the first {} timed out: {}", count,
                                    counted(std::ssize(runs), "run"), text);
  }

  [[nodiscard]] mutation::Comparison compare(const std::vector<MutantRun>& mutant_runs,
                                             std::size_t test) const {
    std::vector<double> before;
    std::vector<double> after;
    for (std::size_t number = 0; number < runs_; ++number) {
      if (!mutant_runs[number].is_made) {
        continue;
      }
      const std::optional<double> original =
          value_of(*rules_.originals[test][number], baselines_[test]);
      const std::optional<double> value = mutant_runs[number].value;
      // A value that only one run of a pair lacks counts as 0, since dropping the pair would bias
      // the test.
      const bool needs_both = rules_.criterion.is_paired && (original || value);
      if (original || needs_both) {
        before.push_back(original.value_or(0));
      }
      if (value || needs_both) {
        after.push_back(value.value_or(0));
      }
    }
    return rules_.criterion.compare({before, after, baselines_[test].reference});
  }

  [[nodiscard]] Trial trial_of(const std::vector<MutantRun>& mutant_runs, std::size_t test) const {
    if (const std::span<const MutantRun> fatal = fatal_runs(mutant_runs, test); !fatal.empty()) {
      return {.end = Trial::End::timed_out, .has_acted = true, .detail = timeouts_in(fatal, test)};
    }
    const bool lacks_runs = !std::ranges::all_of(mutant_runs, &MutantRun::is_made);
    if (lacks_runs && rules_.session.is_stopping()) {
      return {};
    }
    return {.end = Trial::End::compared,
            .comparisons = {compare(mutant_runs, test)},
            .has_fired = std::ranges::any_of(mutant_runs, &MutantRun::has_fired),
            .has_acted = std::ranges::any_of(mutant_runs, &MutantRun::has_acted),
            .lacks_runs = lacks_runs};
  }

  const PolicyRunSetup& rules_;
  const std::vector<Version>& mutants_;
  std::size_t tests_;
  std::size_t runs_;
  /// One baseline for each test.
  std::vector<OriginalBaseline> baselines_;
  std::mutex mutex_;
  /// For each mutant and test, its runs.
  std::vector<std::vector<MutantRun>> mutant_runs_;
};

}  // namespace

std::int64_t runs_of_original(const mutation::StatisticalCriterion& criterion) {
  constexpr std::int64_t most_pilot_runs = 5;
  return criterion.runs + criterion.reference_runs() +
         (criterion.tests_timeouts ? std::min(criterion.runs, most_pilot_runs) : 0);
}

std::vector<std::vector<Trial>> run_policy_mutants(const PolicyRunSetup& rules,
                                                   const std::vector<Version>& mutants) {
  return PolicyRuns(rules, mutants).run_all();
}

}  // namespace sosie::traffic
