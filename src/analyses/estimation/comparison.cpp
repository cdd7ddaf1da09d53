// A paired comparison of two probabilities. Both formulas are evaluated on the same runs, so the
// difference is P(only the first holds) - P(only the second holds). Each term gets an interval at
// half the risk, and by Bonferroni's inequality their difference covers the true one. The two are
// confidence sequences, or Clopper-Pearson intervals if the number of runs is fixed.

#include "analyses/estimation/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "stats/binomial.hpp"
#include "support/limits.hpp"

namespace sosie::estimation {
namespace {

/// One confidence serves both ends, so it follows the smaller of alpha and beta.
double confidence_of_test(const Options& options) {
  return std::max(options.confidence, 1 - std::min(options.alpha, options.beta));
}

/// The interval for the difference. A run that was cut off counts as a win for whichever side
/// widens the interval.
Range difference_of(const Tally& tally, double confidence, bool is_sequential) {
  const auto share = [&](std::int64_t runs) {
    const auto interval = is_sequential ? stats::confidence_sequence : stats::clopper_pearson;
    return interval(runs, tally.runs, 1 - (1 - confidence) / 2);
  };
  return {share(tally.successes).low - share(tally.defeats + tally.cut_off).high,
          share(tally.successes + tally.cut_off).high - share(tally.defeats).low};
}

}  // namespace

Plan plan_comparison(const Options& options) {
  return options.runs ? Plan{Method::clopper_pearson, *options.runs}
                      : Plan{Method::confidence_sequence,
                             options.max_runs.value_or(limits::default_max_runs), true};
}

bool is_comparison_settled(const Tally& tally, const Options& options) {
  // An interval costs more than a short run, so it is not computed after every run.
  constexpr std::int64_t runs_between_looks = 64;
  if (options.runs || tally.runs == 0 || tally.runs % runs_between_looks != 0) {
    return false;
  }
  const auto [low, high] = difference_of(tally, confidence_of_test(options), true);
  const double open = static_cast<double>(tally.cut_off) / static_cast<double>(tally.runs);
  return low > 0 || high < 0 || high - low <= 2 * options.epsilon + 3 * open;
}

void estimate_difference(const Tally& tally, const Options& options, bool stopped_early,
                         GoalResult& result) {
  if (stopped_early) {
    result.method = Method::confidence_sequence;
  }
  result.confidence = options.runs ? options.confidence : confidence_of_test(options);
  result.interval =
      difference_of(tally, result.confidence, result.method == Method::confidence_sequence);
  result.notes.emplace_back("the figure is the first probability less the second");
  if (tally.cut_off == tally.runs) {
    return;
  }
  const auto runs = static_cast<double>(tally.runs);
  const double mean = static_cast<double>(tally.successes - tally.defeats) / runs;
  result.estimate = mean;
  if (tally.cut_off == 0) {
    const double square = static_cast<double>(tally.successes + tally.defeats) / runs;
    result.standard_error = std::sqrt(std::max(0.0, square - mean * mean) / runs);
  }
  if (result.interval.contains(0) && tally.cut_off == 0 && !options.runs &&
      is_comparison_settled(tally, options)) {
    result.notes.emplace_back("the two are equal, or too close to tell; a smaller --epsilon may");
  }
}

}  // namespace sosie::estimation
