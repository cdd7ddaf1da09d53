#include "analyses/mutation/session.hpp"

#include <algorithm>

#include "runs/parallel.hpp"
#include "runs/runner.hpp"

namespace sosie::mutation {

void Session::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  run_tasks(count, options_.threads, task);
}

void Session::for_each_on_worker_slots(std::size_t count,
                                       const std::function<void(std::size_t)>& task) {
  run_tasks(count, worker_slots(), task);
}

int Session::worker_slots() const {
  return Execution{.threads = options_.threads, .rank_pool = options_.rank_pool}.worker_slots();
}

void Session::hand_out(const std::function<void()>& work_here,
                       const std::function<std::string()>& request,
                       const ranks::RankPool::Take& take) {
  if (options_.rank_pool == nullptr) {
    work_here();
    return;
  }
  options_.rank_pool->with_worker_slot([&](int rank) {
    if (rank == 0) {
      work_here();
    } else {
      options_.rank_pool->call(rank, request(), take, [&] { return is_stopping(); });
    }
  });
}

void Session::run_tasks(std::size_t count, int threads,
                        const std::function<void(std::size_t)>& task) {
  in_parallel(count, threads, [&](std::size_t number) {
    try {
      if (!is_stopping()) {
        task(number);
      }
    } catch (...) {
      has_thrown_ = true;
      throw;
    }
  });
  store_.save();
}

std::optional<std::string> Session::recall(const std::string& key) {
  return options_.reuses ? store_.find(key) : std::nullopt;
}

void Session::expect(std::int64_t runs) {
  const std::scoped_lock lock(mutex_);
  expected_ += runs;
}

void Session::settle(std::int64_t runs) {
  const std::scoped_lock lock(mutex_);
  settled_ += runs;
  if (options_.on_progress && expected_ > 0) {
    options_.on_progress(std::min(settled_, expected_), expected_);
  }
}

void Session::note_incident(const std::string& text, bool is_loss) {
  const std::scoped_lock lock(mutex_);
  incidents_.push_back(text);
  has_losses_ |= is_loss;
}

std::vector<std::string> Session::incidents() const {
  std::vector<std::string> sorted = incidents_;
  std::ranges::sort(sorted);
  return sorted;
}

}  // namespace sosie::mutation
