#pragma once

#include <algorithm>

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

  std::span<Outcome> outcomes_at(std::int64_t position) {
    return std::span(outcomes).subspan(static_cast<std::size_t>(position) * goals.size(),
                                       goals.size());
  }

  /// Makes the runs, up to the first that does not complete.
  void make(RunLoop& loop) {
    outcomes.resize(static_cast<std::size_t>(count) * goals.size());
    JobEnd end =
        loop.make(first, count, goals, [&](std::int64_t /*run*/, std::span<const Outcome> made) {
          std::ranges::copy(made, outcomes_at(complete++).begin());
          return true;
        });
    if (end.failure) {
      failure = std::move(end.failure->diagnostic);
    }
  }
};

}  // namespace sosie
