#pragma once

#include <span>

#include "engine/lower/lower.hpp"
#include "runs/simulator.hpp"

/// The cells through which a run is started and gives its outcomes. `at(cell)` gives a cell of the
/// run, wherever that is kept.
namespace sosie::engine {

template <typename CellAt>
void seed_streams(const Layout& layout, std::uint64_t key, const CellAt& at) {
  for (const StreamCell& stream : layout.streams) {
    at(stream.cell) = static_cast<Word>(random::derive(key, stream.key));
  }
}

template <typename CellAt>
void prepare_cells(const Lowered& lowered, std::uint64_t key, const GoalSet& goals,
                   const CellAt& at) {
  at(cells::run_key) = static_cast<Word>(key);
  at(cells::steps) = at(cells::actor) = at(cells::open_goals) = 0;
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    at(cells::open_goals) += at(cells::goal_pending(goal)) = goals[goal] ? 1 : 0;
  }
  seed_streams(lowered.layout, key, at);
}

/// With `is_over`, a goal that was cut off keeps its value only if that is a lower bound.
template <typename CellAt>
void read_outcomes_from(const Lowered& lowered, const CellAt& at, std::span<Outcome> outcomes,
                        bool is_over) {
  for (std::size_t goal = 0; goal < outcomes.size(); ++goal) {
    const bool cut_off = at(cells::goal_pending(goal)) != 0;
    const bool says_nothing = cut_off && is_over && !lowered.goals[goal].only_grows;
    outcomes[goal] = {says_nothing ? -infinity : as_real(at(cells::goal_value(goal))),
                      at(cells::goal_steps(goal)), cut_off, as_real(at(cells::goal_time(goal)))};
  }
}

}  // namespace sosie::engine
