#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/interpret/tracer.hpp"
#include "engine/program/loop_entry.hpp"

namespace sosie::engine {

/// The reference executor. It starts at once, and gives the same runs as compiled code.
class Interpreter {
 public:
  explicit Interpreter(const Program& program);

  /// It is called now and then during a long run. If it gives a status, the routine ends with that:
  /// the run is abandoned, or the caller has done the rest of the routine's work.
  std::function<std::optional<Status>(const LoopEntry&)> poll;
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

  const Program& program_;
  /// Routines do not recurse, so each has one set of registers.
  std::vector<std::vector<Word>> registers_;
  std::vector<std::size_t> next_callees_;
  std::uint32_t loops_ = 0;
};

}  // namespace sosie::engine
