#pragma once

#include <functional>
#include <map>

#include "engine/variants/patch.hpp"

namespace sosie::engine {

/// A hunk of one of several patches.
struct PatchedPlace {
  std::size_t patch = 0;
  const RoutinePatch* routine = nullptr;
  RoutinePatch::Hunk hunk = {};
};

/// The hunks in one routine, by the instructions at which they begin.
using PatchedPlaces = std::map<std::size_t, std::vector<PatchedPlace>>;

/// The hunks of these patches, by their routines.
std::map<std::size_t, PatchedPlaces> places_of(const std::vector<const Patch*>& patches);

/// Writes a copy of a routine with further code. All its variables are locals, since that code may
/// lead past the place where a temporary is computed. Jumps name labels, of which the first are the
/// places of the original's instructions.
class RoutineEditor {
 public:
  /// The original must outlive it.
  explicit RoutineEditor(const Routine& original);

  Register constant(Word value);
  Register local(bool is_real = false);
  [[nodiscard]] bool is_real(Register reg) const { return routine_.registers[reg].is_real; }
  /// What the register of a patch is called here.
  Register register_of(const RoutinePatch& patch, Register reg);

  /// Gives the first of so many new labels.
  std::size_t labels(std::size_t count = 1);
  void place(std::size_t label) { positions_[label] = routine_.code.size(); }

  void emit(const Instruction& instruction) { routine_.code.push_back(instruction); }
  Register compute(Op op, Register left, Register right);
  Register load(Cell cell);
  void store(Cell cell, Register value);
  void move(Register target, Register value);
  void jump(std::size_t label, Opcode opcode = Opcode::jump, Register condition = zero_register);
  /// Gives the number by which a `pick` names it.
  std::int64_t add_choice(Choice choice);

  /// Writes the original's instructions, and calls `before` with the place of each.
  void copy_original(const std::function<void(std::size_t)>& before);
  Routine finish();

 private:
  const Routine& original_;
  Routine routine_;
  std::vector<std::size_t> positions_;
  std::map<const RoutinePatch*, Register> first_registers_;
};

}  // namespace sosie::engine
