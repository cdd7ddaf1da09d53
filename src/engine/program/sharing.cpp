// Merging of similar functions. A routine is split into its shape and its slots: the constant
// operands, the addresses and the numbers of the fault sites. Where the routines of one shape
// differ in a slot, the shared code reads it from a table, of which its argument names a row.
// Addresses and sites are kept there as distances from those of the first routine, so that one
// entry mostly serves them all.

#include "engine/program/sharing.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace sosie::engine {
namespace {

using Role = RegisterInfo::Role;

bool has_address(Opcode opcode) {
  return opcode == Opcode::load || opcode == Opcode::store ||
         (opcode >= Opcode::draw_unit && opcode <= Opcode::draw_normal);
}

constexpr std::array<Register Instruction::*, 4> operands = {&Instruction::a, &Instruction::b,
                                                             &Instruction::c, &Instruction::d};

struct Parts {
  std::vector<Word> shape;
  std::vector<Word> slots;
};

Parts parts_of(const Routine& routine) {
  Parts parts;
  // Constants take registers too, and how many depends on which of them happen to be equal.
  std::vector<Word> ranks;
  ranks.reserve(routine.registers.size());
  Word variables = 0;
  for (const RegisterInfo& info : routine.registers) {
    const Word kind = 2 * static_cast<Word>(info.role) + (info.is_real ? 1 : 0);
    ranks.push_back(kind + 8 * (info.role == Role::constant ? 0 : ++variables));
  }
  for (const Instruction& now : routine.code) {
    parts.shape.insert(parts.shape.end(),
                       {static_cast<Word>(now.opcode), static_cast<Word>(now.op),
                        now.on_reals ? 1 : 0, ranks[now.target], now.site == no_site ? 0 : 1,
                        now.origin, has_address(now.opcode) ? 0 : now.number});
    for (const auto operand : operands) {
      parts.shape.push_back(ranks[now.*operand]);
      if (routine.registers[now.*operand].role == Role::constant) {
        parts.slots.push_back(routine.registers[now.*operand].value);
      }
    }
    if (has_address(now.opcode)) {
      parts.slots.push_back(now.number);
    }
    if (now.site != no_site) {
      parts.slots.push_back(now.site);
    }
  }
  return parts;
}

/// Rewrites the first routine of a family so that it serves all. It meets the slots in the order
/// in which `parts_of` does.
class RoutineMerger {
 public:
  RoutineMerger(Routine first, const std::vector<std::vector<Word>>& slots)
      : routine_(std::move(first)), slots_(slots), rows_(slots.size()) {}

  Routine run() {
    std::vector<std::size_t> positions;
    positions.reserve(routine_.code.size());
    for (const Instruction& now : routine_.code) {
      positions.push_back(body_.size());
      rewrite(now);
    }
    for (Instruction& now : body_) {
      if (is_jump(now.opcode)) {
        now.number = static_cast<std::int64_t>(prologue_.size() +
                                               positions[static_cast<std::size_t>(now.number)]);
      }
    }
    routine_.code = std::move(prologue_);
    routine_.code.insert(routine_.code.end(), body_.begin(), body_.end());
    return std::move(routine_);
  }

  [[nodiscard]] const std::vector<std::vector<Word>>& rows() const { return rows_; }

 private:
  Register add_temporary(bool is_real) {
    routine_.registers.push_back({Role::temporary, is_real});
    return static_cast<Register>(routine_.registers.size() - 1);
  }

  /// Gives a register with the next slot, or with its distance from the first member's. The result
  /// is empty if all members agree.
  std::optional<Register> take_slot(bool is_real, bool as_distance) {
    const std::size_t slot = next_slot_++;
    const Word first = slots_.front()[slot];
    if (std::ranges::all_of(slots_, [&](const auto& member) { return member[slot] == first; })) {
      return std::nullopt;
    }
    std::vector<Word> column(slots_.size());
    std::ranges::transform(slots_, column.begin(), [&](const auto& member) {
      return as_distance ? member[slot] - first : member[slot];
    });
    const auto [entry, is_new] = columns_.try_emplace({is_real, column});
    if (is_new) {
      entry->second = add_temporary(is_real);
      prologue_.push_back({.opcode = Opcode::load,
                           .target = entry->second,
                           .a = argument_register,
                           .number = std::ssize(rows_.front())});
      for (std::size_t member = 0; member < rows_.size(); ++member) {
        rows_[member].push_back(column[member]);
      }
    }
    return entry->second;
  }

  Register moved_base(Register base, Register distance) {
    if (base == zero_register) {
      return distance;
    }
    const Register sum = add_temporary(false);
    body_.push_back({.opcode = Opcode::compute, .target = sum, .a = base, .b = distance});
    return sum;
  }

  void rewrite(Instruction now) {
    for (const auto operand : operands) {
      if (const RegisterInfo info = routine_.registers[now.*operand]; info.role == Role::constant) {
        now.*operand = take_slot(info.is_real, false).value_or(now.*operand);
      }
    }
    if (has_address(now.opcode)) {
      if (const std::optional<Register> distance = take_slot(false, true)) {
        now.a = moved_base(now.a, *distance);
      }
    }
    if (now.site != no_site) {
      now.d = take_slot(false, true).value_or(now.d);
    }
    body_.push_back(now);
  }

  Routine routine_;
  const std::vector<std::vector<Word>>& slots_;
  std::size_t next_slot_ = 0;
  std::map<std::pair<bool, std::vector<Word>>, Register> columns_;
  std::vector<std::vector<Word>> rows_;
  std::vector<Instruction> prologue_;
  std::vector<Instruction> body_;
};

}  // namespace

std::size_t RoutinePool::add(Builder& code) {
  code.complete();
  Routine routine = std::move(program_.routines.back());
  program_.routines.pop_back();
  auto [shape, slots] = parts_of(routine);
  const auto [entry, is_new] = by_shape_.try_emplace(std::move(shape), families_.size());
  if (is_new) {
    families_.push_back({std::move(routine)});
  }
  families_[entry->second].positions.push_back(count_);
  families_[entry->second].slots.push_back(std::move(slots));
  return count_++;
}

std::vector<SharedCall> RoutinePool::finish(Layout& layout) {
  std::vector<SharedCall> calls(count_);
  std::vector<Word> table;
  for (Family& family : families_) {
    RoutineMerger merger(std::move(family.first), family.slots);
    program_.routines.push_back(merger.run());
    for (std::size_t member = 0; member < family.positions.size(); ++member) {
      calls[family.positions[member]] = {program_.routines.size() - 1,
                                         program_.cells + std::ssize(table)};
      std::ranges::copy(merger.rows()[member], std::back_inserter(table));
    }
  }
  const Cell first = Builder(program_).allocate(std::ssize(table));
  layout.tables.emplace_back(first, std::move(table));
  return calls;
}

}  // namespace sosie::engine
