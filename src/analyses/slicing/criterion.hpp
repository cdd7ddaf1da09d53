#pragma once

#include <set>
#include <vector>

#include "formats/common/outline.hpp"
#include "model/property.hpp"

namespace sosie::slicing {

/// What a slice must leave as it is.
struct SlicingCriterion {
  std::vector<Property> goals = {};
  /// In every state.
  std::vector<Expr> values = {};
  /// Variables of blocks and functions: each value that they are given.
  std::set<VariableId> locals = {};
  /// Statements: when they run, what they read, and what the functions that they call do.
  std::set<PartId> statements = {};

  /// All that is computed from a state: the values, and the parts of the goals.
  [[nodiscard]] std::vector<const Expr*> expressions() const {
    std::vector<const Expr*> all;
    all.reserve(values.size());
    for (const Expr& value : values) {
      all.push_back(&value);
    }
    for (const Property& goal : goals) {
      const std::vector<const Expr*> parts = expressions_of(goal);
      all.insert(all.end(), parts.begin(), parts.end());
    }
    return all;
  }
};

}  // namespace sosie::slicing
