#pragma once

#include <functional>
#include <vector>

#include "engine/interpret/tracer.hpp"

namespace sosie::engine {

/// The reference executor. It starts at once, and gives the same runs as compiled code.
class Interpreter {
 public:
  explicit Interpreter(const Program& program);

  /// It is asked now and then during a long run, which is abandoned if it returns true.
  std::function<bool()> should_abandon;
  /// If set, a run ends with `Status::handed_over` at its next step.
  bool hands_over = false;
  /// If set, it is shown every instruction.
  Tracer* tracer = nullptr;

  Status run(RegisterMachine& machine, bool resumes = false);
  /// Runs one routine for a service, in the middle of a run.
  Status call(std::size_t routine, Word argument, RegisterMachine& machine);

 private:
  template <bool IsTraced>
  Status run_routine(std::size_t number, Word argument, RegisterMachine& machine);
  template <bool IsTraced>
  Status call_routine(std::size_t number, Word argument, RegisterMachine& machine);
  bool abandons();

  const Program& program_;
  /// Routines do not recurse, so each has one set of registers.
  std::vector<std::vector<Word>> registers_;
  std::uint32_t loops_ = 0;
};

}  // namespace sosie::engine
