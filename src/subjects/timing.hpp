#pragma once

#include <chrono>
#include <functional>
#include <optional>

namespace sosie::ranks {
class RankPool;
}  // namespace sosie::ranks

namespace sosie::subjects {

/// What a command has cost. Unlike its results, this varies between identical calls.
struct Timing {
  int threads = 1;
  double seconds = 0;
  double cpu_seconds = 0;
  std::optional<double> compile_seconds = {};
  int ranks = 1;
  /// The pieces of work that went to other ranks.
  std::int64_t handed_out = 0;
};

class Stopwatch {
 public:
  /// Notes the time since the start, and the work of the other ranks if there are any.
  void stop(Timing& timing, const ranks::RankPool* rank_pool = nullptr) const;

 private:
  using Clock = std::chrono::steady_clock;

  /// The time of this process, and of the workers that have ended.
  static double cpu_seconds();

  Clock::time_point start_ = Clock::now();
  double cpu_start_ = cpu_seconds();
};

/// How far a command has come.
struct Progress {
  std::size_t point = 0;  ///< the position among the points of a sweep
  std::size_t points = 1;
  std::int64_t runs = 0;
  std::optional<std::int64_t> total = {};
  const char* noun = "run";  ///< names what `runs` counts
};

using OnProgress = std::function<void(const Progress&)>;

}  // namespace sosie::subjects
