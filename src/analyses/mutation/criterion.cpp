// The hypothesis tests that decide a kill: McNemar's test or a test by betting on paired runs, or
// the Mann-Whitney U test against independent reference runs.
//
// Except under the criterion of Yun et al., a mutant whose outcomes have the original's
// distribution is killed with a probability of at most alpha, however its runs depend on the
// original's. Where runs can time out, there are several ways to a kill, and each gets a fixed
// share of alpha (Bonferroni's inequality). So do the early looks of a group sequential test. They
// get so little, as in the rule of Haybittle and Peto, that the test of all runs keeps its power.

#include "analyses/mutation/criterion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stats/binomial.hpp"
#include "stats/normal.hpp"
#include "stats/paired_tests.hpp"
#include "stats/rank_tests.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

constexpr double power = 0.8;

/// The shares of alpha. With reference runs, timeouts get all that the values leave. Without them,
/// the last three shares divide it.
constexpr double share_of_values = 0.8;
constexpr double share_of_timeouts = 0.1;
constexpr double share_of_first_timeouts = 0.05;
constexpr double share_of_cut_offs = 0.05;

/// The early looks get this part of what the values have.
constexpr double share_of_early_looks = 0.02;

double share_for_all_runs(const StatisticalCriterion& criterion) {
  return criterion.stops_early ? 1 - share_of_early_looks : 1;
}

double share_for_values(const StatisticalCriterion& criterion) {
  return criterion.tests_timeouts ? share_of_values : 1;
}

/// The p-value if all runs of the original give one value, and all of the mutant another.
double least_p_value(const StatisticalCriterion& criterion) {
  const std::int64_t runs = criterion.runs;
  if (!criterion.is_paired) {
    return stats::least_mann_whitney(runs, std::max(runs, criterion.reference_runs()));
  }
  const auto size = static_cast<std::size_t>(runs);
  return criterion.has_numbers
             ? stats::betting_test(std::vector<double>(size, 0), std::vector<double>(size, 1))
             : stats::least_paired_p_value(runs);
}

std::int64_t fewest_runs(StatisticalCriterion criterion, double level) {
  // The betting test stops before its wealth overflows, so the very least levels are out of reach.
  constexpr std::int64_t most_tried = 2000;
  criterion.runs = 1;
  while (criterion.runs < most_tried && least_p_value(criterion) / share_for_values(criterion) >=
                                            level * share_for_all_runs(criterion)) {
    ++criterion.runs;
  }
  return criterion.runs;
}

bool is_cut_off(double value) {
  return std::isnan(value);
}

std::int64_t cut_offs_in(std::span<const double> values) {
  return std::ranges::count_if(values, is_cut_off);
}

/// The mean of the runs that were not cut off; not a number if there are none.
double mean_of(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) {
    sum += is_cut_off(value) ? 0 : value;
  }
  const std::int64_t count = std::ssize(values) - cut_offs_in(values);
  return count == 0 ? std::nan("") : sum / static_cast<double>(count);
}

/// A run that was cut off ranks above all others. To leave it out would bias the rest.
std::vector<double> ordered(std::span<const double> values) {
  std::vector<double> all(values.begin(), values.end());
  std::ranges::replace_if(all, is_cut_off, infinity);
  return all;
}

/// McNemar's test of how often `counts` is true of a run's outcome.
double mcnemar_p_value(const Observations& seen, bool (*counts)(double)) {
  std::int64_t only_original = 0;
  std::int64_t only_mutant = 0;
  for (std::size_t run = 0; run < seen.original.size(); ++run) {
    if (counts(seen.original[run]) != counts(seen.mutant[run])) {
      ++(counts(seen.mutant[run]) ? only_mutant : only_original);
    }
  }
  return stats::mcnemar(only_original, only_mutant);
}

