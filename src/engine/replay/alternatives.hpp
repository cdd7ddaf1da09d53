#pragma once

#include <vector>

#include "engine/program/layout.hpp"
#include "runs/replay.hpp"

/// What else a decision could have come to.
namespace sosie::engine {

/// The positions to try among so many like things: all of a few, and else an even spread that
/// includes the first and the last.
std::vector<Word> spread_of(Word count);

/// The distribution of a draw whose value is one number or truth value.
struct ScalarDistribution {
  ChancePoint::Form form = ChancePoint::Form::chance;
  /// The parameters as they are written. Those of a range are its first int and its size.
  Word first = 0;
  Word second = 0;

  /// Whether it can give this value and also some other.
  [[nodiscard]] bool leaves_open(Word value) const;
  /// As for `ChanceEvent::probability`.
  [[nodiscard]] double probability_of(Word value) const;
  [[nodiscard]] std::vector<ChanceValue> alternatives_to(Word value) const;
};

/// An order is a list of the numbers of constituents.
std::vector<ChanceValue> other_orders(const ChanceValue& order);

/// The order with the turn at this position moved to the front, or to the back.
ChanceValue with_turn_moved(ChanceValue order, std::size_t position, bool to_front);

}  // namespace sosie::engine
