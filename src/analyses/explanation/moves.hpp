#pragma once

#include <vector>

#include "analyses/explanation/replays.hpp"
#include "support/random.hpp"

/// A move is a set of reversals that a search tries at once. These functions make moves from the
/// candidates, which are events with their first alternatives, and keep the candidates' order.
namespace sosie::explanation {

using Moves = std::vector<Reversals>;

/// Whether the same draw, `send` or declaration of the model has made both events.
bool have_same_origin(const ChanceEvent& first, const ChanceEvent& second);

/// Each candidate with its first alternative, then each with its second, and so on.
Reversals single_reversals(const Reversals& candidates);

/// A move for each draw or `send` of the model. Where that has only a few values, as `chance` has,
/// there is a move for each of them, since they would undo each other.
Moves moves_by_origin(const Reversals& candidates);
/// Divides those moves further by constituent or link. Moves of one reversal are left out.
Moves moves_by_stream(const Moves& by_origin);

/// All candidates but those of the move.
Reversals complement_of(const Reversals& move, const Reversals& candidates);

/// A random part of the candidates, of a random size and with random alternatives.
Reversals random_move(const Reversals& candidates, random::Stream& stream);

/// Goes on to the next set of as many positions below `count`, in colexicographic order: all sets
/// within the first n positions come before any other. Returns false after the last.
bool next_combination(std::vector<std::size_t>& positions, std::size_t count);

}  // namespace sosie::explanation
