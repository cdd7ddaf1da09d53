#pragma once

#include <memory>

#include "analyses/mutation/criterion.hpp"
#include "analyses/mutation/mutation_subject.hpp"
#include "runs/simulator.hpp"
#include "support/diagnostic.hpp"

namespace sosie::mutation {

/// The runs of one version of a model in one test.
struct Series {
  enum class End : std::uint8_t { complete, stopped, failed, timed_out, decided };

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
  const std::vector<OutcomeName>& outcomes;
  /// The original's outcomes, from `run_original`.
  const Samples& samples;
};

/// What is known of a mutant before its trial.
struct TrialPlan {
  /// Whether a difference in the outcomes may end it early.
  bool may_stop = false;
  /// For the first runs or for all, whether each is sure to be the original's.
  std::vector<bool> is_unchanged = {};
  /// The runs that the simulator is told to expect once the first early look has not ended it.
  std::int64_t likely_runs = 0;
};

/// Makes a mutant's runs on the calling thread, and compares them. It ends early at a run that
/// fails, once so many have reached the step limit that this kills the mutant, or at an early look
/// that kills it.
class OngoingTrial {
 public:
  /// The simulator, the session and what the baseline refers to must outlive it.
  OngoingTrial(Simulator& simulator, Request request, const Baseline& baseline, TrialPlan plan,
               Session& session);
  ~OngoingTrial();

  /// Takes up to `count` further runs, and gives whether the trial goes on.
  bool advance(std::int64_t count);
  /// The trial must have ended. It is `not_run` if the session has stopped. Its p-values still need
  /// `allow_for_looks`.
  Trial finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sosie::mutation
