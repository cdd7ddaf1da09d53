#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runs/simulator.hpp"
#include "support/diagnostic.hpp"

namespace sosie {

struct RunFailure {
  std::int64_t run = 0;
  Diagnostic diagnostic;
  GoalSet goals;  ///< the goals that the run was made for
};

struct JobEnd {
  std::optional<RunFailure> failure;  ///< the lowest run that failed
  bool interrupted = false;
};

/// The one loop over runs. It starts a worker and makes numbered runs with it, on the calling
/// thread. `run_series` gives one to each thread and rank.
class RunLoop {
 public:
  /// The arguments must outlive it.
  RunLoop(Simulator& simulator, const Request& request, const std::atomic<bool>& stop)
      : stop_(stop),
        worker_(simulator.start(request, stop)),
        all_goals_(simulator.goal_count(), true) {}

  /// Makes up to `count` consecutive runs, and calls `take(run, outcomes)` for each that completes.
  /// It ends early when `take` returns false, when a run fails, or when `stop` is set.
  template <typename Take>
  JobEnd make(std::int64_t first, std::int64_t count, const GoalSet& goals, const Take& take) {
    const auto take_each = [&](std::int64_t first_run, std::int64_t runs,
                               std::span<const Outcome> block) {
      for (std::int64_t at = 0; at < runs; ++at) {
        const std::size_t offset = static_cast<std::size_t>(at) * goals.size();
        if (!take(first_run + at, block.subspan(offset, goals.size()))) {
          return false;
        }
      }
      return true;
    };
    return make_blocks(first, count, goals, take_each);
  }

  /// The same, but it calls `take(first_run, runs, outcomes)` with as many runs as are ready.
  template <typename Take>
  JobEnd make_blocks(std::int64_t first, std::int64_t count, const GoalSet& goals,
                     const Take& take) {
    outcomes_.assign(goals.size(), {});
    worker_->expect_runs_before(first + count);
    for (std::int64_t run = first; run < first + count;) {
      if (stop_.load(std::memory_order_relaxed)) {
        return {.failure = std::nullopt, .interrupted = true};
      }
      std::span<const Outcome> block = worker_->made_ahead(run);
      const std::int64_t runs = block.empty() ? 1 : std::ssize(block) / std::ssize(goals);
      if (block.empty()) {
        const RunEnd end = worker_->run(run, goals, outcomes_);
        if (end == RunEnd::failed) {
          return {.failure = RunFailure{run, worker_->failure(), goals}};
        }
        if (end == RunEnd::abandoned) {
          return {.failure = std::nullopt, .interrupted = true};
        }
        block = outcomes_;
      }
      if (!take(run, runs, block)) {
        break;
      }
      run += runs;
    }
    return {};
  }

  /// Makes one run for all goals. If it completes, `outcomes` has its outcomes.
  JobEnd make_one(std::int64_t run) {
    return make(run, 1, all_goals_,
                [](std::int64_t /*run*/, std::span<const Outcome> /*outcomes*/) { return true; });
  }

  std::int64_t batch_size(std::int64_t proposed) { return worker_->batch_size(proposed); }

  [[nodiscard]] const GoalSet& all_goals() const { return all_goals_; }
  /// The outcomes of the run that `make_one` has made, one for each goal.
  [[nodiscard]] std::span<const Outcome> outcomes() const { return outcomes_; }

 private:
  const std::atomic<bool>& stop_;
  std::unique_ptr<Worker> worker_;
  GoalSet all_goals_;
  std::vector<Outcome> outcomes_;
};

}  // namespace sosie
