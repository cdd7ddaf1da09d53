#pragma once

#include "runs/run_loop.hpp"
#include "support/diagnostic.hpp"

namespace sosie {

/// Consecutive runs that one worker makes.
struct RunBatch {
  std::int64_t first = 0;
  std::int64_t count = 0;
  GoalSet goals = {};
  std::vector<Outcome> outcomes = {};
  std::int64_t complete = 0;  ///< the number of runs before the first that failed
  Diagnostic failure = {};

  [[nodiscard]] std::span<const Outcome> outcomes_at(std::int64_t position) const {
    return std::span(outcomes).subspan(static_cast<std::size_t>(position) * goals.size(),
                                       goals.size());
  }

  /// Makes the runs, up to the first that does not complete.
  void make(RunLoop& loop) {
    outcomes.reserve(static_cast<std::size_t>(count) * goals.size());
    const auto append = [&](std::int64_t /*first_run*/, std::int64_t runs,
                            std::span<const Outcome> made) {
      outcomes.insert(outcomes.end(), made.begin(), made.end());
      complete += runs;
      return true;
    };
    JobEnd end = loop.make_blocks(first, count, goals, append);
    if (end.failure) {
      failure = std::move(end.failure->diagnostic);
    }
  }
};

}  // namespace sosie
