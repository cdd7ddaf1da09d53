#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace sosie::engine {

/// A set of lanes, with a bit for each.
using LaneMask = std::uint32_t;

constexpr LaneMask only_lane(std::size_t lane) {
  return LaneMask{1} << lane;
}

/// Keeps at most `count` of the lanes.
constexpr LaneMask lowest_lanes(LaneMask lanes, std::int64_t count) {
  while (count < std::numeric_limits<LaneMask>::digits && std::popcount(lanes) > count) {
    lanes ^= std::bit_floor(lanes);
  }
  return lanes;
}

template <typename Visitor>
void for_each_lane(LaneMask lanes, const Visitor& visit) {
  for (; lanes != 0; lanes &= lanes - 1) {
    visit(static_cast<std::size_t>(std::countr_zero(lanes)));
  }
}

}  // namespace sosie::engine
