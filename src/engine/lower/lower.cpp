#include "engine/lower/lower.hpp"

#include "engine/lower/chain/markov.hpp"
#include "engine/lower/ticks.hpp"
#include "engine/lower/timed/race_program.hpp"

namespace sosie::engine {

Lowered lower(const EntityTable& entity_table, const Observation& observation) {
  if (entity_table.model().is_timed()) {
    return lower_race(entity_table.model(), observation);
  }
  return entity_table.model().scheduling() == Scheduling::ticks
             ? lower_ticks(entity_table, observation)
             : lower_markov(entity_table.model(), observation);
}

}  // namespace sosie::engine
