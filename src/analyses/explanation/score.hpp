#pragma once

#include <cstdint>
#include <span>

#include "analyses/localization/objective.hpp"

namespace sosie::explanation {

/// How well one run has met a goal.
struct Score {
  /// A run is undecided if it has ended in a fault, or was cut off.
  enum class Verdict : std::uint8_t { undecided, fails, passes };

  Verdict verdict = Verdict::undecided;
  std::int64_t steps = 0;  ///< until the goal was decided
  double margin = 0;       ///< more is better

  [[nodiscard]] bool passes() const { return verdict == Verdict::passes; }
  [[nodiscard]] bool fails() const { return verdict == Verdict::fails; }
  /// Of two runs that fail, the one that fails later is better, and then the one with more margin.
  [[nodiscard]] bool is_better_than(const Score& other) const;
};

/// Scores a complete run. `outcomes` has those of the objective's goals, or only of the first. An
/// expectation must have a threshold, which then applies to the single run.
Score score_of(const localization::Objective& objective, std::span<const Outcome> outcomes);

}  // namespace sosie::explanation
