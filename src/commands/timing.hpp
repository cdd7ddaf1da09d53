#pragma once

#include <chrono>
#include <ctime>
#include <optional>

namespace sosie::commands {

/// What varies between identical calls.
struct Timing {
  int threads = 1;
  double seconds = 0;
  double cpu_seconds = 0;
  std::optional<double> compile_seconds = {};
};

class Stopwatch {
 public:
  void stop(Timing& timing) const {
    timing.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    timing.cpu_seconds = static_cast<double>(std::clock() - cpu_start_) / CLOCKS_PER_SEC;
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  std::clock_t cpu_start_ = std::clock();
};

/// How far a command has come.
struct Progress {
  std::size_t point = 0;  ///< of a sweep
  std::size_t points = 1;
  std::int64_t runs = 0;
  std::optional<std::int64_t> total = {};
};

}  // namespace sosie::commands
