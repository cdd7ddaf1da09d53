#pragma once

#include <optional>

#include "runs/batch.hpp"
#include "runs/simulator.hpp"

namespace sosie {

namespace ranks {
class RankPool;
}

/// Takes the outcomes of runs, in the order of their numbers.
class Consumer {
 public:
  Consumer() = default;
  Consumer(const Consumer&) = delete;
  Consumer& operator=(const Consumer&) = delete;
  virtual ~Consumer() = default;

  /// The goals that still need runs. It only shrinks, and the job ends when it is empty.
  [[nodiscard]] virtual GoalSet wanted() const = 0;
  /// Takes the complete runs of a batch. Where batches end depends on the threads, so a goal that
  /// has enough runs must pass over the rest of them.
  virtual void take(const RunBatch& batch) = 0;
};

struct RunSeries {
  std::int64_t first = 0;
  std::int64_t at_least = 0;  ///< how many runs will surely be needed
  std::int64_t at_most = 0;
};

/// How a job is carried out. None of it changes a result.
struct Execution {
  int threads = 1;
  const std::atomic<bool>* interrupt = nullptr;
  /// Called some times a second with the number of runs taken.
  std::function<void(std::int64_t)> on_progress = {};
  /// The other ranks, if there are any, and what they need to make the same simulator and request.
  ranks::RankPool* rank_pool = nullptr;
  std::string briefing = {};

  /// The threads of all ranks.
  [[nodiscard]] int worker_slots() const;
};

/// Spreads a series of runs over threads and ranks. The consumer sees what one thread would have
/// shown it.
JobEnd run_series(Simulator& simulator, const Request& request, const RunSeries& series,
                  Consumer& consumer, const Execution& execution);

/// The cores that this process may use.
int available_threads();

}  // namespace sosie
