// Tiered compilation, decided as in the ski rental problem. Every job starts in the interpreter. If
// the runs that are sure to follow would take clearly longer there than compiling takes, it
// compiles at once. Where the number of runs is not known, it compiles when it has waited as long
// as compiling takes, which never costs more than twice the better choice. Native code gives way to
// tuned code by the same rule.

#include "engine/tiering.hpp"

#include <utility>

#include "support/interrupted.hpp"

namespace sosie::engine {
namespace {

using Clock = std::chrono::steady_clock;

/// Tuning takes about five times as long as compiling, and saves about half of the time.
constexpr double relative_cost_of_tuning = 5 / 0.5;

}  // namespace

Tiering::Tiering(const Program& program, Executor executor, Tuner tuner, CodeCache* cache)
    : program_(program),
      tuner_(std::move(tuner)),
      cache_(cache),
      counts_time_(executor == Executor::automatic),
      cost_(CompiledProgram::expected_seconds(program, cache)) {
  if (executor == Executor::compile && !tune()) {
    publish(program_, Clock::now());
  }
}

void Tiering::anticipate(std::int64_t runs, int threads) {
  const std::lock_guard lock(mutex_);
  anticipated_ = runs;
  threads_ = threads;
  finished_ = 0;
  spent_ = 0;
}

bool Tiering::next_tier_pays() const {
  const std::int64_t sure_runs = anticipated_ - finished_;
  if (finished_ == 0 || sure_runs <= 0) {
    return waited_ > cost_;
  }
  constexpr double least_sample = 0.05;
  constexpr double margin = 1.5;
  const double ahead = spent_ / static_cast<double>(finished_) * static_cast<double>(sure_runs);
  // Runs differ in length, so a forecast that keeps being wrong is overruled in the end.
  return (spent_ > least_sample * cost_ && ahead / threads_ > margin * cost_) ||
         waited_ > 2 * margin * cost_;
}

void Tiering::charge(const CompiledProgram* code, double seconds, std::int64_t finished_runs) {
  if (!counts_time_) {
    return;
  }
  std::unique_lock lock(mutex_);
  if (code != ready_) {
    return;
  }
  spent_ += seconds;
  waited_ += seconds / threads_;
  finished_ += finished_runs;
  if (!next_tier_pays() || !counts_time_.exchange(false)) {
    return;
  }
  lock.unlock();
  if (code == nullptr) {
    compile();
  } else {
    tune();
  }
}

void Tiering::compile() {
  publish(program_, Clock::now());
  const std::lock_guard lock(mutex_);
  anticipated_ -= std::exchange(finished_, 0);
  waited_ = spent_ = 0;
  cost_ = relative_cost_of_tuning * CompiledProgram::expected_seconds(program_);
  counts_time_ = static_cast<bool>(tuner_);
}

bool Tiering::tune() {
  const Clock::time_point start = Clock::now();
  tuned_ = tuner_ ? tuner_() : std::nullopt;
  if (tuned_) {
    publish(*tuned_, start);
  }
  return tuned_.has_value();
}

void Tiering::publish(const Program& program, Clock::time_point start) {
  try {
    ready_ = compiled_.emplace_back(std::make_unique<CompiledProgram>(program, cache_)).get();
  } catch (const Interrupted&) {
    return;  // the job comes to its end in the tier that it has
  }
  const std::chrono::duration<double> taken = Clock::now() - start;
  compile_seconds_ = compile_seconds_.value_or(0) + taken.count();
}

}  // namespace sosie::engine
