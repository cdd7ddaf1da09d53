#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analyses/mutation/mutant.hpp"

namespace sosie::mutation {

/// Hashes the words of a text's mutants, in a time that depends on their edits and not on the text.
/// Mutants with the same words have the same hash.
class WordHash {
 public:
  explicit WordHash(const Source& original);

  /// The mutant must be an edit of the original.
  [[nodiscard]] std::uint64_t of(const Mutant& mutant) const;

 private:
  /// The hash of some characters, and the base to the power of their number.
  struct Piece {
    std::uint64_t hash = 0;
    std::uint64_t scale = 1;

    void append(std::string_view characters);
    void append(const Piece& next);
  };

  /// The words that begin within these offsets.
  [[nodiscard]] Piece between(std::uint32_t begin, std::uint32_t end) const;
  [[nodiscard]] Piece words_in(const std::string& replacement) const;

  bool is_markup_;
  /// For each word: where it begins, and the number and the hash of all characters before it.
  std::vector<std::uint32_t> begins_;
  std::vector<std::size_t> lengths_ = {0};
  std::vector<std::uint64_t> hashes_ = {0};
  std::vector<std::uint64_t> powers_ = {1};
};

}  // namespace sosie::mutation
