#pragma once

#include <cmath>

#include "engine/program/program.hpp"
#include "engine/runtime/host_vectors.hpp"

namespace sosie::engine {

/// Gives cos(2 pi u) for u from 0 to 1, with an error below 6e-16.
inline double cosine_of_turn(double u) {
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

/// Normal with mean 0 and deviation 1.
double draw_normal(random::Stream& stream);

/// The cells in which a stream keeps the normals that it has drawn ahead.
namespace normal_batch {

constexpr Cell size = 16;
constexpr Cell stream = 0;
/// How many are left. The next one lies as many cells after this.
constexpr Cell left = 1;
constexpr Cell cells = 2 + size;

/// Fills the batch with what `draw_normal` would give, but does not set `left`.
void draw(Word* batch, Vectors vectors = host_vectors());

}  // namespace normal_batch

}  // namespace sosie::engine
