#include "engine/lower/timed/task_writer.hpp"

#include <utility>

#include "support/error.hpp"
#include "support/limits.hpp"

namespace sosie::engine {

std::optional<WrittenTask> TaskWriter::try_write(ClockCodeGenerator::Purpose purpose,
                                                 const std::function<bool(CodeGenerator&)>& body) {
  const std::size_t instructions = program_.instructions;
  const std::size_t sites = program_.sites.size();
  const std::size_t origins = program_.origins.size();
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
  if (!body(codegen)) {
    program_.instructions = instructions;
    program_.sites.resize(sites);
    program_.origins.resize(origins);
    return std::nullopt;
  }
  written.scan = {static_cast<TaskId>(pool_.add(code)),
                  clocks.is_opaque() || !clocks.flows().empty(), clocks.is_opaque(),
                  clocks.flows()};
  written.is_sudden = clocks.is_sudden();
  tables_.tasks.push_back({.flows = written.scan.flows});
  return written;
}

WrittenTask TaskWriter::write(ClockCodeGenerator::Purpose purpose, const Body& body) {
  const auto kept = [&](CodeGenerator& codegen) {
    body(codegen);
    return true;
  };
  return try_write(purpose, kept).value();
}

// A shortcut repeats code that is counted elsewhere, so it does not count towards the limit of the
// model. It is written as if just its own allowance were left, and the builder so stops it as soon
// as it is too long. Any other error in its code is met again where that code is counted.
std::optional<WrittenTask> TaskWriter::try_shortcut(
    const std::function<bool(CodeGenerator&)>& body) {
  constexpr std::size_t longest_shortcut = 5'000;
  const std::size_t counted =
      std::exchange(program_.instructions, limits::instructions - longest_shortcut);
  std::optional<WrittenTask> written =
      try_write(ClockCodeGenerator::Purpose::evaluates, [&](CodeGenerator& codegen) {
        try {
          const bool is_kept = body(codegen);
          // What ends the routine must not meet the limit either.
          program_.instructions = 0;
          return is_kept;
        } catch (const InputError&) {
          return false;
        }
      });
  program_.instructions = counted;
  return written;
}

bool TaskWriter::may_fail(const Body& body) {
  const std::size_t sites = fault_sites();
  bool has_site = false;
  try_write(ClockCodeGenerator::Purpose::evaluates, [&](CodeGenerator& codegen) {
    body(codegen);
    has_site = fault_sites() > sites;
    return false;
  });
  return has_site;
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
  const auto resolve = [&](DirectTask& direct) {
    if (direct.id != no_task && tables_.tasks[direct.id].flows.empty()) {
      direct.routine = static_cast<std::uint32_t>(calls[direct.id].routine);
      direct.argument = static_cast<std::uint32_t>(calls[direct.id].argument);
    }
  };
  for (PlanRow& plan : tables_.plans) {
    resolve(plan.task);
  }
  const auto resolve_edge = [&](EdgeEffect& effect, SentChannel& channel) {
    resolve(effect.update);
    resolve(effect.plan_of_target.task);
    resolve(channel.task);
  };
  for (EdgeRow& edge : tables_.edges) {
    resolve_edge(edge.effect, edge.channel);
    for (EdgeBranchRow& ending : edge.endings) {
      resolve_edge(ending.effect, ending.channel);
    }
  }
  for (RateGroup& rate_group : tables_.rate_groups) {
    resolve(rate_group.task);
  }
  for (std::vector<Listener>& listeners : tables_.listeners) {
    for (Listener& listener : listeners) {
      resolve(listener.task);
    }
  }
}

}  // namespace sosie::engine
