#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/model.hpp"

namespace sosie::engine {

/// Packs the variables of a Markov chain into bits. A truth value or a bounded int is stored as its
/// distance from the lower end of its range. A real or an unbounded int keeps all its 64 bits. No
/// variable is split between two words.
class StatePacking {
 public:
  explicit StatePacking(const Model& model);

  [[nodiscard]] std::size_t words() const { return words_; }
  void pack(std::span<const Word> variables, std::vector<std::uint64_t>& state) const;
  void unpack(std::span<const std::uint64_t> state, std::span<Word> variables) const;

 private:
  struct BitField {
    std::size_t word = 0;
    unsigned shift = 0;
    std::uint64_t mask = 0;
    std::uint64_t least = 0;  ///< the value that is stored as 0, in two's complement
  };

  std::vector<BitField> fields_;
  std::size_t words_ = 1;
};

}  // namespace sosie::engine
