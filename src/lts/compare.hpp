#pragma once

#include <optional>

#include "lts/reduce.hpp"

namespace sosie::lts {

struct Difference {
  enum class Kind : std::uint8_t {
    /// One system has the trace `labels` and the other does not. No such trace is shorter.
    trace,
    /// After all labels but the last, one system may be in a state that offers the last label, and
    /// the other in a state that does not.
    choice,
    /// The systems differ, but the search for an explanation has reached its limit.
    unexplained
  };

  Kind kind = Kind::unexplained;
  Trace labels = {};
  bool is_of_first = false;
};

/// Returns how the systems differ, or nothing if they are equivalent. Only the trace equivalences
/// can throw `LimitReached`.
std::optional<Difference> compare(Graph first, const Graph& second, Equivalence equivalence,
                                  const Budget& budget);

}  // namespace sosie::lts
