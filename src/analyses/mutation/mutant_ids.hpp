#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analyses/mutation/mutant.hpp"
#include "support/stable_hash.hpp"

namespace sosie::mutation {

/// The part of a mutant's id that follows its operator.
struct IdDigits {
  std::uint64_t value = 0;
  /// How many of the leading hexadecimal digits of `value` the id has.
  std::uint8_t count = 0;

  [[nodiscard]] std::string id_with(std::string_view op) const;
};

/// Gives mutants distinct ids from their changes, scopes and contexts. A mutant's line has no part
/// in its id, so ids survive edits elsewhere in the file.
class IdMaker {
 public:
  /// What all the mutants share that differ from one only in their replacement.
  struct Stem {
    StableHash hash;
    std::uint64_t op = 0;
  };

  explicit IdMaker(std::size_t most_mutants);

  static Stem stem_of(const Mutant& mutant);
  IdDigits next(const Stem& stem, std::string_view replacement);
  IdDigits next(const Mutant& mutant);

 private:
  /// A set of hashes with a fixed capacity, by linear probing.
  class HashSet {
   public:
    explicit HashSet(std::size_t capacity);
    /// Returns whether the hash is new.
    bool insert(std::uint64_t hash);

   private:
    std::vector<std::uint64_t> slots_;
  };

  HashSet changes_;
  HashSet ids_;
  /// For each change that has come more than once, how often it was repeated.
  std::unordered_map<std::string, int> repeats_;
};

/// Gives the mutants their ids, in this order.
void give_ids(std::vector<Mutant>& mutants);

/// Changes that differ only in their spaces count as the same.
std::string without_spaces(std::string_view text);

}  // namespace sosie::mutation
