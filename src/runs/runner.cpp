// Threads claim batches of consecutive runs. Whoever finishes the oldest open batch folds it, and
// those waiting behind it, into the consumer. The consumer thus sees the runs in their order,
// whatever the threads do. Only a bounded number of batches may be open, so memory does not grow
// with the number of runs.

#include "runs/runner.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

#include "runs/ranks/rank_pool.hpp"
#include "runs/ranks/runs.hpp"
#include "runs/run_loop.hpp"
#include "support/interrupted.hpp"

namespace sosie {
namespace {

using Clock = std::chrono::steady_clock;

/// A batch should take long enough to make the lock cheap, and short enough to waste little after a
/// sequential test has stopped.
constexpr std::chrono::microseconds batch_time{500};
constexpr std::int64_t largest_batch_outcomes = 4096;
/// With other ranks, batches are so many times as long, so that their messages cost little beside
/// them.
constexpr int growth_for_ranks = 32;
constexpr std::size_t open_batches_per_thread = 16;
constexpr std::chrono::milliseconds watch_interval{50};

class Job {
 public:
  Job(Simulator& simulator, const Request& request, const RunSeries& series, Consumer& consumer,
      const Execution& execution)
      : simulator_(simulator),
        request_(request),
        series_(series),
        consumer_(consumer),
        execution_(execution),
        goal_count_(simulator.goal_count()),
        next_claim_(series.first),
        next_fold_(series.first),
        wanted_(consumer.wanted()) {}

  JobEnd run() {
    if (series_.at_most == 0 || !wants_any()) {
      return end_;
    }
    const auto threads =
        static_cast<int>(std::min<std::int64_t>(execution_.threads, series_.at_most));
    const std::vector<int> remote_slots =
        execution_.rank_pool != nullptr ? execution_.rank_pool->remote_slots() : std::vector<int>{};
    simulator_.anticipate(series_.at_least, threads + static_cast<int>(remote_slots.size()));
    {
      std::vector<std::jthread> workers;
      guarded([&] {
        for (int thread = 0; thread < threads; ++thread) {
          workers.emplace_back([this] { guarded([this] { work_here(); }); });
        }
        for (const int rank : remote_slots) {
          workers.emplace_back([this, rank] { guarded([&] { work_on(rank); }); });
        }
        watch();
      });
    }
    if (exception_) {
      std::rethrow_exception(exception_);
    }
    return end_;
  }

 private:
  using Maker = std::function<void(RunBatch&)>;

  template <typename Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      exception_ = std::current_exception();
      finish();
    }
  }

  void watch() {
    std::unique_lock lock(mutex_);
    while (!finished_.wait_for(lock, watch_interval, [&] { return stop_.load(); })) {
      if (is_interrupted()) {
        end_.interrupted = true;
        finish();
      } else if (execution_.on_progress) {
        execution_.on_progress(next_fold_ - series_.first);
      }
    }
  }

  [[nodiscard]] bool is_interrupted() const { return or_never(execution_.interrupt); }

  [[nodiscard]] bool wants_any() const { return std::ranges::find(wanted_, true) != wanted_.end(); }
  [[nodiscard]] std::int64_t end_of_series() const { return series_.first + series_.at_most; }

  void finish() {
    stop_ = true;
    finished_.notify_all();
    has_room_.notify_all();
  }

  void work_here() {
    RunLoop loop(simulator_, request_, stop_);
    work([&](RunBatch& batch) { batch.make(loop); },
         [&](std::int64_t size) { return loop.batch_size(size); });
  }

  void work_on(int rank) {
    const auto make = [&](RunBatch& batch) {
      ranks::make_elsewhere(rank, batch, request_, series_, execution_, stop_);
    };
    work(make, std::identity());
  }

  void work(const Maker& make, const std::function<std::int64_t(std::int64_t)>& batch_size) {
    const int growth = execution_.rank_pool != nullptr ? growth_for_ranks : 1;
    const std::int64_t largest =
        1 + growth * largest_batch_outcomes / static_cast<std::int64_t>(goal_count_);
    std::int64_t size = 1;
    while (std::optional<RunBatch> batch = claim(batch_size(size))) {
      const Clock::time_point start = Clock::now();
      make(*batch);
      size =
          Clock::now() - start < growth * batch_time ? std::min(2 * size, largest) : (size + 1) / 2;
      hand_in(make, std::move(*batch));
    }
  }

  std::optional<RunBatch> claim(std::int64_t size) {
    std::unique_lock lock(mutex_);
    const auto room = open_batches_per_thread * static_cast<std::size_t>(execution_.worker_slots());
    has_room_.wait(lock, [&] { return stop_ || waiting_.size() < room; });
    if (stop_ || next_claim_ == end_of_series()) {
      return std::nullopt;
    }
    RunBatch batch{next_claim_, std::min(size, end_of_series() - next_claim_), wanted_};
    next_claim_ += batch.count;
    return batch;
  }

  void hand_in(const Maker& make, RunBatch batch) {
    std::unique_lock lock(mutex_);
    const std::int64_t first = batch.first;
    waiting_.emplace(first, std::move(batch));
    while (!stop_ && !waiting_.empty() && waiting_.begin()->first == next_fold_) {
      const RunBatch oldest = std::move(waiting_.extract(waiting_.begin()).mapped());
      fold(oldest);
      if (stop_ || oldest.complete == oldest.count) {
        continue;
      }
      if (oldest.goals == wanted_) {
        end_.failure = {next_fold_, oldest.failure, wanted_};
        finish();
        return;
      }
      // The run may have failed only because it went on for a goal that needs it no more. One
      // thread would have known that, so the rest of the batch is made again.
      RunBatch rest{next_fold_, oldest.count - oldest.complete, wanted_};
      lock.unlock();
      make(rest);
      lock.lock();
      waiting_.emplace(next_fold_, std::move(rest));
    }
    has_room_.notify_all();
  }

  void fold(const RunBatch& batch) {
    consumer_.take(batch);
    next_fold_ += batch.complete;
    wanted_ = consumer_.wanted();
    if (next_fold_ == end_of_series() || !wants_any()) {
      finish();
    }
  }

  Simulator& simulator_;
  const Request& request_;
  const RunSeries& series_;
  Consumer& consumer_;
  const Execution& execution_;
  std::size_t goal_count_;

  /// Every run reads this flag, so it has a cache line apart from what the lock's holder writes.
  alignas(64) std::atomic<bool> stop_ = false;
  alignas(64) std::mutex mutex_;
  std::condition_variable finished_;
  std::condition_variable has_room_;
  std::int64_t next_claim_;
  std::int64_t next_fold_;
  GoalSet wanted_;
  std::map<std::int64_t, RunBatch> waiting_;
  JobEnd end_;
  std::exception_ptr exception_;
};

}  // namespace

int Execution::worker_slots() const {
  return threads + (rank_pool != nullptr ? static_cast<int>(rank_pool->remote_slots().size()) : 0);
}

JobEnd run_series(Simulator& simulator, const Request& request, const RunSeries& series,
                  Consumer& consumer, const Execution& execution) {
  return Job(simulator, request, series, consumer, execution).run();
}

int available_threads() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof(cores), &cores) == 0) {
    return CPU_COUNT(&cores);
  }
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace sosie
