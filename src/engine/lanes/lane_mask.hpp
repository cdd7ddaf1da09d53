#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace sosie::engine {

/// A set of lanes, with a bit for each.
using LaneMask = std::uint32_t;

constexpr LaneMask only_lane(std::size_t lane) {
  return LaneMask{1} << lane;
}

template <typename Visitor>
void for_each_lane(LaneMask lanes, const Visitor& visit) {
  for (; lanes != 0; lanes &= lanes - 1) {
    visit(static_cast<std::size_t>(std::countr_zero(lanes)));
  }
}

}  // namespace sosie::engine
