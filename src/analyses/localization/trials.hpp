#pragma once

#include "analyses/localization/objective.hpp"
#include "runs/runner.hpp"

namespace sosie::localization {

/// A run that failed, with its team.
struct TeamFailure {
  RunFailure failure;
  Team team;
};

/// Totals and failures of the trials, which the records do not hold.
struct TrialLog {
  std::int64_t runs = 0;
  std::int64_t steps = 0;  ///< counted until the goal was decided
  std::int64_t cut_off = 0;
  bool interrupted = false;
  std::optional<TeamFailure> failure = {};  ///< the one that ended the trials
  /// The number of teams that were skipped because their run failed. A model may be unable to run a
  /// team that it never draws itself.
  std::int64_t teams_set_aside = 0;
  std::optional<TeamFailure> first_set_aside = {};
  /// Why the goal's numeric margin was given up, if it was.
  std::optional<std::string> margin_dropped = {};
};

/// Runs teams and logs the totals. Every run gets a new run number, and so its own random stream.
class Trials {
 public:
  Trials(Simulator& simulator, Request request, const EntityTable& entity_table,
         const Objective& objective, Execution execution);

  /// Returns a record for each team whose runs were all made. It has margins only if `runs_each` is
  /// 1. With `forgiving`, a team whose run fails is skipped; otherwise the failure ends the trials.
  std::vector<Record> run(const std::vector<Team>& teams, std::int64_t runs_each, bool forgiving);

  /// A margin is measured up to the goal's bound, past the point where the goal is decided. It is
  /// given up if that makes a run fail, or makes runs far longer.
  void use_margin(bool wanted) { with_margin_ = wanted && objective_.has_margin(); }
  [[nodiscard]] bool uses_margin() const { return with_margin_; }

  [[nodiscard]] int threads() const { return execution_.threads; }
  [[nodiscard]] const std::atomic<bool>* interrupt() const { return execution_.interrupt; }
  [[nodiscard]] bool has_ended() const { return log_.interrupted || log_.failure; }
  [[nodiscard]] const TrialLog& log() const { return log_; }
  /// Ends the trials with the failure of the first team that was skipped.
  void stop_forgiving() { log_.failure = log_.first_set_aside; }

 private:
  class Collector;

  void drop_margin_if_costly();

  Simulator& simulator_;
  Request request_;
  const EntityTable& entity_table_;
  const Objective& objective_;
  Execution execution_;
  bool with_margin_ = false;

  std::int64_t margin_steps_ = 0;
  TrialLog log_;
};

}  // namespace sosie::localization
