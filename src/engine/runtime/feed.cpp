#include "engine/runtime/feed.hpp"

#include <algorithm>

#include "support/random.hpp"

namespace sosie::engine {

Feed::Feed(const EntityTable& entity_table, const Observation& observation, const Lowered& lowered,
           const Request& request, const std::atomic<bool>& stop)
    : model_(entity_table.model()),
      observation_(observation),
      cells_(lowered.slot_cells),
      request_(request),
      draw_(entity_table, request.setup.team),
      states_(observation.program->open(entity_table, lowered.slots, request, stop)) {}

std::int64_t Feed::last_needed_tick(const GoalSet& goals) const {
  double horizon = goals.empty() ? infinity : 0;
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    horizon = goals[goal] ? std::max(horizon, horizon_of(observation_.goals[goal])) : horizon;
  }
  const std::int64_t limit =
      std::min(request_.max_steps, model_.last_tick().value_or(limits::count));
  return static_cast<std::int64_t>(
      std::min(observation_.until.value_or(horizon), static_cast<double>(limit)));
}

void Feed::begin(std::int64_t run, const GoalSet& goals) {
  if (request_.team_of_run) {
    draw_.give(request_.team_of_run(run));
  }
  draw_.draw(random::run_key(request_.seed, run));
  states_->begin(run, draw_.team(), last_needed_tick(goals));
}

StateStream::Step Feed::next(Word* memory) {
  const StateStream::Step step = states_->next();
  for (std::size_t slot = 0; slot < cells_.size(); ++slot) {
    memory[cells_[slot]] = states_->values()[slot];
  }
  return step;
}

}  // namespace sosie::engine
