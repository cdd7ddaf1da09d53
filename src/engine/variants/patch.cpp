// A diff of two programs. A longest common subsequence pairs the instructions that are equal but
// for their registers and the targets of their jumps. A pair is kept only if its registers fit one
// injective renaming, and its jumps lead to places that correspond. All other instructions form the
// hunks. So the original with its hunks replaced is the variant with its registers renamed,
// however well or badly the instructions were paired.

#include "engine/variants/patch.hpp"

#include <algorithm>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "support/diff.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t unpaired = std::numeric_limits<std::size_t>::max();
constexpr Register unbound = std::numeric_limits<Register>::max();

bool is_constant_in(const Routine& routine, Register reg) {
  return routine.registers[reg].role == RegisterInfo::Role::constant;
}

/// The places to which an instruction may jump.
std::vector<std::size_t> jump_targets_of(const Instruction& now, const Routine& routine) {
  const auto number = static_cast<std::size_t>(now.number);
  if (now.opcode == Opcode::pick) {
    return routine.choices[number].targets;
  }
  return is_jump(now.opcode) ? std::vector{number} : std::vector<std::size_t>{};
}

/// All of an instruction that a renaming of registers, places and fault sites leaves as it is.
using InstructionShape = std::array<Word, 2 + register_fields.size()>;

InstructionShape shape_of(const Instruction& now, const Routine& routine, const Program& program) {
  const auto number = static_cast<std::size_t>(now.number);
  Word kinds = static_cast<Word>(now.opcode) << 10 | static_cast<Word>(now.op) << 2 |
               (now.on_reals ? 2 : 0) | (now.site == no_site ? 1 : 0);
  InstructionShape shape{0, is_jump(now.opcode) ? 0 : now.number};
  if (now.opcode == Opcode::service) {
    shape[1] = reinterpret_cast<Word>(program.services[number]);
  } else if (now.opcode == Opcode::pick) {
    shape[1] = std::ssize(routine.choices[number].targets);
  }
  for (std::size_t at = 0; at < register_fields.size(); ++at) {
    const Register reg = now.*register_fields[at];
    const bool is_constant = is_constant_in(routine, reg);
    kinds = kinds << 2 | (is_constant ? 2 : 0) | (routine.registers[reg].is_real ? 1 : 0);
    shape[2 + at] = is_constant ? routine.registers[reg].value : 0;
  }
  shape[0] = kinds;
  return shape;
}

/// The shapes of a routine's instructions, as the lines of a diff.
struct RoutineShapes {
  std::vector<InstructionShape> shapes;
  std::vector<std::string_view> lines;

  RoutineShapes(const Routine& routine, const Program& program) {
    shapes.reserve(routine.code.size());
    for (const Instruction& now : routine.code) {
      const InstructionShape& shape = shapes.emplace_back(shape_of(now, routine, program));
      lines.emplace_back(reinterpret_cast<const char*>(shape.data()), sizeof shape);
    }
  }
};

/// Whether an operation often gives the same result for other operands.
bool may_mask_change(const Instruction& now) {
  constexpr std::array masking = {Op::absolute, Op::minimum, Op::maximum,    Op::modulo,
                                  Op::both,     Op::either,  Op::logical_not};
  return now.opcode == Opcode::select ||
         (now.opcode == Opcode::compute &&
          (is_comparison(now.op) || std::ranges::count(masking, now.op) > 0));
}

class RoutineAligner {
 public:
  /// It adds the pairs of fault sites to `patch`.
  RoutineAligner(const Routine& original, const Routine& variant, Patch& patch)
      : original_(original),
        variant_(variant),
        sites_(patch.sites),
        partners_(variant.code.size(), unpaired),
        names_(variant.registers.size(), unbound),
        is_shared_(original.registers.size()) {
    names_[argument_register] = argument_register;
    is_shared_[argument_register] = true;
  }

  RoutinePatch run(const std::vector<std::pair<std::size_t, std::size_t>>& pairs) {
    for (const auto& [old_at, new_at] : pairs) {
      partners_[new_at] = old_at;
    }
    pair_registers();
    bool has_changed = true;
    while (has_changed) {
      find_hunks();
      has_changed = widen_insertions() || unpair_other_jumps();
    }
    return written();
  }

 private:
  /// A hunk, with its instructions in the variant from `first` up to `last`.
  struct Gap {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t first = 0;
    std::size_t last = 0;
  };

  /// An instruction that may mask a changed value joins its hunk, so that a probe compares the
  /// result of a whole condition and not that of a part.
  void pair_registers() {
    std::vector<bool> is_changed(variant_.registers.size());
    for (std::size_t at = 0; at < variant_.code.size(); ++at) {
      const Instruction& now = variant_.code[at];
      const bool reads_change = std::ranges::any_of(std::array{now.a, now.b, now.c}, [&](auto reg) {
        return is_changed[reg] && names_[reg] == unbound;
      });
      if (partners_[at] == unpaired || (reads_change && may_mask_change(now)) ||
          !bind(original_.code[partners_[at]], now)) {
        partners_[at] = unpaired;
        is_changed[now.target] =
            variant_.registers[now.target].role == RegisterInfo::Role::temporary;
      }
    }
  }

