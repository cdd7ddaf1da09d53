#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "support/random.hpp"

namespace sosie::lts {

/// Interns sequences of integers: it numbers the distinct ones in the order in which they are first
/// added. They lie end to end in one array, indexed by a hash table with linear probing, so that
/// none needs an allocation of its own.
template <typename Item>
class SequenceTable {
 public:
  /// If the items are dense, as the numbers of states are, a sequence of one is found by its item
  /// and not by its hash. Neighbours then share the processor's cache.
  explicit SequenceTable(bool has_dense_items = false) : has_dense_items_(has_dense_items) {
    clear();
  }

  void clear() {
    constexpr std::size_t first_slots = 8;
    items_.clear();
    ends_.assign(1, 0);
    slots_.assign(first_slots, 0);
    single_slots_.clear();
    hashed_ = 0;
  }

  std::uint32_t add(std::span<const Item> sequence) {
    const bool is_hashed = !is_single(sequence);
    if (!is_hashed && sequence[0] >= single_slots_.size()) {
      single_slots_.resize(sequence[0] + std::size_t{1});
    }
    std::uint32_t& slot = is_hashed ? slots_[place_for(sequence)] : single_slots_[sequence[0]];
    if (slot != 0) {
      return slot - 1;
    }
    items_.insert(items_.end(), sequence.begin(), sequence.end());
    ends_.push_back(items_.size());
    slot = size();
    if (is_hashed && 2 * ++hashed_ >= slots_.size()) {
      grow();
    }
    return size() - 1;
  }

  [[nodiscard]] std::optional<std::uint32_t> find(std::span<const Item> sequence) const {
    std::uint32_t slot = 0;
    if (!is_single(sequence)) {
      slot = slots_[place_for(sequence)];
    } else if (sequence[0] < single_slots_.size()) {
      slot = single_slots_[sequence[0]];
    }
    return slot == 0 ? std::nullopt : std::optional(slot - 1);
  }

  /// The result is valid until the next `add`.
  std::span<const Item> operator[](std::uint32_t number) const {
    return {items_.data() + ends_[number], items_.data() + ends_[number + 1]};
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }
  [[nodiscard]] std::size_t items() const { return items_.size(); }

 private:
  [[nodiscard]] bool is_single(std::span<const Item> sequence) const {
    return has_dense_items_ && sequence.size() == 1;
  }

  [[nodiscard]] std::size_t home_of(std::span<const Item> sequence) const {
    std::uint64_t hash = sequence.size();
    for (const Item item : sequence) {
      hash = (hash ^ item) * random::increment;
      hash ^= hash >> 32U;
    }
    return random::mix(hash) & (slots_.size() - 1);
  }

  [[nodiscard]] std::size_t place_for(std::span<const Item> sequence) const {
    std::size_t at = home_of(sequence);
    while (slots_[at] != 0 && !std::ranges::equal((*this)[slots_[at] - 1], sequence)) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return at;
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t number = 0; number < size(); ++number) {
      if (is_single((*this)[number])) {
        continue;
      }
      std::size_t at = home_of((*this)[number]);
      while (slots_[at] != 0) {
        at = (at + 1) & (slots_.size() - 1);
      }
      slots_[at] = number + 1;
    }
  }

  bool has_dense_items_;
  std::vector<Item> items_;
  std::vector<std::size_t> ends_;
  std::vector<std::uint32_t> slots_;  ///< a sequence's number plus one, or 0 if free
  std::vector<std::uint32_t> single_slots_;
  std::size_t hashed_ = 0;
};

}  // namespace sosie::lts
