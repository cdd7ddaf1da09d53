#include "engine/successors/state_packing.hpp"

#include <bit>

namespace sosie::engine {

StatePacking::StatePacking(const Model& model) {
  constexpr unsigned word_bits = 64;
  // The ends of a wider range may have been rounded.
  constexpr Range exact_ends{-0x1p52, 0x1p52};
  unsigned used = 0;
  for (const Variable& variable : model.variables) {
    const Range range = variable.type->is(TypeKind::boolean) ? Range{0, 1} : variable.range;
    BitField field{.mask = ~std::uint64_t{0}};
    if (!variable.type->holds_real && range.within(exact_ends)) {
      field.least = static_cast<std::uint64_t>(static_cast<Word>(range.low));
      field.mask = std::bit_ceil(static_cast<std::uint64_t>(range.high - range.low) + 1) - 1;
    }
    const auto bits = static_cast<unsigned>(std::popcount(field.mask));
    if (used + bits > word_bits) {
      ++words_;
      used = 0;
    }
    field.word = words_ - 1;
    field.shift = bits == 0 ? 0 : used;
    used += bits;
    fields_.push_back(field);
  }
}

void StatePacking::pack(std::span<const Word> variables, std::vector<std::uint64_t>& state) const {
  state.assign(words_, 0);
  for (std::size_t at = 0; at < fields_.size(); ++at) {
    const BitField& field = fields_[at];
    state[field.word] |= (static_cast<std::uint64_t>(variables[at]) - field.least) << field.shift;
  }
}

void StatePacking::unpack(std::span<const std::uint64_t> state, std::span<Word> variables) const {
  for (std::size_t at = 0; at < fields_.size(); ++at) {
    const BitField& field = fields_[at];
    variables[at] =
        static_cast<Word>(((state[field.word] >> field.shift) & field.mask) + field.least);
  }
}

}  // namespace sosie::engine
