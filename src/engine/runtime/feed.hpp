#pragma once

#include "engine/lower/lower.hpp"
#include "engine/runtime/state_source.hpp"
#include "engine/runtime/team_draw.hpp"

namespace sosie::engine {

/// Puts the states of a user's program where those of a model would be, for the goals to read.
class Feed {
 public:
  /// All arguments must outlive it.
  Feed(const EntityTable& entity_table, const Observation& observation, const Lowered& lowered,
       const Request& request, const std::atomic<bool>& stop);

  void begin(std::int64_t run, const GoalSet& goals);
  StateStream::Step next(Word* memory);
  [[nodiscard]] StateStream& states() const { return *states_; }

 private:
  [[nodiscard]] std::int64_t last_needed_tick(const GoalSet& goals) const;

  const Model& model_;
  const Observation& observation_;
  const std::vector<Cell>& cells_;
  const Request& request_;
  TeamDraw draw_;
  std::unique_ptr<StateStream> states_;
};

}  // namespace sosie::engine
