#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "engine/jit/compiler.hpp"

namespace sosie::engine {

enum class Executor : std::uint8_t { automatic, interpret, compile };

/// Decides when compiling a program pays. Both executors give the same runs, so it changes no
/// result.
class Tiering {
 public:
  /// The program and any cache must outlive it.
  Tiering(const Program& program, Executor executor, CodeCache* cache = nullptr);

  /// It is null while the program is to be interpreted.
  [[nodiscard]] const CompiledProgram* compiled() const { return ready_.load(); }
  [[nodiscard]] std::optional<double> compile_seconds() const { return compile_seconds_; }
  /// How long `compile` would take. It is 0 once some thread has begun.
  [[nodiscard]] double expected_seconds() const { return may_compile_ ? cost_ : 0; }

  void anticipate(std::int64_t runs, int threads);
  /// Notes time spent in the interpreter. If compiling now pays, the calling thread does it while
  /// the others go on.
  void charge(double seconds, std::int64_t finished_runs);
  /// Compiles now, unless another thread has begun to.
  void compile();

 private:
  [[nodiscard]] bool compiling_pays() const;

  const Program& program_;
  CodeCache* cache_;
  double cost_;  ///< the seconds that compiling will take
  std::atomic<bool> may_compile_;
  std::optional<CompiledProgram> compiled_;
  std::atomic<const CompiledProgram*> ready_ = nullptr;
  std::optional<double> compile_seconds_;

  std::mutex mutex_;
  double waited_ = 0;  ///< the wall-clock seconds spent in the interpreter
  double spent_ = 0;   ///< the seconds of all threads in the current series
  std::int64_t finished_ = 0;
  std::int64_t anticipated_ = 0;
  int threads_ = 1;
};

}  // namespace sosie::engine
