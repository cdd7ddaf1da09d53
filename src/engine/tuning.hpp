#pragma once

#include "engine/lower/lower.hpp"
#include "engine/tiering.hpp"

namespace sosie::engine {

/// The result is empty unless the model is a Markov chain that is small enough to tune. The
/// arguments must outlive it.
Tiering::Tuner tuner_for(const EntityTable& entity_table, const Observation& observation,
                         const Program& plain);

}  // namespace sosie::engine
