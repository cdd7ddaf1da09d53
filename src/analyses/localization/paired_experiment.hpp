#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "analyses/localization/findings.hpp"
#include "analyses/localization/objective.hpp"
#include "analyses/localization/ranking.hpp"
#include "runs/runner.hpp"

namespace sosie::localization {

/// One side of a paired experiment. The simulator's first goal is that of the objective.
struct Version {
  Simulator* simulator = nullptr;
  /// It may have a `team_of_run`, which must then answer for any run number.
  Request request = {};
  /// Tells other ranks which simulator to use. It is empty for the model as it is given.
  std::string simulator_name = {};
};

/// Thrown when the model fails in a run of a version.
struct VersionFailure : std::exception {
  VersionFailure(RunFailure failed, Version of)
      : failure(std::move(failed)), version(std::move(of)) {}

  RunFailure failure;
  /// It has no `team_of_run`; the team of the run, if it was given one, is in its setup.
  Version version;
};

struct ConfirmationPlan {
  double confidence = 0.95;  ///< of the harm's interval
  /// How many suspects are tried. They share the risk of a false confirmation, which for all of
  /// them together is at most half of one minus the confidence.
  std::size_t suspects = 1;
  /// A harm whose estimate is smaller is not confirmed.
  double least_harm = 0;
  std::int64_t most_runs = 16000;  ///< on each side
  /// Whether it goes on after the verdict, until the interval is narrow.
  bool measures_harm = true;
  double widest = infinity;  ///< the greatest half-width at which an interval is narrow
};

/// Runs versions of a system on shared run numbers, and counts the runs against one budget. A run's
/// *score* is 1 if it passes and 0 if not, or its measure, with the sign that makes more better.
class PairedExperiments {
 public:
  /// The objective must outlive it.
  PairedExperiments(const Objective& objective, Execution execution, std::int64_t most_runs);

  /// The goal's own value, from the first runs: the same that `check` makes. After an interrupt it
  /// rests on fewer, and is empty if there are none. Throws `VersionFailure`.
  std::optional<GoalValue> value_of(const Version& version, std::int64_t runs, double confidence);

  /// Compares two versions on fresh runs. It makes fewer runs if the budget is spent or the job is
  /// interrupted, and its interval still holds. Throws `VersionFailure`.
  Confirmation confirm(const Version& as_it_is, const Version& mended,
                       const ConfirmationPlan& plan);

  /// Where all runs pass or all fail, this makes their margin or their time the score. The values
  /// of a `Confirmation` are then plain mean scores.
  void score_by(HarmUnit unit) { unit_ = unit; }
  [[nodiscard]] HarmUnit unit() const { return unit_; }

  /// Sets aside run numbers that nothing else uses, and gives the first.
  std::int64_t fresh_runs(std::int64_t count);
  /// The scores of consecutive runs; fewer after an interrupt. The caller minds the budget. Throws
  /// `VersionFailure`.
  std::vector<double> scores(const Version& version, std::int64_t first, std::int64_t count);

  /// Counts runs that were made elsewhere, for the budget and the progress.
  void add_runs(std::int64_t runs) { runs_ += runs; }
  /// Keeps so many runs of the budget for a later step, until it is called with 0.
  void hold_back(std::int64_t runs) { held_back_ = runs; }
  [[nodiscard]] std::int64_t runs() const { return runs_; }
  [[nodiscard]] std::int64_t runs_left() const { return most_runs_ - held_back_ - runs_; }
  [[nodiscard]] std::int64_t cut_off() const { return cut_off_; }
  [[nodiscard]] bool is_interrupted() const;
  [[nodiscard]] const Objective& objective() const { return objective_; }
  /// The goal's value that belongs to a mean score.
  [[nodiscard]] double value_of_score(double score) const;

 private:
  class Sample;

  void add_pairs(Sample& sample, const Version& as_it_is, const Version& mended,
                 std::int64_t count);
  Confirmation confirm_by_betting(const Version& as_it_is, const Version& mended,
                                  const ConfirmationPlan& plan, double width);
  Confirmation confirm_measure(const Version& as_it_is, const Version& mended,
                               const ConfirmationPlan& plan);
  [[nodiscard]] Confirmation estimates_of(const Sample& sample) const;

  const Objective& objective_;
  Execution execution_;
  HarmUnit unit_;
  std::int64_t most_runs_;
  std::int64_t held_back_ = 0;
  std::int64_t runs_ = 0;
  std::int64_t cut_off_ = 0;
  std::int64_t next_fresh_run_;
};

/// An infinite score counts as the most extreme finite one of both sides, less or plus their range.
void make_finite(std::vector<double>& first, std::vector<double>& second);

/// Reads the briefing that another rank gets for a version: its simulator's name and its setup.
std::pair<std::string, Setup> read_briefing(const std::string& briefing);

}  // namespace sosie::localization
