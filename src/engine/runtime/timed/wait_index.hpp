#pragma once

#include <limits>
#include <vector>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// A party of a race whose plan rests on some cells while it is in a location. A rate group is
/// always in location 0.
struct Waiter {
  static constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t party = 0;
  std::uint32_t location = 0;
  bool is_invariant = false;  ///< it is the location's invariant that reads them
};

/// Lists the parties that wait on each cell. One that waits on a long array is listed for whole
/// blocks of cells, and so may be woken without need.
class WaitIndex {
 public:
  /// The waiters of one party, with a bit for each of 64 locations from the first on.
  struct Entry {
    std::uint32_t party = 0;
    std::uint32_t first_location = 0;
    std::uint64_t locations = 0;
    std::uint64_t invariants = 0;

    /// It is 0 for a location that has no bit here.
    [[nodiscard]] std::uint64_t bit_of(std::uint32_t location) const {
      const std::uint32_t distance = location - first_location;
      return distance < 64 ? std::uint64_t{1} << distance : 0;
    }
  };

  WaitIndex() = default;
  explicit WaitIndex(const CellRange& cells);

  /// All ranges of one party must be added in a row. Cells outside the index are passed over.
  void add(const CellRange& range, const Waiter& waiter);
  /// Whether another than this party may wait on one of the cells.
  [[nodiscard]] bool has_other_than(std::uint32_t party, const CellRange& range) const;

  /// Calls `visit` on the `Entry` of each party that may wait on the cell.
  template <typename Visitor>
  [[gnu::always_inline]] void for_each(Cell cell, const Visitor& visit) const {
    const auto at = static_cast<std::size_t>(cell - cells_.first);
    if (at >= static_cast<std::size_t>(cells_.end - cells_.first)) {
      return;
    }
    for (const Entry& entry : by_cell_[at]) {
      visit(entry);
    }
    if (has_long_range_) [[unlikely]] {
      for (const Entry& entry : by_block_[at / block_cells]) {
        visit(entry);
      }
    }
  }

 private:
  static constexpr std::size_t block_cells = 256;

  CellRange cells_;
  bool has_long_range_ = false;
  std::vector<std::vector<Entry>> by_cell_;
  std::vector<std::vector<Entry>> by_block_;
};

}  // namespace sosie::engine
