#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// Knows which registers hold the results of instructions at the place where a routine is being
/// written. It covers operations, selections, and the reading of cells and locals.
class ValueTable {
 public:
  /// A point in the writing of a routine.
  using Mark = std::size_t;

  /// Gives a register that holds what this instruction would compute.
  [[nodiscard]] std::optional<Register> find(const Instruction& instruction) const;
  /// Must see each instruction that is written.
  void note(const Instruction& instruction);

  [[nodiscard]] Mark mark() const { return next_mark_; }
  /// Forgets what the code since the mark has computed, because it may be skipped.
  void forget_since(Mark mark);
  /// Forgets all cells and locals, which a later round of a loop may find changed.
  void enter_loop();

 private:
  using Key = std::array<std::uint64_t, 3>;

  struct Result {
    Key key = {};
    Register value = 0;
    bool is_used = false;
  };

  [[nodiscard]] std::optional<Key> key_of(const Instruction& instruction) const;
  void add(const Instruction& instruction, Register result);
  void forget_cells();
  [[nodiscard]] std::size_t home_of(const Key& key) const;
  /// The position of the key in `results_`, or of the free slot where it would go.
  [[nodiscard]] std::size_t slot_of(const Key& key) const;
  void grow();
  void erase(const Key& key);

  /// A hash table with linear probing, so that a look-up in a long routine misses the cache once.
  /// Its size is a power of two, and at least twice that of the trail.
  std::vector<Result> results_ = std::vector<Result>(32);
  std::vector<std::pair<Mark, Key>> trail_;
  Mark next_mark_ = 0;
  std::uint32_t loops_ = 0;
  /// This changes with each write to memory.
  std::uint32_t memory_version_ = 0;
  /// The base of the latest stores, and the version of the memory before the first of them.
  Register store_base_ = zero_register;
  std::uint32_t version_of_store_base_ = 0;
};

}  // namespace sosie::engine
