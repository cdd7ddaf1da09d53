#pragma once

#include "analyses/mutation/criterion.hpp"
#include "analyses/mutation/session.hpp"
#include "runs/simulator.hpp"
#include "support/diagnostic.hpp"

namespace sosie::mutation {

/// The runs of one version of a model in one test.
struct Series {
  enum class End : std::uint8_t { complete, stopped, failed, timed_out };

  End end = End::complete;
  Samples samples = {};
  /// The last run of a series that has failed or timed out, and the cause of a failure.
  std::int64_t run = 0;
  Diagnostic failure = {};
};

/// Makes the original's runs, with its reference runs, on this thread.
Series run_original(Simulator& simulator, const Request& request,
                    const StatisticalCriterion& criterion, Session& session);

/// What a mutant is compared with in one test.
struct Baseline {
  const StatisticalCriterion& criterion;
  /// The number of comparisons of one mutant, over all its tests and goals.
  std::size_t comparisons = 1;
  /// For each goal, whether its outcome is 0 or 1.
  const std::vector<bool>& is_pass_or_fail;
  /// The original's outcomes, from `run_original`.
  const Samples& samples;
};

/// Makes a mutant's runs on this thread, and compares them. It ends early at a run that fails, or
/// once so many have reached the step limit that this kills the mutant. The trial is `not_run` if
/// the session stops.
Trial run_trial(Simulator& simulator, const Request& request, const Baseline& baseline,
                Session& session);

}  // namespace sosie::mutation
