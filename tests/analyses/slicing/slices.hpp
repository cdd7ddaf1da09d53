#pragma once

#include <optional>

#include "harness.hpp"
#include "subjects/model/slice.hpp"

namespace sosie::test {

/// A model in either language, and the slice that `sosie slice MODEL OPTIONS...` writes of it.
class Sliced {
 public:
  /// Throws if the command fails.
  Sliced(const std::string& model, const Words& options);

  /// Without the slice's record, which repeats the criterion.
  [[nodiscard]] std::string code() const;
  /// `sosie check SLICE OPTIONS...`
  [[nodiscard]] Reply check(const Words& options) const;

  TempFile whole;
  subjects::SliceReport report;
  TempFile slice;
};

/// The value and the steps of a run; empty if it fails.
using RunOutcome = std::optional<std::pair<double, std::int64_t>>;

/// Each of the first runs that `sosie check PATH -p GOAL OPTIONS...` would make.
std::vector<RunOutcome> outcomes_of(const std::string& path, const std::string& goal, int runs,
                                    const Words& options = {});

/// The runs in which the whole model has an outcome, and the other has not the same.
int count_differences(const std::vector<RunOutcome>& whole, const std::vector<RunOutcome>& other);

/// The written slice, and the one that `check` makes, keep the outcome of each of 200 runs, and the
/// runs are not all alike.
testing::AssertionResult keeps_runs(const Sliced& sliced, const std::string& goal,
                                    const Words& options = {});

}  // namespace sosie::test
