// Delta debugging (Zeller and Hildebrandt) on a set of reversals that mends a run. It tries to drop
// halves, then quarters, and so on down to single reversals, which takes about 2 k log n replays if
// k of n are needed. A part is dropped only if the rest has been seen to pass, so nothing is
// assumed about how reversals act together. Dropping one can make another needless, and so the pass
// over single reversals is repeated until it drops none.

#include "analyses/explanation/shrink.hpp"

#include <algorithm>

namespace sosie::explanation {
namespace {

/// A reversal whose site the run does not come to has no effect.
void drop_unused(Reversals& reversals, Replays& replays) {
  const std::vector<bool> is_used = replays.in_slice(reversals, {}).is_used;
  Reversals used;
  for (std::size_t at = 0; at < is_used.size(); ++at) {
    if (is_used[at]) {
      used.push_back(reversals[at]);
    }
  }
  if (used.size() < reversals.size() && replays.score(used).passes()) {
    reversals = std::move(used);
  }
}

}  // namespace

Shrunk shrink(Reversals reversals, const Preference& preference, Replays& replays,
              std::size_t most_causes, std::int64_t last_cost) {
  if (reversals.size() > 1) {
    drop_unused(reversals, replays);
  }
  preference.sort(reversals);
  std::ptrdiff_t length = std::ssize(reversals);
  for (;;) {
    length = (std::min(length, std::ssize(reversals)) + 1) / 2;
    const std::size_t size_before = reversals.size();
    std::size_t needed_parts = 0;
    for (std::ptrdiff_t end = std::ssize(reversals); end > 0; end -= length) {
      Reversals rest = reversals;
      rest.erase(rest.begin() + std::max<std::ptrdiff_t>(0, end - length), rest.begin() + end);
      if (replays.score(rest).passes()) {
        reversals = std::move(rest);
      } else {
        ++needed_parts;
      }
      if (needed_parts > most_causes || replays.cost() > last_cost) {
        return {std::move(reversals), false};
      }
    }
    if (length == 1 && reversals.size() == size_before) {
      return {std::move(reversals), true};
    }
  }
}

}  // namespace sosie::explanation
