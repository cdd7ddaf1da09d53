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
  /// The two keys of a trial.
  struct Keys {
    Keys(std::string key, const Baseline& baseline);

    std::string plain;
    /// The key of a trial with timeouts. It includes the significance level, which determines how
    /// many timeouts end the trial.
    std::string with_level;
  };

  static Trial trial_under(const Keys& keys, Session& session);

  bool tests_timeouts_;
  /// The keys of a trial without early looks. Released stores have only such trials, and they serve
  /// where one with looks is missing.
  Keys without_looks_;
  /// These include all that decides where a trial stops.
  Keys own_;
};

}  // namespace sosie::mutation