  bool bind(Register old_reg, Register new_reg) {
    const RegisterInfo& old_info = original_.registers[old_reg];
    const RegisterInfo& new_info = variant_.registers[new_reg];
    const bool is_constant = is_constant_in(variant_, new_reg);
    if (old_info.is_real != new_info.is_real || is_constant != is_constant_in(original_, old_reg)) {
      return false;
    }
    if (is_constant) {
      return old_info.value == new_info.value;
    }
    if (names_[new_reg] == unbound && !is_shared_[old_reg]) {
      names_[new_reg] = old_reg;
      is_shared_[old_reg] = true;
      bound_.push_back(new_reg);
    }
    return names_[new_reg] == old_reg;
  }

  /// Extends the renaming by all that two instructions of one shape need, or else by nothing.
  bool bind(const Instruction& before, const Instruction& after) {
    bound_.clear();
    const auto binds = [&](Register old_reg, Register new_reg) { return bind(old_reg, new_reg); };
    bool fits = std::ranges::all_of(
        register_fields, [&](const auto field) { return bind(before.*field, after.*field); });
    if (fits && before.opcode == Opcode::pick) {
      fits = std::ranges::equal(
          original_.choices[static_cast<std::size_t>(before.number)].running_sums,
          variant_.choices[static_cast<std::size_t>(after.number)].running_sums, binds);
    }
    if (fits && before.site != no_site) {
      std::uint32_t& site = sites_[before.site];
      site = site == no_site ? after.site : site;
      fits = site == after.site;
    }
    for (const Register reg : fits ? std::vector<Register>{} : bound_) {
      is_shared_[std::exchange(names_[reg], unbound)] = false;
    }
    return fits;
  }

  void find_hunks() {
    gaps_.clear();
    beginnings_.assign(variant_.code.size() + 1, unpaired);
    Gap gap;
    for (std::size_t at = 0; at <= variant_.code.size(); ++at) {
      gap.end = at < variant_.code.size() ? partners_[at] : original_.code.size();
      gap.last = at;
      if (gap.end == unpaired) {
        continue;
      }
      if (gap.begin < gap.end || gap.first < gap.last) {
        gaps_.push_back(gap);
        beginnings_[gap.first] = gap.begin;
      }
      gap = {.begin = gap.end + 1, .first = at + 1};
    }
  }

  /// Each hunk must replace an instruction, since it is entered at one.
  bool widen_insertions() {
    bool has_changed = false;
    for (const auto& [begin, end, first, last] : gaps_) {
      if (begin == end) {
        const bool takes_previous =
            first > 0 && (last == partners_.size() || !is_pure(variant_.code[last].opcode));
        partners_[takes_previous ? first - 1 : last] = unpaired;
        has_changed = true;
      }
    }
    return has_changed;
  }

  bool unpair_other_jumps() {
    const auto corresponds = [&](std::size_t old_target, std::size_t new_target) {
      return old_target == partners_[new_target] || old_target == beginnings_[new_target];
    };
    std::vector<std::size_t> others;
    for (std::size_t at = 0; at < partners_.size(); ++at) {
      if (partners_[at] != unpaired &&
          !std::ranges::equal(jump_targets_of(original_.code[partners_[at]], original_),
                              jump_targets_of(variant_.code[at], variant_), corresponds)) {
        others.push_back(at);
      }
    }
    std::ranges::for_each(others, [&](std::size_t at) { partners_[at] = unpaired; });
    return !others.empty();
  }

  Register name_of(Register reg, Routine& added) {
    if (reg == zero_register) {
      return zero_register;
    }
    if (names_[reg] == unbound) {
      names_[reg] = static_cast<Register>(original_.registers.size() + added.registers.size());
      added.registers.push_back(variant_.registers[reg]);
    }
    return names_[reg];
  }

  /// `places` gives the new place of each of the variant's instructions.
  void add(Instruction now, const std::vector<std::size_t>& places, Routine& added) {
    for (const auto field : register_fields) {
      now.*field = name_of(now.*field, added);
    }
    now.site += now.site == no_site ? 0 : static_cast<std::uint32_t>(sites_.size());
    const auto number = static_cast<std::size_t>(now.number);
    if (is_jump(now.opcode)) {
      now.number = static_cast<std::int64_t>(places[number]);
    } else if (now.opcode == Opcode::pick) {
      Choice choice = variant_.choices[number];
      std::ranges::for_each(choice.running_sums, [&](Register& reg) { reg = name_of(reg, added); });
      std::ranges::for_each(choice.targets, [&](std::size_t& target) { target = places[target]; });
      now.number = std::ssize(added.choices);
      added.choices.push_back(std::move(choice));
    }
    added.code.push_back(now);
  }

