#pragma once

#include "runs/simulator.hpp"
#include "support/diagnostic.hpp"

namespace sosie {

/// Consecutive runs that one worker makes.
struct RunBatch {
  std::int64_t first = 0;
  std::int64_t count = 0;
  GoalSet goals = {};
  std::vector<Outcome> outcomes = {};
  std::int64_t complete = 0;  ///< runs before the first that failed
  Diagnostic failure = {};

  std::span<Outcome> outcomes_at(std::int64_t position) {
    return std::span(outcomes).subspan(static_cast<std::size_t>(position) * goals.size(),
                                       goals.size());
  }

  /// Up to the first run that does not complete.
  void make(Worker& worker, const std::atomic<bool>& stop) {
    outcomes.resize(static_cast<std::size_t>(count) * goals.size());
    for (; complete < count && !stop.load(std::memory_order_relaxed); ++complete) {
      const RunEnd end = worker.run(first + complete, goals, outcomes_at(complete));
      if (end != RunEnd::complete) {
        failure = end == RunEnd::failed ? worker.failure() : Diagnostic();
        return;
      }
    }
  }
};

}  // namespace sosie
