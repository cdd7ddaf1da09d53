#pragma once

#include <vector>

#include "engine/program/layout.hpp"
#include "model/entity_table.hpp"

namespace sosie::engine {

/// The lists of those who take turns, as offsets from `Layout::turn_list`. Each list holds the
/// addresses of constituents, and ends with 0.
namespace turn_lists {

/// This cell is true if the lists must be made again.
constexpr Cell are_stale = 0;

inline Cell of_group(const EntityTable& entity_table, std::size_t group) {
  return static_cast<Cell>(1 + entity_table.first_of(group) + group);
}
inline Cell shuffled(const EntityTable& entity_table) {
  return 1 + std::ssize(entity_table.constituents()) + std::ssize(entity_table.model().groups());
}
inline Cell end(const EntityTable& entity_table) {
  return shuffled(entity_table) + std::ssize(entity_table.constituents()) + 1;
}

}  // namespace turn_lists

/// Puts the constituents that take turns in a random order for each tick.
class TurnShuffle {
 public:
  void clear() { turns_.clear(); }
  /// Constituents must be added in the order of their addresses.
  void add(std::uint64_t key, Cell address) { turns_.push_back({key, address}); }
  /// Writes their addresses, and then 0.
  void write(std::uint64_t tick, Word* list);

 private:
  struct Turn {
    std::uint64_t key = 0;
    Cell address = 0;
  };

  template <std::size_t Size>
  void write_by_rank(std::uint64_t tick, Word* list) const;
  void write_by_buckets(std::uint64_t tick, Word* list);

  std::vector<Turn> turns_;
  std::vector<std::uint64_t> drawn_keys_;
  std::vector<std::uint64_t> sorted_keys_;
  std::vector<std::uint32_t> bucket_starts_;
};

}  // namespace sosie::engine
