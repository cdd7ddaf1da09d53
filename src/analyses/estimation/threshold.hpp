#pragma once

#include "analyses/estimation/plan.hpp"

/// Whether a probability or an expectation lies above or below a bound.
namespace sosie::estimation {

/// One minus the confidence for which each end of an interval is computed.
struct Risks {
  double low_end = 0;
  double high_end = 0;

  /// The interval contains the one that has the greater risk at both ends.
  [[nodiscard]] double overall() const { return std::max(low_end, high_end); }
  /// It stops short of 1, where it would be printed as a certainty.
  [[nodiscard]] double confidence() const { return 1 - std::max(overall(), 1e-12); }
};

/// A threshold makes those of its two verdicts count too, unless the number of runs is given.
Risks risks_of(const Property& goal, const Options& options);

bool is_certainty(double probability);

/// For a probability.
Plan plan_threshold(const Threshold& threshold, const Options& options);

/// The half-width at which a threshold on a mean is left undecided. `epsilon` is relative to
/// `scale`.
double resolution_for_mean(double bound, const Range& support, double epsilon, double scale);

/// Of a sequential plan. It holds wherever the runs have stopped.
Range interval_beside_threshold(const Tally& tally, const Options& options);

/// Whether a sequential plan has its verdict, or is as precise as was asked without one.
bool is_threshold_settled(const Plan& plan, const Tally& tally, const Options& options);

Verdict verdict_of(const Range& interval, const Threshold& threshold);

/// What Wald's test can say, whatever the runs that were cut off would have come to.
Verdict wald_verdict(const stats::Sprt& sprt, const Tally& tally);

/// Says what the runs do show, and how many might decide.
void explain_undecided(const Plan& plan, GoalResult& result);

}  // namespace sosie::estimation
