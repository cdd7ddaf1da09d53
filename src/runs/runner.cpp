// Threads claim batches of consecutive runs. Whoever finishes the oldest open batch folds it, and
// those waiting behind it, into the consumer. Only a bounded number of batches may be open, so
// memory does not grow with the number of runs.

#include "runs/runner.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

namespace sosie {
namespace {

using Clock = std::chrono::steady_clock;

/// Long enough to make the lock cheap, short enough to waste little after a sequential stop.
constexpr std::chrono::microseconds batch_time{500};
constexpr std::int64_t largest_batch_outcomes = 4096;
constexpr std::size_t open_batches_per_thread = 16;
constexpr std::chrono::milliseconds watch_interval{50};

struct Batch {
  std::int64_t first = 0;
  std::int64_t count = 0;
  GoalSet goals = {};
  std::vector<Outcome> outcomes = {};
  std::int64_t complete = 0;  ///< runs before the first that failed
  std::string failure = {};
};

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
    simulator_.anticipate(series_.at_least, threads);
    {
      std::vector<std::jthread> workers;
      guarded([&] {
        for (int thread = 0; thread < threads; ++thread) {
          workers.emplace_back([this] { guarded([this] { work(); }); });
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

  [[nodiscard]] bool is_interrupted() const {
    return execution_.interrupt != nullptr && execution_.interrupt->load();
  }

  [[nodiscard]] bool wants_any() const { return std::ranges::find(wanted_, true) != wanted_.end(); }
  [[nodiscard]] std::int64_t end_of_series() const { return series_.first + series_.at_most; }

  void finish() {
    stop_ = true;
    finished_.notify_all();
    has_room_.notify_all();
  }

  void work() {
    const std::unique_ptr<Worker> worker = simulator_.start(request_, stop_);
    const std::int64_t largest =
        1 + largest_batch_outcomes / static_cast<std::int64_t>(goal_count_);
    std::int64_t size = 1;
    while (std::optional<Batch> batch = claim(size)) {
      const Clock::time_point start = Clock::now();
      simulate(*worker, *batch);
      size = Clock::now() - start < batch_time ? std::min(2 * size, largest) : (size + 1) / 2;
      hand_in(*worker, std::move(*batch));
    }
  }

  std::optional<Batch> claim(std::int64_t size) {
    std::unique_lock lock(mutex_);
    const auto room = open_batches_per_thread * static_cast<std::size_t>(execution_.threads);
    has_room_.wait(lock, [&] { return stop_ || waiting_.size() < room; });
    if (stop_ || next_claim_ == end_of_series()) {
      return std::nullopt;
    }
    Batch batch{next_claim_, std::min(size, end_of_series() - next_claim_), wanted_};
    next_claim_ += batch.count;
    return batch;
  }

  std::span<Outcome> outcomes_of(Batch& batch, std::int64_t position) const {
    return std::span(batch.outcomes)
        .subspan(static_cast<std::size_t>(position) * goal_count_, goal_count_);
  }

  /// Makes the runs that the batch still lacks, up to the first that does not complete.
  void simulate(Worker& worker, Batch& batch) const {
    batch.outcomes.resize(static_cast<std::size_t>(batch.count) * goal_count_);
    for (; batch.complete < batch.count && !stop_.load(std::memory_order_relaxed);
         ++batch.complete) {
      const RunEnd end =
          worker.run(batch.first + batch.complete, batch.goals, outcomes_of(batch, batch.complete));
      if (end != RunEnd::complete) {
        batch.failure = end == RunEnd::failed ? worker.failure() : "";
        return;
      }
    }
  }

  void hand_in(Worker& worker, Batch batch) {
    std::unique_lock lock(mutex_);
    const std::int64_t first = batch.first;
    waiting_.emplace(first, std::move(batch));
    while (!stop_ && !waiting_.empty() && waiting_.begin()->first == next_fold_) {
      Batch oldest = std::move(waiting_.extract(waiting_.begin()).mapped());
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
      Batch rest{next_fold_, oldest.count - oldest.complete, wanted_};
      lock.unlock();
      simulate(worker, rest);
      lock.lock();
      waiting_.emplace(next_fold_, std::move(rest));
    }
    has_room_.notify_all();
  }

  void fold(Batch& batch) {
    for (std::int64_t position = 0; position < batch.complete; ++position) {
      const bool changed = consumer_.take(next_fold_++, outcomes_of(batch, position));
      if (changed) {
        wanted_ = consumer_.wanted();
      }
      if (next_fold_ == end_of_series() || (changed && !wants_any())) {
        finish();
        return;
      }
    }
  }

  Simulator& simulator_;
  const Request& request_;
  const RunSeries& series_;
  Consumer& consumer_;
  const Execution& execution_;
  std::size_t goal_count_;

  /// Read by every run, so kept apart from what the lock's holder writes.
  alignas(64) std::atomic<bool> stop_ = false;
  alignas(64) std::mutex mutex_;
  std::condition_variable finished_;
  std::condition_variable has_room_;
  std::int64_t next_claim_;
  std::int64_t next_fold_;
  GoalSet wanted_;
  std::map<std::int64_t, Batch> waiting_;
  JobEnd end_;
  std::exception_ptr exception_;
};

}  // namespace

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
