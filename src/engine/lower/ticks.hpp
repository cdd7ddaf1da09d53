#pragma once

#include "engine/lower/lower.hpp"

namespace sosie::engine {

Lowered lower_ticks(const Roster& roster, const Observation& observation);

}  // namespace sosie::engine
