#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "analyses/mutation/store.hpp"
#include "runs/ranks/rank_pool.hpp"
#include "support/interrupted.hpp"

namespace sosie::mutation {

/// The threads, store, progress and incidents that all runs of one command share. Any thread may
/// use it.
class Session {
 public:
  struct Options {
    int threads = 1;
    const std::atomic<bool>* interrupt = nullptr;
    bool reuses = true;
    /// Receives the number of runs that are done or no longer needed, and the total. Calls do not
    /// overlap.
    std::function<void(std::int64_t, std::int64_t)> on_progress = {};
    ranks::RankPool* rank_pool = nullptr;
  };

  Session(Options options, Store& store) : options_(std::move(options)), store_(store) {}

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const std::atomic<bool>& interrupt() const { return or_never(options_.interrupt); }
  /// Whether the user has interrupted the work, or one of its tasks has thrown.
  [[nodiscard]] bool is_stopping() const { return has_thrown_ || interrupt(); }
  /// Runs tasks as `in_parallel` does, but no task begins once the session is stopping.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

  /// Works like `for_each`, with a thread for each worker slot. It is for tasks that do their work
  /// through `hand_out`.
  void for_each_on_worker_slots(std::size_t count, const std::function<void(std::size_t)>& task);
  /// The number of threads on all ranks together.
  [[nodiscard]] int worker_slots() const;
  /// Does a piece of work on whichever rank is free. This rank calls `work_here`. Another rank is
  /// sent the result of `request`, and its replies go to `take`.
  void hand_out(const std::function<void()>& work_here, const std::function<std::string()>& request,
                const ranks::RankPool::Take& take);

  std::optional<std::string> recall(const std::string& key);
  Store& store() { return store_; }
  void expect(std::int64_t runs);
  void settle(std::int64_t runs);
  /// Records a crash or a hang of the simulator. `is_loss` says that a run is missing because of
  /// it.
  void note_incident(const std::string& text, bool is_loss);
  [[nodiscard]] std::vector<std::string> incidents() const;
  [[nodiscard]] bool has_losses() const { return has_losses_; }

  /// The steps that this command has simulated.
  std::atomic<std::int64_t> steps = 0;
  /// The number of results that came from the store.
  std::atomic<std::int64_t> recalled = 0;

 private:
  void run_tasks(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

  Options options_;
  Store& store_;
  std::atomic<bool> has_thrown_ = false;
  std::mutex mutex_;
  std::int64_t expected_ = 0;
  std::int64_t settled_ = 0;
  std::vector<std::string> incidents_;
  bool has_losses_ = false;
};

}  // namespace sosie::mutation
