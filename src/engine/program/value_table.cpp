// Value numbering while code is written. A temporary never changes, so an operation on the same
// temporaries gives the same result. The table holds only results that are computed on every path
// to the current place, because those of a branch are forgotten at its end.
//
// The key of a load also has a version of the memory. Stores with one base and different offsets
// cannot overlap, so a series of them keeps the other cells of that base, and tells its own.

#include "engine/program/value_table.hpp"

#include <utility>

namespace sosie::engine {

std::size_t ValueTable::home_of(const Key& key) const {
  return random::derive(random::derive(key[0], key[1]), key[2]) & (results_.size() - 1);
}

std::size_t ValueTable::slot_of(const Key& key) const {
  std::size_t at = home_of(key);
  while (results_[at].is_used && results_[at].key != key) {
    at = (at + 1) & (results_.size() - 1);
  }
  return at;
}

void ValueTable::grow() {
  const std::vector<Result> old = std::exchange(results_, std::vector<Result>(2 * results_.size()));
  for (const Result& result : old) {
    if (result.is_used) {
      results_[slot_of(result.key)] = result;
    }
  }
}

// The later keys of the same cluster move up into the gap, unless that lies before their home.
void ValueTable::erase(const Key& key) {
  const std::size_t mask = results_.size() - 1;
  std::size_t gap = slot_of(key);
  if (!results_[gap].is_used) {
    return;
  }
  for (std::size_t at = (gap + 1) & mask; results_[at].is_used; at = (at + 1) & mask) {
    if (((at - home_of(results_[at].key)) & mask) >= ((at - gap) & mask)) {
      results_[gap] = results_[at];
      gap = at;
    }
  }
  results_[gap].is_used = false;
}

std::optional<ValueTable::Key> ValueTable::key_of(const Instruction& instruction) const {
  const auto pair = [](auto high, auto low) {
    return static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint64_t>(low);
  };
  const std::uint64_t head = pair(instruction.opcode, instruction.a);
  switch (instruction.opcode) {
    case Opcode::compute:
      return Key{head, pair(instruction.op, instruction.b),
                 pair(instruction.on_reals, instruction.site == no_site)};
    case Opcode::select:
      return Key{head, instruction.b, instruction.c};
    case Opcode::move:
      return Key{head, loops_, 0};
    case Opcode::load:
      return Key{head, static_cast<std::uint64_t>(instruction.number),
                 instruction.a == store_base_ ? version_of_store_base_ : memory_version_};
    default:
      return std::nullopt;
  }
}

std::optional<Register> ValueTable::find(const Instruction& instruction) const {
  const std::optional<Key> key = key_of(instruction);
  if (!key) {
    return std::nullopt;
  }
  const Result& found = results_[slot_of(*key)];
  return found.is_used ? std::optional(found.value) : std::nullopt;
}

void ValueTable::add(const Instruction& instruction, Register result) {
  if (const std::optional<Key> key = key_of(instruction)) {
    trail_.emplace_back(next_mark_++, *key);
    if (2 * trail_.size() > results_.size()) {
      grow();
    }
    results_[slot_of(*key)] = {*key, result, true};
  }
}

void ValueTable::note(const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::move:
      // One of the two is a local, and afterwards the other holds its value.
      add({.opcode = Opcode::move, .a = instruction.target}, instruction.a);
      add(instruction, instruction.target);
      break;
    case Opcode::compute:
    case Opcode::select:
    case Opcode::load:
      add(instruction, instruction.target);
      break;
    case Opcode::store:
      if (instruction.a != store_base_) {
        store_base_ = instruction.a;
        version_of_store_base_ = memory_version_;
      }
      ++memory_version_;
      add({.opcode = Opcode::load, .a = instruction.a, .number = instruction.number},
          instruction.b);
      break;
    default:
      if (!is_jump(instruction.opcode) && instruction.opcode != Opcode::require) {
        forget_cells();
      }
  }
}

void ValueTable::forget_cells() {
  version_of_store_base_ = ++memory_version_;
}

void ValueTable::forget_since(Mark mark) {
  for (; !trail_.empty() && trail_.back().first >= mark; trail_.pop_back()) {
    erase(trail_.back().second);
  }
}

void ValueTable::enter_loop() {
  ++loops_;
  forget_cells();
}

}  // namespace sosie::engine
