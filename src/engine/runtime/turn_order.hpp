#pragma once

#include <array>
#include <vector>

#include "engine/program/layout.hpp"
#include "engine/runtime/host_vectors.hpp"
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
  explicit TurnShuffle(Vectors vectors = host_vectors()) : vectors_(vectors) {}

  void clear() {
    turns_.clear();
    ticks_ahead_ = 0;
  }
  /// Constituents must be added in the order of their addresses.
  void add(std::uint64_t key, Cell address) { turns_.push_back({key, address}); }
  /// Writes their addresses, and then 0.
  void write(std::uint64_t tick, Word* list);

 private:
  struct Turn {
    std::uint64_t key = 0;
    Cell address = 0;
  };

  static constexpr std::size_t most_ranked_turns = 16;
  static constexpr std::size_t ticks_at_once = 8;

  static std::uint64_t key_in_tick(std::uint64_t key, std::uint64_t tick);
  static void rank_ahead(TurnShuffle* shuffle);
  void write_from_ranks_ahead(std::uint64_t tick, Word* list);
  template <std::size_t Size>
  void write_by_rank(std::uint64_t tick, Word* list) const;
  void write_by_buckets(std::uint64_t tick, Word* list);

  Vectors vectors_;
  std::vector<Turn> turns_;
  /// For each turn, its place in each of `ticks_ahead_` ticks from `first_tick_` on.
  std::array<std::array<std::uint64_t, ticks_at_once>, most_ranked_turns> ranks_{};
  std::uint64_t first_tick_ = 0;
  std::uint64_t ticks_ahead_ = 0;
  std::vector<std::uint64_t> drawn_keys_;
  std::vector<std::uint64_t> sorted_keys_;
  std::vector<std::uint32_t> bucket_starts_;
};

}  // namespace sosie::engine
