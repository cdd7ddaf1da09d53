#pragma once

#include <optional>
#include <string>

#include "analyses/mutation/criterion.hpp"
#include "subjects/options.hpp"

namespace sosie::subjects {

/// The options of a campaign on a subject whose runs are random, and are compared by a statistical
/// test. Where one is empty, the kind of subject decides.
struct StatisticalOptions {
  std::optional<std::int64_t> runs = {};
  std::optional<bool> is_paired = {};
  std::optional<bool> is_corrected = {};
  double alpha = 0.01;
  /// The name of the outcome to compare.
  std::optional<std::string> metric = {};

  void declare(Options& options);
  /// The subject's usual criterion, with what the user has changed.
  [[nodiscard]] mutation::StatisticalCriterion applied_to(
      const mutation::StatisticalCriterion& usual) const;
};

}  // namespace sosie::subjects
