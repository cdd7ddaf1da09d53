#pragma once

#include <functional>
#include <vector>

#include "engine/interpret/tracer.hpp"

namespace sosie::engine {

/// Steers the weighted jumps of a routine through every way that it can go, one way a run.
class ChoiceWalk {
 public:
  /// Starts on the next way; false when all have been taken.
  bool advance();
  /// The alternative for the next jump, given which are possible.
  std::size_t choose(const std::function<bool(std::size_t)>& is_possible, std::size_t count);

 private:
  struct Fork {
    std::size_t taken = 0;
    bool has_more = false;
  };

  std::vector<Fork> forks_;
  std::size_t depth_ = 0;
};

/// The reference executor. It starts at once, and gives the same runs as compiled code.
class Interpreter {
 public:
  explicit Interpreter(const Program& program);

  /// Asked now and then during a long run, which is abandoned if it returns true.
  std::function<bool()> should_yield;
  /// If set, weighted jumps follow it instead of being drawn.
  ChoiceWalk* walk = nullptr;
  /// If set, it is shown every instruction.
  Tracer* tracer = nullptr;

  Status run(RegisterMachine& machine);
  /// For a service, in the middle of a run.
  Status call(std::size_t routine, Word argument, RegisterMachine& machine);

 private:
  template <bool IsTraced>
  Status run_routine(std::size_t number, Word argument, RegisterMachine& machine);
  std::size_t pick(const Choice& choice, bool on_reals, const Word* registers, Word& stream) const;
  bool yields();

  const Program& program_;
  /// Routines do not recurse, so each has one set of registers.
  std::vector<std::vector<Word>> registers_;
  std::uint32_t loops_ = 0;
};

}  // namespace sosie::engine