double paired_p_value(const Observations& seen) {
  return seen.is_pass_or_fail ? mcnemar_p_value(seen, [](double value) { return value == 1; })
                              : stats::betting_test(ordered(seen.original), ordered(seen.mutant));
}

double unpaired_p_value(const Observations& seen, bool has_reference) {
  const std::vector<double> mutant = ordered(seen.mutant);
  const double on_shared_seeds = stats::mann_whitney(mutant, ordered(seen.original));
  if (!has_reference) {
    return on_shared_seeds;
  }
  // If the shared seeds happen to be unusual, all mutants differ from the reference runs at once.
  // So a mutant is not killed if it is much like the original on the same seeds.
  constexpr double alike = 0.4;
  const double exact = stats::mann_whitney(mutant, ordered(seen.reference));
  return on_shared_seeds > alike ? std::max(exact, on_shared_seeds) : exact;
}

/// The least count at which a falling p-value is below the level, or else `most` + 1.
template <typename PValue>
std::int64_t least_significant(std::int64_t most, double level, const PValue& p_value_of) {
  std::int64_t too_few = 0;
  std::int64_t enough = most + 1;
  while (enough - too_few > 1) {
    const std::int64_t count = (too_few + enough) / 2;
    (p_value_of(count) < level ? enough : too_few) = count;
  }
  return enough;
}

}  // namespace

std::int64_t StatisticalCriterion::reference_runs() const {
  // All mutants share the reference runs, so adding to them is the cheap way to more power.
  constexpr std::int64_t usual = 30;
  return is_paired || is_of_yun() ? 0 : std::clamp(usual, runs, 3 * runs);
}

Comparison StatisticalCriterion::compare(const Observations& seen) const {
  if (seen.original.empty() || seen.mutant.empty()) {
    return {};
  }
  double p_value =
      (is_paired ? paired_p_value(seen) : unpaired_p_value(seen, reference_runs() > 0)) /
      share_for_values(*this);
  if (tests_timeouts && reference_runs() == 0) {
    p_value = std::min(p_value, mcnemar_p_value(seen, is_cut_off) / share_of_cut_offs);
  }
  return {mean_of(seen.original), mean_of(seen.mutant), std::min(p_value, 1.0),
          cut_offs_in(seen.original), cut_offs_in(seen.mutant)};
}

std::vector<std::int64_t> StatisticalCriterion::early_looks() const {
  // With fewer runs, no p-value is small enough to stop.
  constexpr std::int64_t first_look = 24;
  std::vector<std::int64_t> looks;
  for (std::int64_t look = first_look; stops_early && look + look / 4 < runs; look += look / 2) {
    looks.push_back(look);
  }
  return looks;
}

Comparison StatisticalCriterion::compare_early(const Observations& seen) const {
  const double share =
      share_for_values(*this) * share_of_early_looks / static_cast<double>(early_looks().size());
  return {mean_of(seen.original),
          mean_of(seen.mutant),
          std::min(paired_p_value(seen) / share, 1.0),
          cut_offs_in(seen.original),
          cut_offs_in(seen.mutant),
          std::ssize(seen.mutant)};
}

double StatisticalCriterion::stopping_level(std::size_t comparisons) const {
  constexpr double greatest = 1e-3;
  return std::min(level(comparisons), greatest);
}

void StatisticalCriterion::allow_for_looks(Trial& trial) const {
  const double share = trial.has_stopped_early() ? 1 : share_for_all_runs(*this);
  for (Comparison& comparison : trial.comparisons) {
    comparison.p_value = std::min(comparison.p_value / share, 1.0);
  }
}

