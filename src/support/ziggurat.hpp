#pragma once

#include <cstddef>
#include <cstdint>

#include "support/random.hpp"

namespace sosie::random {

/// A point in a layer of the ziggurat of `exponential`. It is accepted at once if it is within the
/// width of the layer above.
struct ZigguratTry {
  std::size_t layer = 0;
  double point = 0;
  bool is_accepted = false;
};

/// `widths` are the `ziggurat_widths`. Native code repeats this (engine/jit/draws and
/// engine/lanes/lane_draws).
inline ZigguratTry ziggurat_try(std::uint64_t bits, const double* widths) {
  const std::size_t layer = bits % ziggurat_layers;
  const auto odd_fraction = static_cast<std::int64_t>((bits >> 11U) | 1U);
  const double point = static_cast<double>(odd_fraction) * 0x1p-53 * widths[layer];
  return {layer, point, point < widths[layer + 1]};
}

}  // namespace sosie::random
