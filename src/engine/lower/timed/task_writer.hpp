#pragma once

#include "engine/lower/timed/clock_code_generator.hpp"
#include "engine/program/sharing.hpp"

namespace sosie::engine {

/// A task that has been written, and what it has been seen to do.
struct WrittenTask {
  Scan scan;
  std::vector<CellRange> reads;
  bool is_sudden = false;
};

/// Writes the tasks of a race, each with a routine of its own until the pool joins them.
class TaskWriter {
 public:
  using Body = std::function<void(CodeGenerator&)>;

  TaskWriter(Frame& frame, const StateMap& state, Program& program, RaceTables& tables)
      : frame_(frame), state_(state), program_(program), tables_(tables), pool_(program) {}

  [[nodiscard]] Address task_frame(Cell cell) const { return {tables_.task_frame + cell}; }

  WrittenTask write(ClockCodeGenerator::Purpose purpose, const Body& body);
  /// Writes a task whose answer is this expression.
  WrittenTask write_answer(ClockCodeGenerator::Purpose purpose, const Expr& expression);
  /// Writes a task that does faster what others can do too. It is dropped if the body gives false,
  /// or if it is very long.
  std::optional<WrittenTask> try_shortcut(const std::function<bool(CodeGenerator&)>& body);
  /// Whether this code could meet a fault. It is not kept.
  bool may_fail(const Body& body);
  [[nodiscard]] std::size_t fault_sites() const { return program_.sites.size(); }
  /// Adds the routines to the program.
  void finish();

 private:
  /// Leaves no trace in the program if the body gives false.
  std::optional<WrittenTask> try_write(ClockCodeGenerator::Purpose purpose,
                                       const std::function<bool(CodeGenerator&)>& body);

  Frame& frame_;
  const StateMap& state_;
  Program& program_;
  RaceTables& tables_;
  RoutinePool pool_;
};

}  // namespace sosie::engine