TimeoutRule StatisticalCriterion::timeout_rule(const Observations& seen,
                                               std::size_t comparisons) const {
  if (!tests_timeouts) {
    return {};
  }
  const double each = level(comparisons);
  if (reference_runs() > 0) {
    const std::int64_t usual = cut_offs_in(seen.reference);
    return {least_significant(runs, each * (1 - share_of_values), [&](std::int64_t count) {
      return stats::fisher_upper_tail(count, runs, usual, std::ssize(seen.reference));
    })};
  }
  // McNemar's test, one-sided, as if the mutant had none of the original's timeouts.
  const std::int64_t usual = cut_offs_in(seen.original);
  TimeoutRule rule{least_significant(runs, each * share_of_timeouts, [&](std::int64_t count) {
    return stats::binomial_cdf(usual, usual + count, 0.5);
  })};
  if (usual == 0) {
    // Let both time out with the probability q, and K be the mutant's timeouts in its first j runs.
    // The mean of (1 + n/j)^K, taken as 0 if one of the original's n runs times out, is at most
    // exp(-nq + nq) = 1. Markov's inequality gives the p-value.
    rule.first_runs = std::max<std::int64_t>(runs / 100, 1);
    const double base = 1 + static_cast<double>(runs) / static_cast<double>(rule.first_runs);
    rule.in_first_runs = least_significant(
        rule.first_runs, each * share_of_first_timeouts,
        [&](std::int64_t count) { return std::pow(base, -static_cast<double>(count)); });
  }
  return rule;
}

double StatisticalCriterion::level(std::size_t comparisons) const {
  return is_corrected ? alpha / static_cast<double>(std::max<std::size_t>(comparisons, 1)) : alpha;
}

void StatisticalCriterion::require_power(std::size_t comparisons) const {
  if (!is_paired && runs > limits::mann_whitney_runs) {
    throw InputError(
        fmt::format("the exact Mann-Whitney test takes at most {} runs", limits::mann_whitney_runs),
        "give fewer with --runs, or add --paired");
  }
  const std::int64_t needed = fewest_runs(*this, level(comparisons));
  if (runs < needed) {
    throw InputError(
        fmt::format("with {}, no p-value can be below {:.3g}, so no outcome could kill a mutant",
                    counted(runs, "run"), level(comparisons)),
        fmt::format("give --runs {} or more, or a greater --alpha", needed));
  }
}

KillCriterion StatisticalCriterion::summary(
    const std::string& other_kills, const std::optional<DetectableEffect>& detectable) const {
  const std::string samples =
      reference_runs() > 0 ? fmt::format("of {} against {} independent ones of the original",
                                         counted(runs, "run"), reference_runs())
                           : (stops_early ? "on up to " : "on ") + counted(runs, "shared seed");
  JsonField::Value effect;
  if (detectable) {
    effect = JsonFields{{"runs", detectable->runs},
                        {"one_way", detectable->one_way},
                        {"unrelated", detectable->unrelated}};
  }
  return {fmt::format("{} {}, p < {}{}; or {}", is_paired ? "paired test" : "exact Mann-Whitney U",
                      samples, alpha, is_corrected ? " after Holm" : "", other_kills),
          {{"test", is_paired ? "paired" : "mann-whitney"},
           {"runs", runs},
           {"reference_runs", reference_runs()},
           {"alpha", alpha},
           {"correction", is_corrected ? "holm" : "none"},
           {"detectable", effect}},
          KillCriterion::Significance{alpha, is_corrected}};
}

DetectableEffect detectable_effect(const StatisticalCriterion& criterion, std::size_t comparisons) {
  StatisticalCriterion for_pass_or_fail = criterion;
  for_pass_or_fail.has_numbers = false;
  const std::int64_t changed = fewest_runs(for_pass_or_fail, criterion.level(comparisons));
  const double level =
      criterion.level(comparisons) * share_for_values(criterion) * share_for_all_runs(criterion);
  const double deviations = stats::normal_quantile(power) - stats::normal_quantile(level / 2);
  const double one_way = stats::probability_to_reach(changed, criterion.runs, power);
  const double unrelated = deviations * std::sqrt(0.5 / static_cast<double>(criterion.runs));
  return {one_way, changed, std::clamp(unrelated, one_way, 1.0)};
}

}  // namespace sosie::mutation
