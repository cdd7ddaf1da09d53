#pragma once

#include "analyses/mutation/criterion.hpp"
#include "analyses/mutation/trial.hpp"
#include "subjects/traffic/metric.hpp"
#include "subjects/traffic/testbed.hpp"

namespace sosie::traffic {

struct PolicyRunSetup {
  Testbed& testbed;
  mutation::Session& session;
  const mutation::StatisticalCriterion& criterion;
  const Metric& metric;
  const Version& original;
  /// For each test, the original's results. `runs_of_original` gives their number.
  const std::vector<std::vector<std::optional<RunResult>>>& originals;
};

/// The number of runs of the original in each test: first those with the mutants' seeds, then the
/// reference runs, and then the pilot runs that set the timeout.
std::int64_t runs_of_original(const mutation::StatisticalCriterion& criterion);

/// Runs the mutants with the original's seeds. Returns, for each mutant, a trial for each test.
std::vector<std::vector<mutation::Trial>> run_policy_mutants(const PolicyRunSetup& rules,
                                                             const std::vector<Version>& mutants);

}  // namespace sosie::traffic
