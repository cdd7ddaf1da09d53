// On-stack replacement by a continuation routine. It is a copy of the routine that first sets each
// register to the value that it has in the interpreter, and then jumps to the loop's head. All its
// registers are locals, because that jump may pass the place where a temporary is computed.

#include "engine/program/loop_entry.hpp"

#include <utility>

namespace sosie::engine {

Program with_continuation(Program program, const LoopEntry& entry) {
  const Routine& original = program.routines[entry.routine];
  Routine rest{{}, original.registers, original.choices};
  for (Register reg = 0; reg < original.registers.size(); ++reg) {
    if (original.registers[reg].role != RegisterInfo::Role::constant) {
      const auto value = static_cast<Register>(rest.registers.size());
      rest.registers[reg].role = RegisterInfo::Role::local;
      rest.registers.push_back(
          {RegisterInfo::Role::constant, original.registers[reg].is_real, entry.registers[reg]});
      rest.code.push_back({.opcode = Opcode::move, .target = reg, .a = value});
    }
  }
  const std::size_t shift = rest.code.size() + 1;
  rest.code.push_back(
      {.opcode = Opcode::jump, .number = static_cast<std::int64_t>(shift + entry.instruction)});
  for (Instruction instruction : original.code) {
    instruction.number += is_jump(instruction.opcode) ? static_cast<std::int64_t>(shift) : 0;
    rest.code.push_back(instruction);
  }
  for (Choice& choice : rest.choices) {
    for (std::size_t& target : choice.targets) {
      target += shift;
    }
  }
  program.routines.push_back(std::move(rest));
  return program;
}

}  // namespace sosie::engine
