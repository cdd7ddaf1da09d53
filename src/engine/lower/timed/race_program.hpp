#pragma once

#include "engine/lower/lower.hpp"

namespace sosie::engine {

Lowered lower_race(const Model& model, const Observation& observation);

}  // namespace sosie::engine
