// Normal draws by the method of Box and Muller, with a polynomial in place of the cosine. One draw
// is a long series of operations that wait for each other, but without branches or calls the
// processor overlaps several. So a site whose stream serves nothing else draws a batch at a time.

#include "engine/runtime/normal_draws.hpp"

#include <array>
#include <cmath>

namespace sosie::engine {
namespace {

/// The same as `random::exponential`, with the ziggurat's first try inline, so that the stream can
/// stay in a register.
inline double exponential_from(random::Stream& stream, const double* widths) {
  random::Stream before = stream;
  const std::uint64_t bits = random::next(stream);
  const std::size_t layer = bits % random::ziggurat_layers;
  const auto odd_fraction = static_cast<std::int64_t>((bits >> 11U) | 1U);
  const double tried = static_cast<double>(odd_fraction) * 0x1p-53 * widths[layer];
  if (tried < widths[layer + 1]) [[likely]] {
    return tried;
  }
  const double drawn = random::exponential(before);
  stream = before;
  return drawn;
}

}  // namespace

double cosine_of_turn(double u) {
  // This is exact for a draw, and the cosine is sin(2 pi t).
  const double t = std::abs(u - 0.5) - 0.25;
  const double t2 = t * t;
  const double t4 = t2 * t2;
  // The sine's interpolant at Chebyshev's nodes on [-1/4, 1/4], summed by Estrin's scheme.
  const double first = 6.28318530717958 - 41.34170224039507 * t2;
  const double second = 81.60524927502428 - 76.70585964731671 * t2;
  const double third = 42.05868829941355 - 15.094471491460052 * t2;
  const double fourth = 3.816996093216836 - 0.6909301861499394 * t2;
  return t * ((first + second * t4) + (third + fourth * t4) * (t4 * t4));
}

double draw_normal(random::Stream& stream) {
  const double radius = std::sqrt(2 * random::exponential(stream));
  return radius * cosine_of_turn(random::unit(stream));
}

void normal_batch::draw(Word* batch) {
  std::array<double, size> radii{};
  std::array<double, size> turns{};
  const double* const widths = random::ziggurat_widths();
  random::Stream bits = as_stream(batch[stream]);
  for (std::size_t at = radii.size(); at-- > 0;) {
    radii[at] = std::sqrt(2 * exponential_from(bits, widths));
    turns[at] = random::unit(bits);
  }
  as_stream(batch[stream]) = bits;
  for (std::size_t at = 0; at < radii.size(); ++at) {
    batch[left + 1 + static_cast<Cell>(at)] = to_word(radii[at] * cosine_of_turn(turns[at]));
  }
}

}  // namespace sosie::engine
