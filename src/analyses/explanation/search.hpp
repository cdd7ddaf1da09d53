#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analyses/explanation/preference.hpp"
#include "analyses/explanation/team_comparison.hpp"

namespace sosie::explanation {

struct Cause {
  ChanceEvent event;  ///< as it goes without this reversal
  ChanceValue instead;
  /// Whether the event comes about only once other causes are reversed.
  bool is_follow_up = false;
  /// For a team, whether the member that matters is the one that was not drawn. It is then the
  /// event's constituent.
  bool is_absence = false;
  /// Other unlikely events of the same entity and place, in the order of time. Giving any one its
  /// first alternative, in the place of this reversal, mends the run as well.
  std::vector<ChanceEvent> equivalents = {};
};

/// Reversing all of them makes the whole model's run pass, and with any one left out it fails. They
/// are in the order of time.
using Causes = std::vector<Cause>;

std::vector<Override> overrides_of(const Causes& causes);

struct SearchOptions {
  HopsToViolation hops = {};
  /// About how many replays the search for the best explanation may make. By default, the fewer the
  /// larger the run is.
  std::optional<std::int64_t> replays = {};
  /// The constituents that take turns, from which the size of the run is judged.
  std::size_t constituents = 1;
  /// It must be given if teams are drawn.
  TeamScores team_scores = {};
};

struct SearchResult {
  /// The best comes first. No two blame the same entity for the same draw or type of message.
  std::vector<Causes> explanations = {};
  /// If there is none, the size of the smallest set that has mended the slice's run, if any has.
  std::optional<std::size_t> unconfirmed_size = {};
  /// The events of the slice up to the violation, by their kinds.
  std::array<std::int64_t, 4> events = {};
  std::int64_t replays = 0;
  /// Those of them that have ended in a fault, or were cut off.
  std::int64_t undecided_replays = 0;
  bool interrupted = false;
};

/// The run must fail. The result is a pure function of the arguments, unless it is interrupted.
SearchResult find_causes(const ReplayedRun& run, const SearchOptions& options);

}  // namespace sosie::explanation
