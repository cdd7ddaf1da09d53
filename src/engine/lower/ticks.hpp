#pragma once

#include "engine/lower/lower.hpp"

namespace sosie::engine {

Lowered lower_ticks(const EntityTable& entity_table, const Observation& observation);

}  // namespace sosie::engine
