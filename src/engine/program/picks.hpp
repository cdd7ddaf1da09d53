#pragma once

#include "model/operation.hpp"

namespace sosie::engine {

/// A fraction uses the top 53 bits of a draw, and drops the rest.
constexpr std::uint64_t spare_bits = 11;

/// Above this total, the point of a weighted choice grows with the draw and stays below the total.
constexpr double least_regular_total = 2 * std::numeric_limits<double>::min();

/// Gives the least value of a draw's top bits whose point reaches the running sum, as the
/// interpreter rounds it. It is 2^53 if none does. The total must be above `least_regular_total`.
inline Word threshold_of(double sum, double total) {
  constexpr Word end = Word{1} << (64 - spare_bits);
  const auto reaches = [&](Word top) { return static_cast<double>(top) * 0x1p-53 * total >= sum; };
  // Rounding puts this estimate off by a few at most.
  auto top = static_cast<Word>(sum / total * 0x1p53);
  while (top > 0 && reaches(top - 1)) {
    --top;
  }
  while (top < end && !reaches(top)) {
    ++top;
  }
  return top;
}

}  // namespace sosie::engine
