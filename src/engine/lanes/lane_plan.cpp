// Decides whether a program can run in lanes, and bounds its ints by interval arithmetic. A vector
// holds twice as many ints of 32 bits as of 64, and nearly all ints of a chain are small.

#include "engine/lanes/lane_plan.hpp"

#include <algorithm>

#include "engine/program/ranges.hpp"
#include "engine/runtime/services.hpp"

namespace sosie::engine {
namespace {

using Role = RegisterInfo::Role;

/// These services write no cell, and read only those that `LaneRuns` shows them.
bool serves_lanes(Service service) {
  const std::array usable{services::should_stop, services::review_chain, services::is_trapped,
                          services::begin_path,  services::note_atoms,   services::evaluate_path};
  return std::ranges::find(usable, service) != usable.end();
}

bool suits_lanes(const Program& program, const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::load:
    case Opcode::store:
    case Opcode::draw_unit:
    case Opcode::draw_exponential:
    case Opcode::pick:
      return program.routines.back().registers[instruction.a].role == Role::constant;
    case Opcode::service:
      return serves_lanes(program.services[static_cast<std::size_t>(instruction.number)]);
    case Opcode::compute:
    case Opcode::move:
    case Opcode::select:
    case Opcode::require:
    case Opcode::finish:
      return true;
    default:
      return is_jump(instruction.opcode);
  }
}

/// An int without bounds is assumed to stay narrow. A run in which it does not is made alone.
Range range_in_lanes(const Variable& variable) {
  if (variable.type->is(TypeKind::boolean)) {
    return {0, 1};
  }
  const Range& range = variable.range;
  // JANI's reader stands in for a missing bound with 2^52.
  const bool is_bounded = range.within({-0x1p51, 0x1p51});
  if (is_bounded || !narrow_ints.contains(static_cast<double>(variable.initial))) {
    return range;
  }
  return range.intersected(narrow_ints);
}

std::vector<Range> ranges_of_cells(const Model& chain, const Lowered& lowered) {
  std::vector<Range> ranges(static_cast<std::size_t>(lowered.program.cells));
  auto cell = static_cast<std::size_t>(lowered.layout.first_variable);
  for (const Variable& variable : chain.variables) {
    ranges[cell++] = variable.type->holds_real ? Range{} : range_in_lanes(variable);
  }
  return ranges;
}

/// The locals that outlast a step are those that a paused run loads again, before the loop.
std::vector<bool> lasting_registers(const Routine& routine, const FlowGraph& flow) {
  const std::size_t head = flow.blocks[flow.head].first;
  std::vector<bool> is_written_first(routine.registers.size());
  for (std::size_t position = 0; position < head; ++position) {
    is_written_first[routine.code[position].target] = true;
  }
  std::vector<bool> is_lasting(routine.registers.size());
  const auto note_use = [&](Register reg) {
    const Role role = routine.registers[reg].role;
    is_lasting[reg] = is_written_first[reg] && (role == Role::local || role == Role::temporary);
  };
  for (const BasicBlock& block : std::span(flow.blocks).subspan(flow.head)) {
    for (const Instruction& now : instructions_of(routine, block)) {
      std::ranges::for_each(std::array{now.a, now.b, now.c, now.d}, note_use);
    }
  }
  for (const Choice& choice : routine.choices) {
    std::ranges::for_each(choice.running_sums, note_use);
  }
  return is_lasting;
}

Range range_of_result(const LanePlan& plan, const Instruction& now) {
  const std::vector<Range>& ranges = plan.register_ranges;
  switch (now.opcode) {
    case Opcode::compute:
      return result_range(now.op, now.on_reals, ranges[now.a], ranges[now.b]);
    case Opcode::move:
      return ranges[now.a];
    case Opcode::select:
      return ranges[now.b].joined(ranges[now.c]);
    case Opcode::load:
      return plan.cell_ranges[static_cast<std::size_t>(plan.cell_at(now.a, now.number))];
    default:
      return {};
  }
}

void bound_registers(LanePlan& plan) {
  const Routine& routine = plan.routine();
  std::vector<Range>& ranges = plan.register_ranges;
  for (const RegisterInfo& info : routine.registers) {
    const double real = as_real(info.value);
    const Range of_real = std::isfinite(real) ? Range{real, real} : Range{};
    const Range of_constant = info.is_real ? of_real : range_of_int(info.value);
    ranges.push_back(info.role == Role::constant ? of_constant : Range{});
  }
  std::vector<bool> is_written(ranges.size());
  for (const Instruction& now : routine.code) {
    if (now.target == zero_register || plan.is_lasting[now.target]) {
      continue;
    }
    const Range result = range_of_result(plan, now);
    ranges[now.target] = is_written[now.target] ? ranges[now.target].joined(result) : result;
    is_written[now.target] = true;
  }
}

}  // namespace

std::optional<LanePlan> lane_plan_of(const Model& chain, const Lowered& lowered) {
  const Program& program = lowered.program;
  const Routine& routine = program.routines.back();
  const auto suits = [&](const Instruction& now) { return suits_lanes(program, now); };
  std::optional<FlowGraph> flow =
      std::ranges::all_of(routine.code, suits) ? flow_graph_of(routine) : std::nullopt;
  if (!flow) {
    return std::nullopt;
  }
  LanePlan plan{&lowered, std::move(*flow), ranges_of_cells(chain, lowered)};
  plan.is_lasting = lasting_registers(routine, plan.flow);
  bound_registers(plan);
  return plan;
}

}  // namespace sosie::engine
