// Normal draws by the method of Box and Muller, with a polynomial in place of the cosine. One draw
// is a long series of operations that wait for each other, but without branches or calls the
// processor overlaps several. So a site whose stream serves nothing else draws a batch at a time.

#include "engine/runtime/normal_draws.hpp"

#include <array>
#include <cmath>
#include <cstring>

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

double draw_normal(random::Stream& stream) {
  const double radius = std::sqrt(2 * random::exponential(stream));
  return radius * cosine_of_turn(random::unit(stream));
}

void normal_batch::draw(Word* batch) {
  std::array<double, size> squares{};
  std::array<double, size> turns{};
  const double* const widths = random::ziggurat_widths();
  random::Stream bits = as_stream(batch[stream]);
  for (std::size_t at = squares.size(); at-- > 0;) {
    squares[at] = 2 * exponential_from(bits, widths);
    turns[at] = random::unit(bits);
  }
  as_stream(batch[stream]) = bits;
  std::array<double, size> normals{};
  for (std::size_t at = 0; at < normals.size(); ++at) {
    normals[at] = std::sqrt(squares[at]) * cosine_of_turn(turns[at]);
  }
  std::memcpy(batch + left + 1, normals.data(), sizeof(normals));
}

}  // namespace sosie::engine
