// Infection analysis, as in weak mutation. Where a hunk begins, a probe executes both the
// original's and the variant's instructions on copies of the registers that they write. The variant
// differs unless both go on at the same place with the same values in the registers that they
// share. It also differs if it would fail, or if either would loop or do more than to write
// registers. By induction over the run, a variant that never differs has the original's state at
// each instruction that they share, and so its outcomes. A probe is skipped once its variant has
// differed.

#include "engine/variants/probes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>
#include <span>
#include <utility>

#include "engine/runtime/services.hpp"
#include "engine/variants/routine_editor.hpp"
#include "support/fingerprint.hpp"

namespace sosie::engine {
namespace {

Word set_byte(RegisterMachine& /*machine*/, Word address, Word /*b*/, Word /*c*/, Word /*d*/) {
  *std::bit_cast<std::uint8_t*>(address) = 1;
  return 0;
}

Word can_apply(RegisterMachine& /*machine*/, Word op, Word on_reals, Word left, Word right) {
  Word result = 0;
  return apply(static_cast<Op>(op), on_reals != 0, left, right, result) ? 1 : 0;
}

/// What the probes of all routines share.
struct ProbeFrame {
  std::span<std::uint8_t> differs;
  /// A cell for each variant says that it has differed. One for scratch follows them.
  Cell first_flag = 0;
  Cell scratch = 0;
  /// The numbers of two services.
  std::int64_t set_byte = 0;
  std::int64_t can_apply = 0;
};

class ProbeWriter {
 public:
  ProbeWriter(const Program& program, const Routine& original, const ProbeFrame& frame)
      : program_(program), original_(original), frame_(frame), code_(original) {}

  Routine run(const PatchedPlaces& places, bool starts_run) {
    if (starts_run) {
      const std::size_t resumed = code_.labels();
      code_.jump(resumed, Opcode::jump_if, argument_register);
      code_.emit({.opcode = Opcode::clear,
                  .a = code_.constant(frame_.first_flag),
                  .number = frame_.scratch - frame_.first_flag});
      code_.place(resumed);
    }
    define_compared(places);
    code_.copy_original([&](std::size_t at) {
      if (const auto found = places.find(at); found != places.end()) {
        std::ranges::for_each(found->second, [&](const PatchedPlace& place) { probe(place); });
      }
      if (searches_trap(original_.code[at])) {
        report(frame_.differs.size() - 1);
      }
    });
    return code_.finish();
  }

 private:
  using Code = std::span<const Instruction>;
  using Copies = std::map<Register, Register>;

  /// The instructions of the original or of the variant in a hunk, from the place `first` on.
  struct Side {
    Code code;
    std::size_t first = 0;
    /// It is null for the original.
    const RoutinePatch* patch = nullptr;
    Copies copies = {};
    /// The place at which it goes on.
    Register next = zero_register;
  };

  /// That search looks at states which the run does not visit.
  [[nodiscard]] bool searches_trap(const Instruction& now) const {
    return now.opcode == Opcode::service &&
           program_.services[static_cast<std::size_t>(now.number)] == services::is_trapped;
  }

  [[nodiscard]] std::array<Side, 2> sides_of(const PatchedPlace& place) const {
    const auto& [begin, end, entry, exit] = place.hunk;
    const Code added = place.routine->added.code;
    return {Side{Code(original_.code).subspan(begin, end - begin), begin},
            Side{added.subspan(entry - original_.code.size(), exit - entry), entry, place.routine}};
  }

  /// The registers of the original that either side writes.
  [[nodiscard]] std::set<Register> written_at(const PatchedPlace& place) const {
    std::set<Register> written;
    for (const Side& side : sides_of(place)) {
      for (const Instruction& now : side.code) {
        if (now.target != zero_register && now.target < original_.registers.size()) {
          written.insert(now.target);
        }
      }
    }
    return written;
  }

  /// A register that only one side writes may be compared before the original has written it.
  void define_compared(const PatchedPlaces& places) {
    std::set<Register> compared;
    for (const auto& [at, here] : places) {
      std::ranges::for_each(here, [&](const auto& place) { compared.merge(written_at(place)); });
    }
    const Register real_zero = code_.local(true);
    code_.emit({.opcode = Opcode::compute, .op = Op::to_real, .target = real_zero});
    for (const Register reg : compared) {
      code_.move(reg, code_.is_real(reg) ? real_zero : zero_register);
    }
  }

