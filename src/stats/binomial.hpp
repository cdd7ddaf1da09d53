#pragma once

#include <cstdint>

#include "support/range.hpp"

namespace sosie::stats {

/// The Clopper-Pearson interval. It is valid only if the number of runs was fixed beforehand.
Range clopper_pearson(std::int64_t successes, std::int64_t runs, double confidence);

/// An interval that holds at all numbers of runs at once, so it is sound after any early stop.
Range confidence_sequence(std::int64_t successes, std::int64_t runs, double confidence);
/// A confidence sequence that is tighter near `focus`, which must be chosen before the runs. `risk`
/// is one minus the confidence.
Range focused_confidence_sequence(std::int64_t successes, std::int64_t runs, double risk,
                                  double focus);

/// The number of runs at which the Clopper-Pearson interval lies within `epsilon` of the estimate,
/// whatever the number of successes.
std::int64_t runs_for_probability(double epsilon, double confidence);

/// P(X <= successes), where X is binomial with `runs` trials.
double binomial_cdf(std::int64_t successes, std::int64_t runs, double probability);

/// The success probability at which P(X >= successes) equals `chance`.
double probability_to_reach(std::int64_t successes, std::int64_t runs, double chance);

/// The exact (hypergeometric) interval for a proportion in a finite population, from a sample drawn
/// without replacement.
Range finite_population_interval(std::int64_t successes, std::int64_t sample,
                                 std::int64_t population, double confidence);

}  // namespace sosie::stats
