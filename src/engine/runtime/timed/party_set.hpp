#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/runtime/archive.hpp"

namespace sosie::engine {

constexpr std::uint32_t no_position = std::numeric_limits<std::uint32_t>::max();

/// An unordered set of parties, in which each operation takes constant time.
class PartySet {
 public:
  explicit PartySet(std::size_t parties) : members_(parties), positions_(parties, no_position) {}

  [[nodiscard]] std::span<const std::uint32_t> members() const { return {members_.data(), size_}; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  [[gnu::always_inline]] void insert(std::uint32_t party) {
    if (positions_[party] == no_position) {
      positions_[party] = size_;
      members_[size_++] = party;
    }
  }

  [[gnu::always_inline]] void erase(std::uint32_t party) {
    if (empty()) {
      return;
    }
    if (const std::uint32_t position = positions_[party]; position != no_position) {
      const std::uint32_t last = members_[--size_];
      members_[position] = last;
      positions_[last] = position;
      positions_[party] = no_position;
    }
  }

  [[gnu::always_inline]] std::uint32_t pop() {
    const std::uint32_t party = members_[--size_];
    positions_[party] = no_position;
    return party;
  }

  [[gnu::always_inline]] void clear() {
    while (!empty()) {
      pop();
    }
  }

  /// The order of the members is kept, because it decides ties.
  void transfer(Archive& archive) {
    if (archive.is_restoring()) {
      clear();
    }
    archive.values(size_);
    archive.array(members_.data(), size_);
    for (std::uint32_t position = 0; position < size_; ++position) {
      positions_[members_[position]] = position;
    }
  }

 private:
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> positions_;
  std::uint32_t size_ = 0;
};

}  // namespace sosie::engine
