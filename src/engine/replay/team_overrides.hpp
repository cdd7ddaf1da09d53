#pragma once

#include <span>

#include "engine/runtime/team_draw.hpp"
#include "runs/replay.hpp"

namespace sosie::engine {

/// Draws the team of a replay, with its overrides. It sets the replay's `team`, marks the overrides
/// that it has used, and with `has_events` adds an event for each drawn member.
void draw_team(const EntityTable& entity_table, TeamDraw& draw, std::uint64_t run_key,
               std::span<const Override> overrides, bool has_events, Replay& replay);

}  // namespace sosie::engine
