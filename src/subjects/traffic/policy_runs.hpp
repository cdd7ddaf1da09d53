#pragma once

#include "analyses/mutation/criterion.hpp"
#include "analyses/mutation/trial.hpp"
#include "subjects/traffic/metric.hpp"
#include "subjects/traffic/testbed.hpp"

namespace sosie::traffic {

struct PolicyRunSetup {
  Testbed& testbed;
  mutation::Session& session;
  const mutation::KillCriterion& criterion;
  const Metric& metric;
  const Version& original;
  /// For each test, as many runs as `runs_of_original` says.
  const std::vector<std::vector<std::optional<RunResult>>>& originals;
};

/// Those with the mutants' seeds, then the reference runs, then those that set the timeout.
std::int64_t runs_of_original(const mutation::KillCriterion& criterion);

/// Runs mutants beside the original. For each, it gives a trial for each test.
std::vector<std::vector<mutation::Trial>> run_policy_mutants(const PolicyRunSetup& rules,
                                                             const std::vector<Version>& mutants);

}  // namespace sosie::traffic
