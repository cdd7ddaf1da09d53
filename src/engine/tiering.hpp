#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/jit/compiler.hpp"

namespace sosie::engine {

enum class Executor : std::uint8_t { automatic, interpret, compile };

/// Decides when compiling pays. Both executors give the same runs, so it changes no result.
class Tiering {
 public:
  Tiering(const Program& program, Executor executor);

  /// Null while the program is to be interpreted.
  [[nodiscard]] const CompiledProgram* compiled() const { return ready_.load(); }
  [[nodiscard]] std::optional<double> compile_seconds() const { return compile_seconds_; }

  void anticipate(std::int64_t runs, int threads);
  /// Notes time spent in the interpreter. If compiling now pays, the calling thread compiles while
  /// the others go on.
  void charge(double seconds, int finished_runs);

 private:
  [[nodiscard]] bool pays() const;
  void compile();

  const Program& program_;
  double cost_;  ///< of compiling, in seconds
  std::atomic<bool> is_settled_;
  std::unique_ptr<CompiledProgram> compiled_;
  std::atomic<const CompiledProgram*> ready_ = nullptr;
  std::optional<double> compile_seconds_;

  std::mutex mutex_;
  double waited_ = 0;  ///< in the interpreter, by the clock on the wall
  double spent_ = 0;   ///< by all threads, in the current series
  std::int64_t finished_ = 0;
  std::int64_t anticipated_ = 0;
  int threads_ = 1;
};

}  // namespace sosie::engine
