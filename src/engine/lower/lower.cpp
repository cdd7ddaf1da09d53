#include "engine/lower/lower.hpp"

#include "engine/lower/markov.hpp"
#include "engine/lower/ticks.hpp"

namespace sosie::engine {

Lowered lower(const Roster& roster, const Observation& observation) {
  return roster.model().scheduling == Scheduling::ticks ? lower_ticks(roster, observation)
                                                        : lower_markov(roster.model(), observation);
}

}  // namespace sosie::engine
