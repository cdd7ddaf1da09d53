#include "engine/variants/routine_editor.hpp"

#include <algorithm>

namespace sosie::engine {

std::map<std::size_t, PatchedPlaces> places_of(const std::vector<const Patch*>& patches) {
  std::map<std::size_t, PatchedPlaces> places;
  for (std::size_t number = 0; number < patches.size(); ++number) {
    for (const RoutinePatch& routine : patches[number]->routines) {
      for (const RoutinePatch::Hunk& hunk : routine.hunks) {
        places[routine.routine][hunk.begin].push_back({number, &routine, hunk});
      }
    }
  }
  return places;
}

RoutineEditor::RoutineEditor(const Routine& original)
    : original_(original),
      routine_{{}, original.registers, original.choices},
      positions_(original.code.size()) {}

Register RoutineEditor::constant(Word value) {
  routine_.registers.push_back({RegisterInfo::Role::constant, false, value});
  return static_cast<Register>(routine_.registers.size() - 1);
}

Register RoutineEditor::local(bool is_real) {
  routine_.registers.push_back({RegisterInfo::Role::local, is_real});
  return static_cast<Register>(routine_.registers.size() - 1);
}

Register RoutineEditor::register_of(const RoutinePatch& patch, Register reg) {
  const auto own = static_cast<Register>(original_.registers.size());
  if (reg < own) {
    return reg;
  }
  const auto [first, is_new] =
      first_registers_.emplace(&patch, static_cast<Register>(routine_.registers.size()));
  if (is_new) {
    std::ranges::copy(patch.added.registers, std::back_inserter(routine_.registers));
  }
  return first->second + reg - own;
}

std::size_t RoutineEditor::labels(std::size_t count) {
  positions_.resize(positions_.size() + count);
  return positions_.size() - count;
}

Register RoutineEditor::compute(Op op, Register left, Register right) {
  const Register target = local();
  emit({.opcode = Opcode::compute, .op = op, .target = target, .a = left, .b = right});
  return target;
}

Register RoutineEditor::load(Cell cell) {
  const Register target = local();
  emit({.opcode = Opcode::load, .target = target, .number = cell});
  return target;
}

void RoutineEditor::store(Cell cell, Register value) {
  emit({.opcode = Opcode::store, .b = value, .number = cell});
}

void RoutineEditor::move(Register target, Register value) {
  emit({.opcode = Opcode::move, .target = target, .a = value});
}

void RoutineEditor::jump(std::size_t label, Opcode opcode, Register condition) {
  emit({.opcode = opcode, .a = condition, .number = static_cast<std::int64_t>(label)});
}

std::int64_t RoutineEditor::add_choice(Choice choice) {
  routine_.choices.push_back(std::move(choice));
  return std::ssize(routine_.choices) - 1;
}

void RoutineEditor::copy_original(const std::function<void(std::size_t)>& before) {
  for (std::size_t at = 0; at < original_.code.size(); ++at) {
    place(at);
    before(at);
    emit(original_.code[at]);
  }
}

Routine RoutineEditor::finish() {
  for (Instruction& now : routine_.code) {
    if (is_jump(now.opcode)) {
      now.number = static_cast<std::int64_t>(positions_[static_cast<std::size_t>(now.number)]);
    }
  }
  for (Choice& choice : routine_.choices) {
    std::ranges::for_each(choice.targets,
                          [&](std::size_t& target) { target = positions_[target]; });
  }
  for (RegisterInfo& info : routine_.registers) {
    info.role = info.role == RegisterInfo::Role::temporary ? RegisterInfo::Role::local : info.role;
  }
  return std::move(routine_);
}

}  // namespace sosie::engine
