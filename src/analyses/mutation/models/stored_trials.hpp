#pragma once

#include "analyses/mutation/models/series.hpp"

namespace sosie::mutation {

/// The keys under which the store keeps the trial of one mutant in one test.
class TrialSlot {
 public:
  /// `test` is a digest of all that the original's outcomes depend on, and `mutant` one of what is
  /// run in its place. `may_stop` is as in `TrialPlan`.
  TrialSlot(const std::string& test, const std::string& mutant, const Baseline& baseline,
            bool may_stop);

  /// Returns the stored trial, or one that is `not_run` if there is none.
  [[nodiscard]] Trial recall(Session& session) const;
  void keep(const Trial& trial, Session& session) const;

 private:
  bool tests_timeouts_;
  std::string key_;
  /// The key of a trial with timeouts. It includes the significance level, which determines how
  /// many timeouts end the trial.
  std::string key_with_level_;
  /// The key of a trial that has stopped early. It includes all that decides where it stops, and is
  /// empty if it may not.
  std::string early_key_;
};

}  // namespace sosie::mutation
