#include "engine/lower/timed/task_writer.hpp"

namespace sosie::engine {

Written TaskWriter::write(ClockCoder::Purpose purpose, const Body& body) {
  Written written;
  Builder code(program_);
  code.on_read = [&](const CellRange& range) {
    if (range.overlaps(state_.variables())) {
      written.reads.push_back(range);
    }
  };
  Coder coder(frame_, code);
  // NOLINTNEXTLINE(misc-const-correctness): the coder changes it.
  ClockCoder clocks(coder, state_, tables_.desk, purpose);
  body(coder);
  written.scan = {static_cast<TaskId>(pool_.add(code)),
                  clocks.is_opaque() || !clocks.flows().empty(), clocks.is_opaque(),
                  clocks.flows()};
  written.is_sudden = clocks.is_sudden();
  tables_.tasks.push_back({.flows = written.scan.flows});
  return written;
}

Written TaskWriter::write_answer(ClockCoder::Purpose purpose, const Expr& expression) {
  return write(purpose, [&](Coder& coder) {
    coder.code().store(desk(Desk::answer), coder.scalar(expression));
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