  void report(std::size_t variant) {
    code_.emit({.opcode = Opcode::service,
                .target = code_.local(),
                .a = code_.constant(std::bit_cast<Word>(&frame_.differs[variant])),
                .number = frame_.set_byte});
  }

  void require(Register condition) { code_.jump(differs_, Opcode::jump_unless, condition); }

  Register bits_of(Register reg) {
    if (!code_.is_real(reg)) {
      return reg;
    }
    code_.store(frame_.scratch, reg);
    return code_.load(frame_.scratch);
  }

  void probe(const PatchedPlace& place) {
    const Cell flag = frame_.first_flag + static_cast<Cell>(place.patch);
    const std::size_t end = code_.labels();
    differs_ = code_.labels();
    code_.jump(end, Opcode::jump_if, code_.load(flag));
    const std::set<Register> written = written_at(place);
    std::array<Side, 2> sides = sides_of(place);
    for (Side& side : sides) {
      for (const Register reg : written) {
        code_.move(side.copies[reg] = code_.local(code_.is_real(reg)), reg);
      }
      execute(side);
    }
    require(code_.compute(Op::equal, sides[0].next, sides[1].next));
    for (const Register reg : written) {
      if (place.routine->is_shared[reg]) {
        const Register before = bits_of(sides[0].copies[reg]);
        require(code_.compute(Op::equal, before, bits_of(sides[1].copies[reg])));
      }
    }
    code_.jump(end);
    code_.place(differs_);
    code_.store(flag, code_.constant(1));
    report(place.patch);
    code_.place(end);
  }

  void execute(Side& side) {
    const std::size_t size = side.code.size();
    const std::size_t first_label = code_.labels(size);
    const std::size_t done = code_.labels();
    side.next = code_.local();
    for (std::size_t at = 0; at < size; ++at) {
      code_.place(first_label + at);
      Instruction now = renamed(side.code[at], side);
      if (!is_pure(now.opcode)) {
        code_.jump(differs_);
      } else if (now.opcode == Opcode::require) {
        require(now.a);
      } else if (is_jump(now.opcode)) {
        const auto target = static_cast<std::size_t>(now.number);
        const bool is_inside = target > side.first && target < side.first + size;
        code_.move(side.next, code_.constant(now.number));
        const std::size_t label = is_inside ? first_label + target - side.first : done;
        code_.jump(is_inside && target <= side.first + at ? differs_ : label, now.opcode, now.a);
      } else {
        if (std::exchange(now.site, no_site) != no_site) {
          require(succeeds(now));
        }
        code_.emit(now);
      }
    }
    code_.move(side.next, code_.constant(static_cast<Word>(side.first + size)));
    code_.place(done);
  }

  Instruction renamed(Instruction now, const Side& side) {
    for (const auto field : register_fields) {
      if (const auto copy = side.copies.find(now.*field); copy != side.copies.end()) {
        now.*field = copy->second;
      } else if (side.patch != nullptr) {
        now.*field = code_.register_of(*side.patch, now.*field);
      }
    }
    return now;
  }

  /// A condition under which an operation does not fail. The most frequent ones need no call: they
  /// cannot overflow on operands of 32 bits.
  Register succeeds(const Instruction& now) {
    constexpr std::array plain = {Op::add,    Op::subtract, Op::multiply,
                                  Op::negate, Op::absolute, Op::fit_int32};
    if (!now.on_reals && std::ranges::count(plain, now.op) > 0) {
      constexpr Word limit = Word{1} << 31;
      const Register greater = code_.compute(Op::maximum, now.a, now.b);
      const Register lesser = code_.compute(Op::minimum, now.a, now.b);
      const Register is_below = code_.compute(Op::less, greater, code_.constant(limit));
      return code_.compute(Op::both, is_below,
                           code_.compute(Op::greater, lesser, code_.constant(-limit)));
    }
    const Register answer = code_.local();
    code_.emit({.opcode = Opcode::service,
                .target = answer,
                .a = code_.constant(static_cast<Word>(now.op)),
                .b = code_.constant(now.on_reals ? 1 : 0),
                .c = now.a,
                .d = now.b,
                .number = frame_.can_apply});
    return answer;
  }

