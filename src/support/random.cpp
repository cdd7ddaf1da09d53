// The exponential draw is the most expensive part of a continuous-time step, so it uses Marsaglia
// and Tsang's ziggurat: the density is covered by 256 layers of equal area, and a point that falls
// within the width of the layer above is under the curve without any logarithm.

#include "support/random.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "support/ziggurat.hpp"

namespace sosie::random {
namespace {

constexpr std::size_t layers = ziggurat_layers;
constexpr double tail_start = 7.69711747013104972;

struct Ziggurat {
  std::array<double, layers + 1> width{};
  std::array<double, layers + 1> height{};
};

Ziggurat build_ziggurat() noexcept {
  const double area = (tail_start + 1) * std::exp(-tail_start);
  Ziggurat table;
  table.width[0] = tail_start + 1;  // the base layer, with the tail folded into a rectangle
  table.width[1] = tail_start;
  table.height[1] = std::exp(-tail_start);
  for (std::size_t layer = 2; layer < layers; ++layer) {
    table.height[layer] = table.height[layer - 1] + area / table.width[layer - 1];
    table.width[layer] = -std::log(table.height[layer]);
  }
  table.height[layers] = 1;
  return table;
}

const Ziggurat ziggurat = build_ziggurat();

}  // namespace

const double* ziggurat_widths() {
  return ziggurat.width.data();
}

double exponential(Stream& stream) {
  double offset = 0;
  while (true) {
    const auto [layer, x, is_accepted] = ziggurat_try(next(stream), ziggurat.width.data());
    if (is_accepted) {
      return offset + x;
    }
    if (layer == 0) {
      offset += tail_start;  // the tail is the same distribution, shifted
      continue;
    }
    const double low = ziggurat.height[layer];
    if (low + unit(stream) * (ziggurat.height[layer + 1] - low) < std::exp(-x)) {
      return offset + x;
    }
  }
}

double normal(Stream& stream) {
  const double radius = std::sqrt(2 * exponential(stream));
  return radius * std::cos(2 * std::numbers::pi * unit(stream));
}

}  // namespace sosie::random
