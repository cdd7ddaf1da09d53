// Finds the two constituents that race for a turn. An order that mends a run differs from the drawn
// one in many places. But a chain of exchanges of neighbours leads from the one to the other, and
// somewhere along it the run begins to pass. Bisection finds such an exchange.

#include "analyses/explanation/race.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

namespace sosie::explanation {
namespace {

using Passes = std::function<bool(const ChanceValue&)>;

/// The test must fail at 0 and hold at `high`. Gives a number at which it holds, and before which
/// it fails.
std::ptrdiff_t first_passing(std::ptrdiff_t high, const std::function<bool(std::ptrdiff_t)>& test) {
  std::ptrdiff_t low = 0;
  while (high - low > 1) {
    const std::ptrdiff_t middle = (low + high) / 2;
    (test(middle) ? high : low) = middle;
  }
  return high;
}

/// The two whose exchange makes the run pass, in their new order. Both orders name the same ones.
ChanceValue racing_pair(const ChanceValue& drawn, const ChanceValue& wanted, const Passes& passes) {
  // The first `count` are as wanted, and the others follow as they were drawn.
  const auto with_front = [&](std::ptrdiff_t count) {
    ChanceValue order(wanted.begin(), wanted.begin() + count);
    const std::set<Word> placed(order.begin(), order.end());
    std::ranges::copy_if(drawn, std::back_inserter(order),
                         [&](Word other) { return !placed.contains(other); });
    return order;
  };
  const std::ptrdiff_t count = first_passing(
      std::ssize(wanted), [&](std::ptrdiff_t front) { return passes(with_front(front)); });

  const ChanceValue before = with_front(count - 1);
  const Word mover = wanted[static_cast<std::size_t>(count - 1)];
  const std::ptrdiff_t place = std::ranges::find(before, mover) - before.begin();
  const std::ptrdiff_t steps = first_passing(place - (count - 1), [&](std::ptrdiff_t forward) {
    ChanceValue order = before;
    std::rotate(order.begin() + place - forward, order.begin() + place, order.begin() + place + 1);
    return passes(order);
  });
  return {mover, before[static_cast<std::size_t>(place - steps)]};
}

}  // namespace

Reversals narrowed_to_races(Reversals reversals, Replays& replays) {
  for (std::size_t at = 0; at < reversals.size(); ++at) {
    const Reversal reversal = reversals[at];
    if (reversal.event->site.kind != ChanceKind::order) {
      continue;
    }
    const Passes passes = [&](const ChanceValue& order) {
      Reversals changed = reversals;
      changed[at] = reversal.with_value(order);
      return replays.score(changed).passes();
    };
    const ChanceValue pair = racing_pair(reversal.event->value, reversal.value(), passes);
    if (pair[0] != pair[1] && passes(pair)) {
      reversals[at] = reversal.with_value(pair);
    }
  }
  return reversals;
}

}  // namespace sosie::explanation
