// Difference bound matrices (Dill, 1989). The matrix is kept in canonical form, in which each entry
// is the length of a shortest path in the graph of the constraints. Inclusion is then a comparison
// entry by entry, and a new constraint empties the zone exactly if it closes a negative cycle. One
// quadratic pass restores the form, since a shortest path uses the new constraint at most once.

#include "subjects/machine/testing/zone.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace sosie::machines {
namespace {

constexpr Milliseconds no_bound = std::numeric_limits<Milliseconds>::max();

Milliseconds sum_of_bounds(Milliseconds one, Milliseconds other) {
  return one == no_bound || other == no_bound ? no_bound : one + other;
}

}  // namespace

Zone::Zone(std::size_t deadlines) : size_(deadlines + 1), bounds_(size_ * size_, no_bound) {
  std::fill_n(bounds_.begin(), size_, -1);
  for (std::size_t one = 0; one < size_; ++one) {
    bounds_[one * size_ + one] = 0;
  }
}

bool Zone::includes(const Zone& other) const {
  return std::ranges::equal(bounds_, other.bounds_, std::greater_equal());
}

void Zone::bound(std::size_t one, std::size_t other, Milliseconds most) {
  is_empty_ = is_empty_ || sum_of_bounds(at(other, one), most) < 0;
  if (is_empty_ || most >= at(one, other)) {
    return;
  }
  for (std::size_t from = 0; from < size_; ++from) {
    const Milliseconds to_other = sum_of_bounds(at(from, one), most);
    for (std::size_t to = 0; to < size_; ++to) {
      bounds_[from * size_ + to] = std::min(at(from, to), sum_of_bounds(to_other, at(other, to)));
    }
  }
}

void Zone::let_time_pass(Milliseconds margin) {
  std::fill(bounds_.begin() + 1, bounds_.begin() + static_cast<std::ptrdiff_t>(size_), no_bound);
  for (std::size_t deadline = 0; deadline < deadlines(); ++deadline) {
    require_at_least(deadline, margin);
  }
}

Zone Zone::after_step(std::span<const Origin> origins) const {
  // A new deadline is the present plus its delay.
  const auto source_of = [&](std::size_t number) {
    const Origin origin = number == 0 ? Origin{} : origins[number - 1];
    return std::pair(origin.kept ? *origin.kept + 1 : 0, origin.delay);
  };
  Zone next(origins.size());
  for (std::size_t one = 0; one < next.size_; ++one) {
    const auto [row, row_delay] = source_of(one);
    for (std::size_t other = 0; other < next.size_; ++other) {
      const auto [column, column_delay] = source_of(other);
      next.bounds_[one * next.size_ + other] =
          sum_of_bounds(at(row, column), row_delay - column_delay);
    }
  }
  return next;
}

}  // namespace sosie::machines
