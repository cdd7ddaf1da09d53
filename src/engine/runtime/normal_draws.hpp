#pragma once

#include "engine/program/program.hpp"

namespace sosie::engine {

/// Gives cos(2 pi u) for u from 0 to 1, with an error below 6e-16.
double cosine_of_turn(double u);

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
void draw(Word* batch);

}  // namespace normal_batch

}  // namespace sosie::engine
