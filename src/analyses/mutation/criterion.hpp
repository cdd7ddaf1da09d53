#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "analyses/mutation/kill_criterion.hpp"
#include "analyses/mutation/trial.hpp"

namespace sosie::mutation {

/// One outcome in the runs of one test. It is not a number where a run was cut off or timed out.
struct Observations {
  /// The runs of these two have the same seeds.
  std::span<const double> original;
  std::span<const double> mutant = {};
  /// Further runs of the original, which have other seeds.
  std::span<const double> reference = {};
  bool is_pass_or_fail = false;
};

/// How many timeouts of a mutant kill it. Only those count in which the original's run with the
/// same seed has none. Further runs cannot undo a kill, so they need not be made.
struct TimeoutRule {
  std::int64_t in_all_runs = 1;
  /// Fewer are enough among the first runs, which spares most of the work on a mutant that hangs.
  std::int64_t first_runs = 0;
  std::int64_t in_first_runs = 0;

  [[nodiscard]] bool kills(std::int64_t timeouts, std::int64_t runs_made) const {
    return timeouts >= in_all_runs || (runs_made <= first_runs && timeouts >= in_first_runs);
  }
};

/// The least change in the probability of a goal that a criterion detects with 80% power.
struct DetectableEffect {
  /// If the mutant changes outcomes in one direction only. It must then change `runs` of them.
  double one_way = 0;
  std::int64_t runs = 0;
  /// If the mutant's runs are independent of the original's, and half of those pass.
  double unrelated = 0;
};

/// The kill criterion for a subject whose runs are random: a statistical test of their outcomes.
struct KillCriterion {
  std::int64_t runs = 10;
  double alpha = 0.01;
  /// A test of the pairs of runs that share a seed, or else the Mann-Whitney U test.
  bool is_paired = false;
  /// Whether `alpha` holds for all tests and outcomes of a mutant together, by Holm's method.
  bool is_corrected = false;
  /// Whether the number of timeouts is tested too, with a part of `alpha`.
  bool tests_timeouts = false;
  /// Whether some outcome is a number, and not pass or fail.
  bool has_numbers = false;

  /// The criterion of Yun et al., which puts no bound on the chance of a false kill.
  [[nodiscard]] bool is_of_yun() const { return !is_paired && !is_corrected; }
  /// Further runs of the original, after the first `runs`. Mann-Whitney's test needs independent
  /// samples, and those with shared seeds are not.
  [[nodiscard]] std::int64_t reference_runs() const;
  /// Tests one outcome. A paired test needs as many runs of the mutant as of the original.
  [[nodiscard]] Comparison compare(const Observations& seen) const;
  /// Derives the rule from the original's runs, for one of so many comparisons. Without
  /// `tests_timeouts`, the first timeout kills.
  [[nodiscard]] TimeoutRule timeout_rule(const Observations& seen, std::size_t comparisons) const;
  /// What the least of so many p-values must be below.
  [[nodiscard]] double level(std::size_t comparisons) const;
  /// Throws `InputError` if no outcomes could ever give a p-value below that level.
  void require_power(std::size_t comparisons) const;
  /// `other_kills` says what else kills a mutant, and `detectable` is for the JSON.
  [[nodiscard]] CriterionSummary summary(
      const std::string& other_kills, const std::optional<DetectableEffect>& detectable = {}) const;
};

/// The criterion must be paired, and have passed `require_power`.
DetectableEffect detectable_effect(const KillCriterion& criterion, std::size_t comparisons);

}  // namespace sosie::mutation
