#pragma once

#include "analyses/explanation/preference.hpp"

namespace sosie::explanation {

struct Shrunk {
  Reversals reversals;  ///< they still mend the run
  /// Whether none of them can be dropped. It is false if the work has stopped at a limit.
  bool is_minimal = false;
};

/// Drops what a set of reversals does not need in order to mend the run, the worse causes first. It
/// stops once more than `most_causes` seem to be needed, or the replays have cost `last_cost`.
Shrunk shrink(Reversals reversals, const Preference& preference, Replays& replays,
              std::size_t most_causes, std::int64_t last_cost);

}  // namespace sosie::explanation
