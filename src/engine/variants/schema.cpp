// Mutant schemata, made of lowered programs. Where a hunk begins, the program tests a bit that
// names the running member, and goes through that member's code in the place of the original's.
// Each member was read and lowered on its own, so its constants are folded and its runs are its
// own. It keeps its own layout, links and fault sites too, which are data to the program. A
// routine that a member does not change stays the original's, which has no bits to test.

#include "engine/variants/schema.hpp"

#include <algorithm>

#include "engine/variants/routine_editor.hpp"

namespace sosie::engine {
namespace {

Word bit_of(std::size_t member) {
  return Word{1} << member;
}

class SchemaWriter {
 public:
  SchemaWriter(const Routine& original, const std::vector<std::int64_t>& first_services)
      : size_(original.code.size()), first_services_(first_services), code_(original) {}

  Routine run(const PatchedPlaces& places, Cell member_cell) {
    member_ = code_.load(member_cell);
    std::map<std::size_t, std::size_t> choosers;
    code_.copy_original([&](std::size_t at) {
      if (const auto found = places.find(at); found != places.end()) {
        Word members = 0;
        for (const PatchedPlace& place : found->second) {
          members |= bit_of(place.patch);
        }
        code_.jump(choosers[at] = code_.labels(), Opcode::jump_if, is_among(members));
      }
    });
    for (const auto& [at, here] : places) {
      code_.place(choosers[at]);
      for (const PatchedPlace& place : here) {
        const std::size_t other = code_.labels();
        if (&place != &here.back()) {
          code_.jump(other, Opcode::jump_unless, is_among(bit_of(place.patch)));
        }
        write_hunk(place);
        code_.place(other);
      }
    }
    return code_.finish();
  }

 private:
  Register is_among(Word members) {
    const Register common = code_.compute(Op::bit_and, member_, code_.constant(members));
    return code_.compute(Op::not_equal, common, zero_register);
  }

  std::size_t label_of(const RoutinePatch& patch, std::size_t place) {
    if (place < size_) {
      return place;
    }
    const auto [first, is_new] = first_labels_.try_emplace(&patch);
    if (is_new) {
      first->second = code_.labels(patch.added.code.size());
    }
    return first->second + place - size_;
  }

  void write_hunk(const PatchedPlace& place) {
    const RoutinePatch& patch = *place.routine;
    const auto rename = [&](Register& reg) { reg = code_.register_of(patch, reg); };
    for (std::size_t at = place.hunk.entry; at < place.hunk.exit; ++at) {
      Instruction now = patch.added.code[at - size_];
      std::ranges::for_each(register_fields, [&](const auto field) { rename(now.*field); });
      const auto number = static_cast<std::size_t>(now.number);
      if (is_jump(now.opcode)) {
        now.number = static_cast<std::int64_t>(label_of(patch, number));
      } else if (now.opcode == Opcode::service) {
        now.number += first_services_[place.patch];
      } else if (now.opcode == Opcode::pick) {
        Choice choice = patch.added.choices[number];
        std::ranges::for_each(choice.running_sums, rename);
        std::ranges::for_each(choice.targets,
                              [&](std::size_t& target) { target = label_of(patch, target); });
        now.number = code_.add_choice(std::move(choice));
      }
      code_.place(label_of(patch, at));
      code_.emit(now);
    }
  }

  std::size_t size_;
  const std::vector<std::int64_t>& first_services_;
  RoutineEditor code_;
  Register member_ = zero_register;
  std::map<const RoutinePatch*, std::size_t> first_labels_;
};

}  // namespace

Schema::Schema(Program original, std::vector<const Patch*> patches)
    : original_(original), program_(std::move(original)), patches_(std::move(patches)) {
  std::vector<std::int64_t> first_services;
  for (const Patch* patch : patches_) {
    first_services.push_back(std::ssize(program_.services));
    std::ranges::copy(patch->services, std::back_inserter(program_.services));
    member_cell_ = std::max(member_cell_, patch->cells);
  }
  for (const auto& [number, places] : places_of(patches_)) {
    Routine& routine = program_.routines[number];
    routine = SchemaWriter(routine, first_services).run(places, member_cell_);
  }
}

void Schema::apply(std::size_t member, Lowered& lowered) const {
  Program& program = lowered.program;
  std::vector<FaultSite> sites;
  for (const std::uint32_t site : patches_[member]->sites) {
    sites.push_back(site == no_site ? FaultSite{} : program.sites[site]);
  }
  program.sites.insert(program.sites.begin(), sites.begin(), sites.end());
  program.routines = original_.routines;
  for (const RoutinePatch& changed : patches_[member]->routines) {
    program.routines[changed.routine] = program_.routines[changed.routine];
  }
  program.services = program_.services;
  program.cells = member_cell_ + 1;
  lowered.layout.tables.emplace_back(member_cell_, std::vector{bit_of(member)});
}

}  // namespace sosie::engine
