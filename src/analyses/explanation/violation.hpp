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
  /// Whether the time ran out, and no state broke the goal.
  bool is_timeout = false;
  /// The constituents for which it broke, by their numbers in the entity table.
  std::vector<std::size_t> constituents = {};
  /// What the goal reads at that time. Of a group, only what belongs to those constituents.
  std::vector<NamedValue> values = {};
};

/// The last transition of a chain or of timed automata after which failure was near certain.
struct CriticalTransition {
  std::int64_t step = 0;
  double time = 0;
  /// The modules or processes that moved, and the line of the command or edge if it is known.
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
  std::int64_t clones = 0;
};

}  // namespace sosie::explanation
