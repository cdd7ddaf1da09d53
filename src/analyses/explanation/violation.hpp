#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/range.hpp"

namespace sosie::explanation {

struct NamedValue {
  std::string name;
  std::string value;
};

/// How a goal broke in one run.
struct Violation {
  double time = 0;
  /// Whether the time ran out, and no state broke the goal. For a goal without a bound, the run has
  /// ended at that time or can no longer reach the target.
  bool is_timeout = false;
  /// Whether that is so, and neither the goal nor the model bounds the time.
  bool is_unbounded = false;
  /// For a nested formula, when the part that broke began to apply: in `G (a => F<=4 b)`, the time
  /// at which `a` held. It is empty if that is the start of the run, or `time` itself.
  std::optional<double> since = {};
  /// The constituents for which it broke, by their numbers in the entity table.
  std::vector<std::size_t> constituents = {};
  /// The elements of ranges and enums for which it broke, such as `p` and `2`.
  std::vector<NamedValue> elements = {};
  /// What the goal reads at that time. Of a group, only what belongs to those constituents.
  std::vector<NamedValue> values = {};
};

/// Failure is near certain in a state from which it has at least this probability.
constexpr double near_certainty = 0.95;

/// The last transition of a chain or of timed automata after which failure was near certain.
struct CriticalTransition {
  enum class Kind : std::uint8_t {
    transition,
    /// Failure was near certain all along. The risks before and after are those of the first state.
    from_start,
    /// It became so at `time`, while the run stayed in the state that `step` had led to. The risk
    /// before is that on entering this state. There are no movers and no changes.
    passing_of_time,
  };

  Kind kind = Kind::transition;
  /// Transitions count from 1, and the run has `steps` of them.
  std::int64_t step = 0;
  std::int64_t steps = 0;
  double time = 0;
  /// Whether this very transition decided the goal, so that failure was open until then.
  bool is_last = false;
  /// The modules or processes that moved, and the line of the command or edge if it is known. There
  /// are no movers if the states before and after do not tell them.
  std::vector<std::string> movers = {};
  std::optional<int> line = {};
  /// The variables that it changed, with their values before and after.
  std::vector<NamedValue> before = {};
  std::vector<NamedValue> after = {};
  /// The probability of failure before it and after it, from fresh clones.
  double risk_before = 0;
  double risk_after = 0;
  Range interval_before = {};
  Range interval_after = {};
  std::int64_t clones = 0;  ///< for each of the two
  /// The clones that the step limit cut off. The risks count them as passing, and the intervals
  /// hold whatever their outcomes would have been.
  std::int64_t cut_off = 0;
  /// How many later states of a long run were not tried. The risk may have been lower in those.
  std::int64_t untried_states = 0;
};

}  // namespace sosie::explanation
