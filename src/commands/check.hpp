#pragma once

#include "analyses/estimation/check.hpp"
#include "commands/loaded_model.hpp"
#include "commands/timing.hpp"
#include "runs/ranks/follower.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

struct CheckedGoal {
  estimation::GoalResult result;
  std::string replay;  ///< of its failing run, if it has one
};

/// The answers for one combination of swept values.
struct CheckedPoint {
  Settings settings;
  std::vector<CheckedGoal> goals = {};
};

struct CheckReport {
  std::string model;
  std::uint64_t seed = 0;
  std::string time_name = {};
  std::vector<CheckedPoint> points = {};
  /// The messages for stored properties that could not be checked.
  std::vector<Diagnostic> refusals = {};
  /// Notes on those that are of no kind that `check` answers.
  std::vector<std::string> skipped = {};
  std::vector<Diagnostic> warnings = {};
  std::optional<FailedRun> failure = {};
  bool interrupted = false;

  Timing timing = {};
};

/// Throws `InputError` on wrong input.
CheckReport run_check(const ModelOptions& model, const estimation::Options& options,
                      const Execution& execution,
                      const std::function<void(const Progress&)>& progress = {});

/// What the other ranks do for it. It reads no file before it is called.
ranks::Service service_for_check(const ModelOptions& model, const estimation::Options& options);

}  // namespace sosie::commands
