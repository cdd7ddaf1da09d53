#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analyses/mutation/kill_criterion.hpp"
#include "analyses/mutation/trial.hpp"

namespace sosie::mutation {

/// The values of one outcome in the runs of one test. A run that was cut off or timed out has NaN.
struct Observations {
  /// The runs of these two have the same seeds.
  std::span<const double> original;
  std::span<const double> mutant = {};
  /// Further runs of the original, which have other seeds.
  std::span<const double> reference = {};
  bool is_pass_or_fail = false;
};

/// How many timeouts kill a mutant. A timeout counts only if the original's run with the same seed
/// has none. Further runs cannot undo a kill, so they need not be made.
struct TimeoutRule {
  std::int64_t in_all_runs = 1;
  /// `in_first_runs` timeouts within the first `first_runs` also kill, which saves most of the work
  /// on a mutant that hangs.
  std::int64_t first_runs = 0;
  std::int64_t in_first_runs = 0;

  [[nodiscard]] bool kills(std::int64_t timeouts, std::int64_t runs_made) const {
    return timeouts >= in_all_runs || (runs_made <= first_runs && timeouts >= in_first_runs);
  }
};

/// The least change in the probability of a goal that a criterion detects with 80% power.
struct DetectableEffect {
  /// The change if the mutant alters outcomes in one direction only. A kill then takes `runs`
  /// altered runs.
  double one_way = 0;
  std::int64_t runs = 0;
  /// The change if the mutant's runs are independent of the original's, of which half pass.
  double unrelated = 0;
};

/// The kill criterion for a subject whose runs are random: a statistical test of their outcomes.
struct StatisticalCriterion {
  std::int64_t runs = 10;
  double alpha = 0.01;
  /// Whether runs that share a seed are tested as pairs. Otherwise the Mann-Whitney U test is used.
  bool is_paired = false;
  /// Whether `alpha` holds for all tests and outcomes of a mutant together, by Holm's method.
  bool is_corrected = false;
  /// Whether the number of timeouts is tested too, with a part of `alpha`.
  bool tests_timeouts = false;
  /// Whether some outcome is a number, and not pass or fail.
  bool has_numbers = false;
  /// Whether the runs so far are tested now and then, with a part of `alpha`, so that a clear kill
  /// needs few runs. The test must be paired.
  bool stops_early = false;

  /// Whether this is the criterion of Yun et al., which puts no bound on the chance of a false
  /// kill.
  [[nodiscard]] bool is_of_yun() const { return !is_paired && !is_corrected; }
  /// The number of further runs of the original, after the first `runs`. The Mann-Whitney test
  /// needs independent samples, and runs with shared seeds are not independent.
  [[nodiscard]] std::int64_t reference_runs() const;
  /// Tests one outcome. A paired test needs as many runs of the mutant as of the original.
  [[nodiscard]] Comparison compare(const Observations& seen) const;
  /// The numbers of runs after which a trial may stop, in ascending order.
  [[nodiscard]] std::vector<std::int64_t> early_looks() const;
  /// Tests one outcome on the runs up to one of those looks. The p-value allows for all looks.
  [[nodiscard]] Comparison compare_early(const Observations& seen) const;
  /// A trial stops at a p-value below this. It is at most `level`, and for the usual levels it does
  /// not depend on that, so that a stored trial outlasts a further test.
  [[nodiscard]] double stopping_level(std::size_t comparisons) const;
  /// Makes the p-values from `compare` allow for the early looks.
  void allow_for_looks(Trial& trial) const;
  /// Derives the rule from the original's runs, for one of so many comparisons. Without
  /// `tests_timeouts`, the first timeout kills.
  [[nodiscard]] TimeoutRule timeout_rule(const Observations& seen, std::size_t comparisons) const;
  /// The level that the least of `comparisons` p-values must be below for a kill.
  [[nodiscard]] double level(std::size_t comparisons) const;
  /// Throws `InputError` if no outcomes could ever give a p-value below that level.
  void require_power(std::size_t comparisons) const;
  /// `other_kills` says what else kills a mutant, and `detectable` is for the JSON.
  [[nodiscard]] KillCriterion summary(const std::string& other_kills,
                                      const std::optional<DetectableEffect>& detectable = {}) const;
};

/// The criterion must be paired, and have passed `require_power`.
DetectableEffect detectable_effect(const StatisticalCriterion& criterion, std::size_t comparisons);

}  // namespace sosie::mutation
