#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/jit/compiler.hpp"

namespace sosie::engine {

enum class Executor : std::uint8_t { automatic, interpret, compile };

/// Decides when compiling pays, and then when tuning does. All tiers give the same runs, so it
/// changes no result.
class Tiering {
 public:
  /// Gives a faster program for the same runs, if it finds one.
  using Tuner = std::function<std::optional<Program>()>;

  /// The tuner may be empty.
  Tiering(const Program& program, Executor executor, Tuner tuner, CodeCache* cache = nullptr);

  /// Gives the best code so far, or null while the program is to be interpreted.
  [[nodiscard]] const CompiledProgram* compiled() const { return ready_.load(); }
  [[nodiscard]] std::optional<double> compile_seconds() const { return compile_seconds_; }

  void anticipate(std::int64_t runs, int threads);
  /// Notes time spent in some code, or in the interpreter. If the next tier now pays, the calling
  /// thread makes it while the others go on.
  void charge(const CompiledProgram* code, double seconds, std::int64_t finished_runs);

 private:
  [[nodiscard]] bool next_tier_pays() const;
  void compile();
  bool tune();
  void publish(const Program& program, std::chrono::steady_clock::time_point start);

  const Program& program_;
  Tuner tuner_;
  CodeCache* cache_;
  std::optional<Program> tuned_;
  /// All code is kept, because a thread may still be running an earlier tier.
  std::vector<std::unique_ptr<CompiledProgram>> compiled_;
  std::atomic<const CompiledProgram*> ready_ = nullptr;
  /// Whether time is counted towards a further tier; it is not while one is being made.
  std::atomic<bool> counts_time_;
  std::optional<double> compile_seconds_;

  std::mutex mutex_;
  double cost_;        ///< the seconds that making the next tier will take
  double waited_ = 0;  ///< the wall-clock seconds spent in this tier
  double spent_ = 0;   ///< the seconds of all threads in the current series
  std::int64_t finished_ = 0;
  std::int64_t anticipated_ = 0;
  int threads_ = 1;
};

}  // namespace sosie::engine
