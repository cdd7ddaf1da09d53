#pragma once

#include "analyses/estimation/check.hpp"
#include "runs/ranks/follower.hpp"
#include "subjects/model/loaded_model.hpp"
#include "subjects/timing.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// For whom a goal for each member first broke in its failing run, and when.
struct FailingMembers {
  /// Constituents such as `truck[3]`, and then elements of ranges and enums such as `p = 2`.
  std::vector<std::string> names;
  double time = 0;
};

struct CheckedGoal {
  estimation::GoalResult result;
  std::string replay;  ///< the command that shows its failing run, if it has one
  std::optional<FailingMembers> failing_members = {};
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
  /// Warnings about the command line, which the page leaves out.
  std::vector<Diagnostic> idle_options = {};
  std::optional<FailedRun> failure = {};
  bool interrupted = false;

  Timing timing = {};
};

/// Throws `InputError` on wrong input.
CheckReport run_check(const ModelOptions& model, const estimation::Options& options,
                      const Execution& execution,
                      const std::function<void(const Progress&)>& progress = {});

/// The service with which other ranks make its runs. It reads no file until it gets a request.
ranks::Service service_for_check(const ModelOptions& model, const estimation::Options& options);

}  // namespace sosie::subjects
