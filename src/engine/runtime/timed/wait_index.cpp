// A dependency index from cells to the plans that read them. A long range is listed by blocks of
// cells, which bounds the size of the index. That may make a party plan again without need, which
// changes no distribution.

#include "engine/runtime/timed/wait_index.hpp"

#include <algorithm>

namespace sosie::engine {

WaitIndex::WaitIndex(const CellRange& cells)
    : cells_(cells),
      by_cell_(static_cast<std::size_t>(cells.end - cells.first)),
      by_block_(by_cell_.size() / block_cells + 1) {}

void WaitIndex::add(const CellRange& range, const Waiter& waiter) {
  if (!range.overlaps(cells_)) {
    return;
  }
  const auto first = static_cast<std::size_t>(std::max(range.first, cells_.first) - cells_.first);
  const auto last = static_cast<std::size_t>(std::min(range.end, cells_.end) - 1 - cells_.first);
  const bool is_long = last - first >= block_cells;
  has_long_range_ |= is_long;
  const std::size_t unit = is_long ? block_cells : 1;
  for (std::size_t at = first / unit; at <= last / unit; ++at) {
    std::vector<Entry>& entries = is_long ? by_block_[at] : by_cell_[at];
    if (entries.empty() || entries.back().party != waiter.party ||
        entries.back().bit_of(waiter.location) == 0) {
      entries.push_back({waiter.party, waiter.location});
    }
    Entry& entry = entries.back();
    entry.locations |= entry.bit_of(waiter.location);
    entry.invariants |= waiter.is_invariant ? entry.bit_of(waiter.location) : 0;
  }
}

bool WaitIndex::has_other_than(std::uint32_t party, const CellRange& range) const {
  if (range.end - range.first > static_cast<Cell>(block_cells)) {
    return range.overlaps(cells_);
  }
  const auto has_other = [&](const std::vector<Entry>& entries) {
    return std::ranges::any_of(entries, [&](const Entry& one) { return one.party != party; });
  };
  for (Cell cell = std::max(range.first, cells_.first); cell < std::min(range.end, cells_.end);
       ++cell) {
    const auto at = static_cast<std::size_t>(cell - cells_.first);
    if (has_other(by_cell_[at]) || has_other(by_block_[at / block_cells])) {
      return true;
    }
  }
  return false;
}

}  // namespace sosie::engine
