// Common random numbers for a search. All versions make the same runs, so a comparison of two is
// paired, and a version's runs serve every comparison that it is in. A comparison doubles its runs
// until it is clear, so a large harm takes few.

#include "analyses/localization/intervention/shared_runs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "stats/mean.hpp"

namespace sosie::localization {
namespace {

constexpr std::int64_t first_shared_runs = 128;
constexpr std::int64_t rough_shared_runs = 1024;
constexpr std::int64_t fewest_shared_runs = 8;

constexpr double large_probability = 0.05;
/// Near a probability of a half, one deviation of a run's performance is worth 0.4.
constexpr double large_deviations = large_probability / 0.4;
// The bounds on the least harm, as shares of a large one.
constexpr double usual_share = 0.4;
constexpr double smallest_share = 0.1;

stats::Moments moments_of_scores(std::vector<double> scores) {
  std::vector<double> none;
  make_finite(scores, none);
  stats::Moments moments;
  for (const double score : scores) {
    moments.add(score);
  }
  return moments;
}

/// About how many versions it takes to find two faults.
std::int64_t versions_for(std::size_t changes) {
  return 4 * static_cast<std::int64_t>(std::bit_width(std::max<std::size_t>(changes, 1)));
}

}  // namespace

SharedRuns::SharedRuns(const Interventions& interventions, std::size_t changes)
    : interventions_(interventions),
      runs_left_(interventions.experiments.runs_left() / 2),
      most_runs_(std::clamp(runs_left_ / versions_for(changes), fewest_shared_runs,
                            interventions.most_runs)),
      first_run_(interventions.experiments.fresh_runs(most_runs_)) {}

std::int64_t SharedRuns::first_size() const {
  return std::min(first_shared_runs, most_runs_);
}

std::int64_t SharedRuns::size_after(std::int64_t runs) const {
  return runs < most_runs_ ? std::min(2 * runs, most_runs_) : 0;
}

std::int64_t SharedRuns::rough_size() const {
  return std::min(rough_shared_runs, most_runs_);
}

std::vector<double> SharedRuns::scores_of(const ChangeSet& mended, std::int64_t runs) {
  std::vector<double>& known = scores_[mended];
  if (const std::int64_t missing = runs - std::ssize(known); missing > 0) {
    if (missing > std::min(runs_left_, interventions_.experiments.runs_left())) {
      throw OutOfRuns();
    }
    runs_left_ -= missing;
    const std::vector<double> more = interventions_.experiments.scores(
        interventions_.version_with(mended), first_run_ + std::ssize(known), missing);
    known.insert(known.end(), more.begin(), more.end());
  }
  if (std::ssize(known) < runs) {
    throw OutOfRuns();
  }
  return {known.begin(), known.begin() + runs};
}

Contrast SharedRuns::contrast(const std::vector<Term>& terms, std::int64_t runs) {
  std::vector<double> all;
  for (const auto& [mended, weight] : terms) {
    const std::vector<double> scores = scores_of(mended, runs);
    all.insert(all.end(), scores.begin(), scores.end());
  }
  std::vector<double> none;
  make_finite(all, none);
  const auto count = static_cast<std::size_t>(runs);
  stats::Moments sums;
  for (std::size_t run = 0; run < count; ++run) {
    double sum = 0;
    for (std::size_t term = 0; term < terms.size(); ++term) {
      sum += terms[term].second * all[term * count + run];
    }
    sums.add(sum);
  }
  // The versions may differ in runs that are too rare to have been seen, so one such is assumed.
  const double unseen = interventions_.experiments.unit() == HarmUnit::probability
                            ? 1
                            : moments_of_scores(all).variance();
  const auto size = static_cast<double>(runs);
  return {sums.mean(), std::sqrt((sums.variance() + unseen / size) / size)};
}

bool SharedRuns::gains(const ChangeSet& better, const ChangeSet& worse, double threshold) {
  // At this precision, a gain that is still in doubt is so near the threshold that either will do.
  constexpr double ample_errors = 5;
  if (better == worse) {
    return false;
  }
  for (std::int64_t runs = first_size();; runs = size_after(runs)) {
    const Contrast gain = contrast({{better, 1}, {worse, -1}}, runs);
    if (std::fabs(gain.mean - threshold) >= settling_errors * gain.error ||
        ample_errors * gain.error <= threshold || size_after(runs) == 0) {
      return gain.mean >= threshold && gain.mean > gain.error;
    }
  }
}

double SharedRuns::large_harm(const ChangeSet& mended) {
  if (interventions_.experiments.unit() == HarmUnit::probability) {
    return large_probability;
  }
  // A measure that hardly varies between runs is not harmed by every change in its last digits.
  constexpr double share_of_mean = 0.002;
  const stats::Moments scores = moments_of_scores(scores_of(mended, rough_size()));
  return std::max(large_deviations * std::sqrt(scores.variance()),
                  share_of_mean * std::fabs(scores.mean()));
}

double SharedRuns::least_harm(const ChangeSet& mended) {
  const double large = large_harm(mended);
  if (interventions_.experiments.unit() != HarmUnit::probability) {
    return usual_share * large;
  }
  // Near 0 and 1 a smaller harm counts, unless it is little beside all the harm that there is.
  constexpr double share_of_all = 0.2;
  const double healthy = contrast({{mended, 1}}, rough_size()).mean;
  const double all_harm = contrast({{mended, 1}, {{}, -1}}, rough_size()).mean;
  return std::clamp(std::max(std::min(healthy, 1 - healthy) / 2, share_of_all * all_harm),
                    smallest_share * large, usual_share * large);
}

}  // namespace sosie::localization