  const Program& program_;
  const Routine& original_;
  const ProbeFrame& frame_;
  RoutineEditor code_;
  /// Where the current probe goes if its variant differs.
  std::size_t differs_ = 0;
};

void add_structure(const Model& model, Fingerprint& digest) {
  const auto& [environment, messages, systems, groups, links, events, shuffled, one_to_one,
               last_tick] = model.sos();
  digest.add(fmt::format("{} {} {}", shuffled, one_to_one, last_tick.value_or(-1)));
  for (const auto& [type, kept] : messages) {
    digest.add(fmt::format("message {} {}", type->cells, kept));
  }
  for (const System& system : systems) {
    digest.add(fmt::format("system {}", fmt::join(system.received_messages, " ")));
    for (const VariableId id : system.attributes) {
      const Variable& attribute = model.variables[id];
      digest.add(fmt::format("{} {}", attribute.name, attribute.type->holds_real));
    }
  }
  for (const auto& [name, span, system, size, indexed, attributes, drawn, idle] : groups) {
    digest.add(fmt::format("group {} {} {} {} {} {}; {}", name, system, size, indexed,
                           drawn.value_or(size + 1), fmt::join(attributes, " "),
                           fmt::join(std::vector<int>(idle.begin(), idle.end()), " ")));
  }
  for (const auto& [from, to, two_way, delay, loss, span] : links) {
    digest.add(fmt::format("link {} {} {} {} {} {} {}", from.group, from.index.value_or(SIZE_MAX),
                           to.group, to.index.value_or(SIZE_MAX), two_way, delay, loss));
  }
}

void add_layout(const Layout& layout, Fingerprint& digest) {
  for (const auto& [cell, key] : layout.streams) {
    digest.add(fmt::format("stream {} {}", cell, key));
  }
  for (const auto& [first, words] : layout.tables) {
    digest.add(fmt::format("table {} {}", first, fmt::join(words, " ")));
  }
  for (const auto& [first_block, block_cells, team_list, present_list, first_stream] :
       layout.groups) {
    digest.add(fmt::format("cells {} {} {} {} {}", first_block, block_cells, team_list,
                           present_list, first_stream));
  }
  for (const std::vector<std::uint64_t>& keys : layout.stream_keys) {
    digest.add(fmt::format("keys {}", fmt::join(keys, " ")));
  }
  for (const std::vector<std::size_t>& sent : layout.sent_messages) {
    digest.add(fmt::format("sent {}", fmt::join(sent, " ")));
  }
  digest.add(fmt::format("{} {}", layout.first_variable, layout.turn_list));
}

}  // namespace

std::string surroundings_of(const EntityTable& entity_table, const Lowered& lowered) {
  // A race and the evaluators of nested formulas work from tables of their own.
  if (lowered.race || std::ranges::any_of(lowered.goals, &GoalInfo::nested)) {
    return "";
  }
  Fingerprint digest;
  add_layout(lowered.layout, digest);
  digest.add(std::to_string(lowered.searches_traps ? entity_table.model().variables.size() : 0));
  if (entity_table.model().scheduling() == Scheduling::ticks) {
    add_structure(entity_table.model(), digest);
  }
  return digest.text();
}

void Probes::apply(Lowered& lowered) {
  Program& program = lowered.program;
  for (const Patch* patch : patches_) {
    program.cells = std::max(program.cells, patch->cells);
  }
  const ProbeFrame frame{differs_, program.cells, program.cells + std::ssize(patches_),
                         std::ssize(program.services), std::ssize(program.services) + 1};
  program.cells = frame.scratch + 1;
  program.services.insert(program.services.end(), {set_byte, can_apply});
  std::map<std::size_t, PatchedPlaces> places = places_of(patches_);
  const std::size_t last = program.routines.size() - 1;
  places.try_emplace(last);
  for (const auto& [number, here] : places) {
    Routine& routine = program.routines[number];
    routine = ProbeWriter(program, routine, frame).run(here, number == last);
  }
}

std::vector<bool> Probes::take_differences() {
  std::vector<bool> differences(patches_.size());
  for (std::size_t variant = 0; variant < differences.size(); ++variant) {
    differences[variant] = differs_[variant] != 0 || differs_.back() != 0;
  }
  std::ranges::fill(differs_, 0);
  return differences;
}

}  // namespace sosie::engine
