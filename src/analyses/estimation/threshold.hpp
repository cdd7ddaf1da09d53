#pragma once

#include "analyses/estimation/plan.hpp"

/// Decides whether a probability or an expectation lies above or below a bound.
namespace sosie::estimation {

/// One minus the confidence for which each end of an interval is computed.
struct Risks {
  double low_end = 0;
  double high_end = 0;

  /// The greater risk. The interval contains the one that has this risk at both ends.
  [[nodiscard]] double overall() const { return std::max(low_end, high_end); }
  /// The confidence to report. It stays below 1, which would be printed as a certainty.
  [[nodiscard]] double confidence() const { return 1 - std::max(overall(), 1e-12); }
};

/// Both risks are one minus the confidence. For a threshold, each is also at most the alpha or beta
/// of the verdict that its end decides, unless the number of runs is fixed.
Risks risks_of(const Property& goal, const Options& options);

bool is_certainty(double probability);

/// Plans the sequential test of a threshold on a probability.
Plan plan_threshold(const Threshold& threshold, const Options& options);

/// The half-width at which a threshold on a mean is left undecided. `epsilon` is relative to
/// `scale`.
double resolution_for_mean(double bound, const Range& support, double epsilon, double scale);

/// The confidence sequence for a probability with a threshold. It is valid wherever the runs stop.
Range interval_beside_threshold(const Tally& tally, const Options& options);

/// Whether a sequential plan has its verdict, or is as precise as was asked without one.
bool is_threshold_settled(const Plan& plan, const Tally& tally, const Options& options);

Verdict verdict_of(const Range& interval, const Threshold& threshold);

/// The verdict of Wald's test, if it is the same however the cut-off runs would have ended.
/// Otherwise it is `undecided`.
Verdict wald_verdict(const stats::Sprt& sprt, const Tally& tally);

/// Adds a note on an undecided threshold: what the runs do show, or how many might decide it.
void explain_undecided(const Plan& plan, GoalResult& result);

}  // namespace sosie::estimation
