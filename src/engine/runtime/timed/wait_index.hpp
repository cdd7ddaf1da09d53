#pragma once

#include <limits>
#include <vector>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// A party of a race whose plan rests on some cells: always, or while it is in a location.
struct Waiter {
  static constexpr std::uint32_t anywhere = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t nobody = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t party = 0;
  std::uint32_t location = anywhere;
  bool is_invariant = false;  ///< it is the location's invariant that reads them

  bool operator==(const Waiter&) const = default;
};

/// Lists the parties that wait on each cell. One that waits on a long array is listed for whole
/// blocks of cells, and so may be woken without need.
class WaitIndex {
 public:
  WaitIndex() = default;
  explicit WaitIndex(const CellRange& cells);

  /// All ranges of one waiter must be added in a row. Cells outside the index are passed over.
  void add(const CellRange& range, const Waiter& waiter);
  /// Whether another than this party may wait on one of the cells.
  [[nodiscard]] bool has_other_than(std::uint32_t party, const CellRange& range) const;

  template <typename Visitor>
  void for_each(Cell cell, const Visitor& visit) const {
    if (cell < cells_.first || cell >= cells_.end) {
      return;
    }
    const auto at = static_cast<std::size_t>(cell - cells_.first);
    for (const Waiter& waiter : by_cell_[at]) {
      visit(waiter);
    }
    for (const Waiter& waiter : by_block_[at / block_cells]) {
      visit(waiter);
    }
  }

 private:
  static constexpr std::size_t block_cells = 256;

  CellRange cells_;
  std::vector<std::vector<Waiter>> by_cell_;
  std::vector<std::vector<Waiter>> by_block_;
};

}  // namespace sosie::engine
