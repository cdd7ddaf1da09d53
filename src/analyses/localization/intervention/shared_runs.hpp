#pragma once

#include <exception>
#include <map>
#include <utility>
#include <vector>

#include "analyses/localization/intervention/change.hpp"

namespace sosie::localization {

/// The budget is spent, or the job is interrupted.
struct OutOfRuns : std::exception {};

struct Contrast {
  double mean = 0;
  double error = 0;  ///< the standard error
};

/// The scores of many versions on the same run numbers. Each run of a version is made once. What
/// it finds guides a search, and is no result until fresh runs have confirmed it.
class SharedRuns {
 public:
  /// A version, by what is mended in it, and its weight in a contrast.
  using Term = std::pair<ChangeSet, double>;

  /// It takes at most half of the runs that are left, and expects a search among so many changes.
  SharedRuns(const Interventions& interventions, std::size_t changes);

  // All of these throw `OutOfRuns`, and what `version_with` and `scores` throw.

  /// The weighted sum of the mean scores of some versions.
  Contrast contrast(const std::vector<Term>& terms, std::int64_t runs);
  /// Whether mending `better` gains at least so much over mending `worse`.
  bool gains(const ChangeSet& better, const ChangeSet& worse, double threshold);
  /// The harm that is large for a system with these changes mended: 0.05 of a probability, or as
  /// much in deviations of a measure.
  double large_harm(const ChangeSet& mended);
  /// The least harm that is worth an accusation, where all that is suspected is `mended`.
  double least_harm(const ChangeSet& mended);

  [[nodiscard]] std::int64_t first_size() const;
  /// The next greater number of runs, or 0 if there is none.
  [[nodiscard]] std::int64_t size_after(std::int64_t runs) const;
  /// A number of runs that is enough for a rough estimate.
  [[nodiscard]] std::int64_t rough_size() const;

 private:
  std::vector<double> scores_of(const ChangeSet& mended, std::int64_t runs);

  const Interventions& interventions_;
  std::int64_t runs_left_;
  std::int64_t most_runs_;  ///< of one version
  std::int64_t first_run_;
  std::map<ChangeSet, std::vector<double>> scores_;
};

/// How many standard errors settle a step of a search.
constexpr double settling_errors = 3;

}  // namespace sosie::localization
