#include "engine/lower/timed/task_writer.hpp"

namespace sosie::engine {

WrittenTask TaskWriter::write(ClockCodeGenerator::Purpose purpose, const Body& body) {
  WrittenTask written;
  Builder code(program_);
  code.on_read = [&](const CellRange& range) {
    if (range.overlaps(state_.variables())) {
      written.reads.push_back(range);
    }
  };
  CodeGenerator codegen(frame_, code);
  // NOLINTNEXTLINE(misc-const-correctness): the code generator changes it.
  ClockCodeGenerator clocks(codegen, state_, tables_.task_frame, purpose);
  body(codegen);
  written.scan = {static_cast<TaskId>(pool_.add(code)),
                  clocks.is_opaque() || !clocks.flows().empty(), clocks.is_opaque(),
                  clocks.flows()};
  written.is_sudden = clocks.is_sudden();
  tables_.tasks.push_back({.flows = written.scan.flows});
  return written;
}

WrittenTask TaskWriter::write_answer(ClockCodeGenerator::Purpose purpose, const Expr& expression) {
  return write(purpose, [&](CodeGenerator& codegen) {
    codegen.code().store(task_frame(TaskFrame::answer), codegen.scalar(expression));
  });
}

void TaskWriter::finish() {
  const std::vector<SharedCall> calls = pool_.finish(frame_.layout);
  for (std::size_t task = 0; task < calls.size(); ++task) {
    tables_.tasks[task].routine = calls[task].routine;
    tables_.tasks[task].argument = calls[task].argument;
  }
}

}  // namespace sosie::engine