  RoutinePatch written() {
    RoutinePatch patch{.is_shared = is_shared_};
    std::vector<std::size_t> places = partners_;
    std::size_t entry = original_.code.size();
    for (const auto& [begin, end, first, last] : gaps_) {
      for (std::size_t at = first; at < last; ++at) {
        places[at] = at == first ? begin : entry + at - first;
      }
      patch.hunks.push_back({begin, end, entry, entry + last - first + 1});
      entry = patch.hunks.back().exit;
    }
    for (const auto& [begin, end, first, last] : gaps_) {
      for (std::size_t at = first; at < last; ++at) {
        add(variant_.code[at], places, patch.added);
      }
      patch.added.code.push_back(
          end == original_.code.size()
              ? Instruction{.opcode = Opcode::finish}
              : Instruction{.opcode = Opcode::jump, .number = static_cast<std::int64_t>(end)});
    }
    return patch;
  }

  const Routine& original_;
  const Routine& variant_;
  std::vector<std::uint32_t>& sites_;
  /// For each instruction of the variant: the one that it is paired with, and the first of the
  /// original's in a hunk that begins there.
  std::vector<std::size_t> partners_;
  std::vector<std::size_t> beginnings_;
  /// For each register of the variant, the one that stands for it.
  std::vector<Register> names_;
  std::vector<bool> is_shared_;
  /// The registers that the latest pair of instructions has bound.
  std::vector<Register> bound_;
  std::vector<Gap> gaps_;
};

/// A lower bound on the number of lines that a diff adds or removes.
std::size_t least_distance(const RoutineShapes& before, const RoutineShapes& after) {
  if (before.shapes == after.shapes) {
    return 0;
  }
  std::unordered_map<std::string_view, std::ptrdiff_t> surpluses;
  std::ranges::for_each(before.lines, [&](std::string_view line) { ++surpluses[line]; });
  std::ranges::for_each(after.lines, [&](std::string_view line) { --surpluses[line]; });
  std::size_t distance = 0;
  for (const auto& [line, surplus] : surpluses) {
    distance += static_cast<std::size_t>(std::abs(surplus));
  }
  return distance;
}

/// Such a site is not known before the run, so it cannot be given another number.
bool has_computed_site(const Routine& routine) {
  return std::ranges::any_of(routine.code, [](const Instruction& now) {
    return now.site != no_site && now.d != zero_register;
  });
}

}  // namespace

// It lists every opcode, so that the compiler points here when one is added. If that one jumps,
// `jump_targets_of`, `RoutineAligner::add` and `RoutineEditor` must know it too.
bool is_pure(Opcode opcode) {
  switch (opcode) {
    case Opcode::compute:
    case Opcode::move:
    case Opcode::select:
    case Opcode::load:
    case Opcode::jump:
    case Opcode::jump_if:
    case Opcode::jump_unless:
    case Opcode::require:
    case Opcode::arrive:
      return true;
    case Opcode::store:
    case Opcode::copy:
    case Opcode::clear:
    case Opcode::jump_unless_handing_over:
    case Opcode::draw_unit:
    case Opcode::draw_below:
    case Opcode::draw_exponential:
    case Opcode::draw_normal:
    case Opcode::pick:
    case Opcode::call:
    case Opcode::service:
    case Opcode::finish:
      break;
  }
  return false;
}

std::size_t Patch::size() const {
  std::size_t size = 0;
  for (const RoutinePatch& routine : routines) {
    size += routine.added.code.size();
  }
  return size;
}

std::optional<Patch> patch_between(const Program& original, const Program& variant) {
  if (original.routines.size() != variant.routines.size()) {
    return std::nullopt;
  }
  Patch patch{.sites = std::vector(original.sites.size(), no_site),
              .services = variant.services,
              .cells = variant.cells};
  for (std::size_t number = 0; number < original.routines.size(); ++number) {
    const Routine& before = original.routines[number];
    const Routine& after = variant.routines[number];
    // The time of a diff grows with the size of its result.
    const std::size_t most_added = std::clamp<std::size_t>(before.code.size() / 3, 50, 1000);
    const RoutineShapes old_shapes(before, original);
    const RoutineShapes new_shapes(after, variant);
    if (has_computed_site(before) || has_computed_site(after) ||
        least_distance(old_shapes, new_shapes) > 2 * most_added) {
      return std::nullopt;
    }
    RoutinePatch routine = RoutineAligner(before, after, patch)
                               .run(common_subsequence(old_shapes.lines, new_shapes.lines));
    if (routine.added.code.size() > most_added) {
      return std::nullopt;
    }
    if (!routine.hunks.empty()) {
      routine.routine = number;
      patch.routines.push_back(std::move(routine));
    }
  }
  return patch;
}

}  // namespace sosie::engine
