#pragma once

#include "engine/lower/lower.hpp"
#include "engine/tiering.hpp"

namespace sosie::engine {

/// Empty unless the model is a Markov chain that is worth the try. The arguments must outlive it.
Tiering::Tuner tuner_for(const EntityTable& entity_table, const Observation& observation,
                         const Program& plain);

}  // namespace sosie::engine
