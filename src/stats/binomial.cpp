// Intervals for a proportion, and the sample sizes that they need.
//
// The Clopper-Pearson interval inverts the two one-sided binomial tests, whose tails are incomplete
// beta functions. The interval for a finite population inverts the hypergeometric tests in the same
// way. Both cover the truth at least as often as stated, with no normal approximation. Where the
// number of runs depends on the outcomes, a mixture confidence sequence takes their place.

#include "stats/binomial.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numeric>

namespace sosie::stats {
namespace {

/// Finds by bisection the end of an interval that lies between `inside` and `outside`, rounded
/// outward.
template <typename Predicate>
double border(double inside, double outside, const Predicate& is_inside) {
  while (true) {
    const double middle = (inside + outside) / 2;
    if (middle == inside || middle == outside) {
      return outside;
    }
    (is_inside(middle) ? inside : outside) = middle;
  }
}

double log_beta(double first, double second) {
  return boost::math::lgamma(first) + boost::math::lgamma(second) -
         boost::math::lgamma(first + second);
}

/// The least count for which `is_enough`, which must be monotone, holds.
template <typename Predicate>
std::int64_t least_count(std::int64_t too_few, std::int64_t enough, const Predicate& is_enough) {
  while (enough - too_few > 1) {
    const std::int64_t middle = too_few + (enough - too_few) / 2;
    (is_enough(middle) ? enough : too_few) = middle;
  }
  return enough;
}

/// Whether the lower bound is within `epsilon` of the estimate at any share of successes. By
/// symmetry the upper bound then is too.
bool is_precise(double runs, double epsilon, double tail) {
  // The probability of at least this share of successes, if the true probability is `epsilon`
  // lower. It has one peak, near a share of 1/2, which a ternary search finds.
  const auto chance = [&](double share) {
    const double successes = share * runs;
    return boost::math::ibeta(successes, runs - successes + 1, share - epsilon);
  };
  constexpr int narrowings = 24;
  double left = std::max(0.5, epsilon);
  double right = std::min(1.0, 0.5 + 2 * epsilon);
  for (int step = 0; step < narrowings; ++step) {
    const double third = (right - left) / 3;
    if (chance(left + third) < chance(right - third)) {
      left += third;
    } else {
      right -= third;
    }
  }
  return chance(right) <= tail;
}

}  // namespace

Range clopper_pearson(std::int64_t successes, std::int64_t runs, double confidence) {
  const double tail = (1 - confidence) / 2;
  const auto hits = static_cast<double>(successes);
  const auto misses = static_cast<double>(runs - successes);
  return {successes == 0 ? 0 : boost::math::ibeta_inv(hits, misses + 1, tail),
          successes == runs ? 1 : boost::math::ibetac_inv(hits + 1, misses, tail)};
}

Range confidence_sequence(std::int64_t successes, std::int64_t runs, double confidence) {
  return focused_confidence_sequence(successes, runs, 1 - confidence, 0.5);
}

// Robbins's mixture: the likelihood averaged over a prior, divided by the likelihood at the true p,
// is a martingale of mean 1. By Ville's inequality it ever reaches 1 / risk with
// probability at most risk, so the interval keeps every p where it is below that.
//
// Half of the prior is uniform. The other half is a beta distribution with the focus as its mean,
// without which a threshold such as 1e-6 would take three times the runs.
Range focused_confidence_sequence(std::int64_t successes, std::int64_t runs, double risk,
                                  double focus) {
  if (runs == 0) {
    return {0, 1};
  }
  const auto hits = static_cast<double>(successes);
  const auto misses = static_cast<double>(runs - successes);
  // No job has enough runs to tell smaller probabilities apart, and the log-beta terms would lose
  // all precision.
  constexpr double least_margin = 1e-9;
  const double mean = std::clamp(focus, least_margin, 1 - least_margin);
  const double margin = std::min(mean, 1 - mean);
  const double prior_hits = mean / margin;
  const double prior_misses = (1 - mean) / margin;
  const double uniform = log_beta(hits + 1, misses + 1);
  const double focused =
      log_beta(hits + prior_hits, misses + prior_misses) - log_beta(prior_hits, prior_misses);
  const double log_mixture =
      std::max(uniform, focused) + std::log((1 + std::exp(-std::fabs(uniform - focused))) / 2);
  const double least_likelihood = log_mixture + std::log(risk);
  const auto is_plausible = [&](double p) {
    return hits * std::log(p) + misses * std::log1p(-p) >= least_likelihood;
  };
  const double share = hits / (hits + misses);
  return {border(share, 0, is_plausible), border(share, 1, is_plausible)};
}

std::int64_t runs_for_probability(double epsilon, double confidence) {
  const double tail = (1 - confidence) / 2;
  const double z = std::sqrt(2.0) * boost::math::erfc_inv(2 * tail);
  // The normal approximation with a continuity correction is a slight overestimate. A large count
  // is used as it is, since the search would take longer than the few runs that it saves.
  const double guess = std::ceil(z * z / (4 * epsilon * epsilon) + 2 / epsilon);
  constexpr double largest_searched = 1e6;
  if (guess > largest_searched) {
    return static_cast<std::int64_t>(std::min(guess, 0x1p62));
  }
  const auto is_enough = [&](std::int64_t runs) {
    return is_precise(static_cast<double>(runs), epsilon, tail);
  };
  const auto likely_enough = static_cast<std::int64_t>(guess);
  return least_count(0, is_enough(likely_enough) ? likely_enough : 4 * likely_enough, is_enough);
}

double binomial_cdf(std::int64_t successes, std::int64_t runs, double probability) {
  return successes >= runs
             ? 1
             : boost::math::ibetac(static_cast<double>(successes + 1),
                                   static_cast<double>(runs - successes), probability);
}

double probability_to_reach(std::int64_t successes, std::int64_t runs, double chance) {
  return boost::math::ibeta_inv(static_cast<double>(successes),
                                static_cast<double>(runs - successes + 1), chance);
}

Range finite_population_interval(std::int64_t successes, std::int64_t sample,
                                 std::int64_t population, double confidence) {
  const auto log_choices = [](std::int64_t from, std::int64_t chosen) {
    return boost::math::lgamma(static_cast<double>(from + 1)) -
           boost::math::lgamma(static_cast<double>(chosen + 1)) -
           boost::math::lgamma(static_cast<double>(from - chosen + 1));
  };
  // The least number of successes in the population at which `seen` or more in the sample is not
  // rejected. The tail grows with that number, so bisection finds it.
  const auto fewest = [&](std::int64_t seen) {
    std::int64_t rejected = seen - 1;
    std::int64_t accepted = population - (sample - seen);
    while (accepted - rejected > 1) {
      const std::int64_t all = std::midpoint(rejected, accepted);
      double tail = 0;
      for (std::int64_t drawn = std::max(seen, sample + all - population);
           drawn <= std::min(sample, all); ++drawn) {
        tail += std::exp(log_choices(all, drawn) + log_choices(population - all, sample - drawn) -
                         log_choices(population, sample));
      }
      (tail > (1 - confidence) / 2 ? accepted : rejected) = all;
    }
    return static_cast<double>(accepted);
  };
  const auto size = static_cast<double>(population);
  return {fewest(successes) / size, (size - fewest(sample - successes)) / size};
}

}  // namespace sosie::stats
