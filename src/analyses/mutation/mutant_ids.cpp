// An id is the operator and the first six digits of a hash of the change and of the number of equal
// changes before it. Where an earlier mutant has these digits, the id takes more of them.

#include "analyses/mutation/mutant_ids.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

constexpr std::uint8_t fewest_id_digits = 6;
constexpr std::uint8_t most_id_digits = 16;

std::uint64_t leading_word_of(const std::string& digest) {
  std::uint64_t word = 0;
  std::from_chars(digest.data(), digest.data() + most_id_digits, word, 16);
  return word;
}

std::uint64_t leading_digits_of(std::uint64_t word, unsigned count) {
  return word >> 4 * (most_id_digits - count);
}

}  // namespace

std::string without_spaces(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return packed;
}

std::string IdDigits::id_with(std::string_view op) const {
  // Sampling asks for the id of every mutant, and a formatting call would be most of its cost.
  constexpr std::string_view hexadecimal = "0123456789abcdef";
  std::string id(op);
  id += '-';
  for (unsigned digit = 1; digit <= count; ++digit) {
    id += hexadecimal[leading_digits_of(value, digit) % 16];
  }
  return id;
}

IdMaker::HashSet::HashSet(std::size_t capacity)
    : slots_(std::bit_ceil(capacity + capacity / 2 + 1)) {}

bool IdMaker::HashSet::insert(std::uint64_t hash) {
  const std::uint64_t stored = std::max<std::uint64_t>(hash, 1);  // 0 marks an empty slot
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = stored & mask; slots_[at] != stored; at = (at + 1) & mask) {
    if (slots_[at] == 0) {
      slots_[at] = stored;
      return true;
    }
  }
  return false;
}

IdMaker::IdMaker(std::size_t most_mutants) : changes_(most_mutants), ids_(most_mutants) {}

IdMaker::Stem IdMaker::stem_of(const Mutant& mutant) {
  Stem stem{.hash = {}, .op = random::key_of(mutant.op)};
  stem.hash.add(join(mutant.scopes, "."))
      .add(without_spaces(mutant.context))
      .add(mutant.op)
      .add(without_spaces(mutant.exchanged.empty() ? mutant.before() : mutant.exchanged[0]));
  return stem;
}

IdDigits IdMaker::next(const Stem& stem, std::string_view replacement) {
  const std::string change = StableHash(stem.hash).add(without_spaces(replacement)).text();
  const int repeat = changes_.insert(leading_word_of(change)) ? 0 : ++repeats_[change];
  IdDigits digits{leading_word_of(stable_hash_of(change, std::to_string(repeat))),
                  fewest_id_digits};
  while (digits.count < most_id_digits &&
         !ids_.insert(random::derive(random::derive(stem.op, digits.count),
                                     leading_digits_of(digits.value, digits.count)))) {
    ++digits.count;
  }
  return digits;
}

IdDigits IdMaker::next(const Mutant& mutant) {
  return next(stem_of(mutant), mutant.exchanged.empty() ? mutant.replacement : mutant.exchanged[1]);
}

void give_ids(std::vector<Mutant>& mutants) {
  IdMaker maker(mutants.size());
  for (Mutant& mutant : mutants) {
    mutant.id = maker.next(mutant).id_with(mutant.op);
  }
}

}  // namespace sosie::mutation
