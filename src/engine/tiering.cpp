// Tiered compilation, decided as in the ski rental problem. Every job starts in the interpreter. If
// the runs that are sure to follow would take clearly longer there than compiling takes, it
// compiles at once. Where the number of runs is not known, it compiles when it has waited as long
// as compiling takes, which never costs more than twice the better choice.

#include "engine/tiering.hpp"

#include <chrono>

#include "support/interrupted.hpp"

namespace sosie::engine {

Tiering::Tiering(const Program& program, Executor executor, CodeCache* cache)
    : program_(program),
      cache_(cache),
      cost_(CompiledProgram::expected_seconds(program, cache)),
      may_compile_(executor != Executor::interpret) {
  // It costs nothing if the cache has all routines.
  if (executor == Executor::compile || cost_ == 0) {
    compile();
  }
}

void Tiering::anticipate(std::int64_t runs, int threads) {
  const std::lock_guard lock(mutex_);
  anticipated_ = runs;
  threads_ = threads;
  finished_ = 0;
  spent_ = 0;
}

bool Tiering::compiling_pays() const {
  const std::int64_t sure_runs = anticipated_ - finished_;
  if (finished_ == 0 || anticipated_ == 0) {
    return waited_ > cost_;
  }
  if (sure_runs <= 0) {
    // The job most likely ends here, so only the time of further runs counts.
    const double beyond = static_cast<double>(-sure_runs) / static_cast<double>(finished_);
    return beyond * waited_ > cost_;
  }
  constexpr double least_sample = 0.05;
  constexpr double margin = 1.5;
  const double ahead = spent_ / static_cast<double>(finished_) * static_cast<double>(sure_runs);
  // Runs differ in length, so a forecast that keeps being wrong is overruled in the end.
  return (spent_ > least_sample * cost_ && ahead / threads_ > margin * cost_) ||
         waited_ > 2 * margin * cost_;
}

void Tiering::charge(double seconds, std::int64_t finished_runs) {
  if (!may_compile_) {
    return;
  }
  std::unique_lock lock(mutex_);
  spent_ += seconds;
  waited_ += seconds / threads_;
  finished_ += finished_runs;
  if (compiling_pays()) {
    lock.unlock();
    compile();
  }
}

void Tiering::compile() {
  if (!may_compile_.exchange(false)) {
    return;
  }
  const auto start = std::chrono::steady_clock::now();
  try {
    ready_ = &compiled_.emplace(program_, cache_);
  } catch (const Interrupted&) {
    return;  // the job comes to its end in the interpreter
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  compile_seconds_ = taken.count();
}

}  // namespace sosie::engine
