// Normal draws by the method of Box and Muller, with a polynomial in place of the cosine. A site
// whose stream serves nothing else draws a batch at a time, with vector instructions. A stream is a
// counter, so all numbers of a batch can be mixed at once, on the assumption that each exponential
// takes one of them. From the first that takes more, the rest are drawn in turn.

#include "engine/runtime/normal_draws.hpp"

#include <array>
#include <cmath>
#include <cstring>

#include "support/ziggurat.hpp"

namespace sosie::engine {
namespace {

constexpr auto batch_size = static_cast<std::size_t>(normal_batch::size);

/// The two draws behind each normal of a batch.
struct PolarDraws {
  std::array<double, batch_size> exponentials;
  std::array<double, batch_size> turns;
};

/// The same as `random::exponential`, but the stream can stay in a register.
[[gnu::always_inline]] inline double exponential_from(random::Stream& stream,
                                                      const double* widths) {
  random::Stream before = stream;
  const random::ZigguratTry tried = random::ziggurat_try(random::next(stream), widths);
  if (tried.is_accepted) [[likely]] {
    return tried.point;
  }
  const double drawn = random::exponential(before);
  stream = before;
  return drawn;
}

/// Makes the draws for as long as the ziggurat's first try succeeds, and gives their number.
[[gnu::always_inline]] inline std::size_t draw_at_once(random::Stream stream, const double* widths,
                                                       PolarDraws& draws) {
  std::array<std::uint64_t, batch_size> bits;
  for (std::size_t at = 0; at < batch_size; ++at) {
    bits[at] = random::next(stream);
    draws.turns[at] = random::unit(stream);
  }
#pragma GCC unroll 16
  for (std::size_t at = 0; at < batch_size; ++at) {
    const random::ZigguratTry tried = random::ziggurat_try(bits[at], widths);
    if (!tried.is_accepted) [[unlikely]] {
      return at;
    }
    draws.exponentials[at] = tried.point;
  }
  return batch_size;
}

[[gnu::always_inline]] inline void fill_batch(Word* batch) {
  const double* const widths = random::ziggurat_widths();
  random::Stream stream = as_stream(batch[normal_batch::stream]);
  PolarDraws draws;
  const std::size_t made = draw_at_once(stream, widths, draws);
  stream += 2 * made * random::increment;
  for (std::size_t at = made; at < batch_size; ++at) {
    draws.exponentials[at] = exponential_from(stream, widths);
    draws.turns[at] = random::unit(stream);
  }
  as_stream(batch[normal_batch::stream]) = stream;

  std::array<double, batch_size> normals;
  for (std::size_t at = 0; at < batch_size; ++at) {
    normals[batch_size - 1 - at] =
        std::sqrt(2 * draws.exponentials[at]) * cosine_of_turn(draws.turns[at]);
  }
  std::memcpy(batch + normal_batch::left + 1, normals.data(), sizeof(normals));
}

}  // namespace

double draw_normal(random::Stream& stream) {
  const double radius = std::sqrt(2 * random::exponential(stream));
  return radius * cosine_of_turn(random::unit(stream));
}

void normal_batch::draw(Word* batch, Vectors vectors) {
  call_with<fill_batch>(vectors, batch);
}

}  // namespace sosie::engine
