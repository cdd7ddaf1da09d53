#pragma once

#include "analyses/mutation/models/series.hpp"

namespace sosie::mutation {

/// Where the trial of one mutant in one test lies in the store.
class TrialSlot {
 public:
  /// `test` is a digest of all that the original's outcomes depend on, and `mutant` one of what is
  /// run in its place.
  TrialSlot(const std::string& test, const std::string& mutant, const Baseline& baseline);

  /// `not_run` if the store has none.
  [[nodiscard]] Trial recall(Session& session) const;
  void keep(const Trial& trial, Session& session) const;

 private:
  bool tests_timeouts_;
  std::string key_;
  /// For a trial with timeouts, since the significance level says how many of them end it.
  std::string key_with_level_;
};

}  // namespace sosie::mutation
