#include "engine/lower/lower.hpp"

#include "engine/lower/chain/markov.hpp"
#include "engine/lower/ticks.hpp"
#include "engine/lower/timed/race_program.hpp"

namespace sosie::engine {

Lowered lower(const Roster& roster, const Observation& observation) {
  if (roster.model().is_timed()) {
    return lower_race(roster.model(), observation);
  }
  return roster.model().scheduling() == Scheduling::ticks ? lower_ticks(roster, observation)
                                                        : lower_markov(roster.model(), observation);
}

}  // namespace sosie::engine
