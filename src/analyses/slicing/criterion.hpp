#pragma once

#include <set>
#include <vector>

#include "formats/common/outline.hpp"
#include "model/property.hpp"

namespace sosie::slicing {

/// The behaviour that a slice must preserve.
struct SlicingCriterion {
  std::vector<Property> goals = {};
  /// Expressions whose values must be preserved in every state.
  std::vector<Expr> values = {};
  /// Variables of blocks and functions. Every value that they are given must be preserved.
  std::set<VariableId> locals = {};
  /// Statements for which the slice must preserve when they run, what they read, and what the
  /// functions that they call do.
  std::set<PartId> statements = {};

  /// All expressions that are evaluated on a state: the values, and those within the goals.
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
