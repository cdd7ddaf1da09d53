#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// The fields of an instruction that name registers.
constexpr std::array<Register Instruction::*, 5> register_fields = {
    &Instruction::a, &Instruction::b, &Instruction::c, &Instruction::d, &Instruction::target};

/// Whether an instruction does no more than to write a register, to jump to one place or to fail.
bool is_pure(Opcode opcode);

/// What turns a routine of the original into that of a variant.
struct RoutinePatch {
  /// The variant runs the added code from `entry` up to `exit` in the place of the original's
  /// instructions from `begin` up to `end`.
  struct Hunk {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t entry = 0;
    std::size_t exit = 0;
  };

  std::size_t routine = 0;
  std::vector<Hunk> hunks = {};
  /// Its instructions and registers are numbered on from the original's. The code of each hunk ends
  /// with a jump or a `finish`. Its fault sites are the variant's, numbered on from the original's.
  Routine added = {};
  /// For each register of the original, whether the variant has it too.
  std::vector<bool> is_shared = {};
};

/// How the program of a variant of a model, such as a mutant, differs from the original's.
struct Patch {
  /// The routines that differ.
  std::vector<RoutinePatch> routines = {};
  /// For each fault site of the original, the variant's, or `no_site`.
  std::vector<std::uint32_t> sites = {};
  /// These two are the variant's.
  std::vector<Service> services = {};
  Cell cells = 0;

  /// The number of added instructions.
  [[nodiscard]] std::size_t size() const;
};

/// The result is empty if the programs differ in so much that they gain little from sharing code.
std::optional<Patch> patch_between(const Program& original, const Program& variant);

}  // namespace sosie::engine
