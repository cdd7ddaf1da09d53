#pragma once

#include <array>

#include "lts/sequence_table.hpp"
#include "lts/system.hpp"

namespace sosie::lts {

/// The queue of a breadth-first search over pairs of states, which records how each pair was first
/// reached.
class PairSearch {
 public:
  using Pair = std::array<State, 2>;

  PairSearch(const Pair& start, const Budget& budget) : budget_(budget) { reach(internal, start); }

  /// Moves on to the next pair, and returns false if none is left.
  bool advance() { return ++current_ < pairs_.size(); }
  [[nodiscard]] Pair current() const { return {pairs_[current_][0], pairs_[current_][1]}; }

  /// Queues a successor of the current pair unless it is known, and returns its number. Throws
  /// `LimitReached`.
  State reach(Label label, const Pair& pair) {
    const State number = pairs_.add(pair);
    if (number == arrivals_.size()) {
      arrivals_.push_back({label, current_});
      budget_.allow(arrivals_.size(), 1, "pairs of states");
    }
    return number;
  }

  /// Returns a shortest trace to the current pair, followed by `last`.
  [[nodiscard]] Trace trace_with(Label last) const {
    Trace trace = {last};
    for (State at = current_; at != 0; at = arrivals_[at].source) {
      trace.push_back(arrivals_[at].label);
    }
    std::ranges::reverse(trace);
    return trace;
  }

 private:
  struct Arrival {
    Label label;
    State source;
  };

  Budget budget_;
  SequenceTable<State> pairs_;
  std::vector<Arrival> arrivals_;
  State current_ = no_state;
};

}  // namespace sosie::lts
