#pragma once

#include <optional>
#include <string>

#include "support/json_fields.hpp"

namespace sosie::mutation {

/// When a test kills a mutant, as far as a campaign and its reports need to know. Each kind of
/// subject brings its own, and applies it when it makes a `Trial`.
struct KillCriterion {
  /// How the p-values of a mutant's trials are judged.
  struct Significance {
    double alpha = 0.01;
    /// Whether `alpha` holds for all tests and outcomes of a mutant together, by Holm's method.
    bool is_corrected = false;
  };

  /// The words that follow "a kill: " in a report.
  std::string description = {};
  /// The object `criterion` of the JSON report.
  JsonFields fields = {};
  /// Empty for a subject without chance, where the end of a trial decides alone.
  std::optional<Significance> significance = {};
};

}  // namespace sosie::mutation
