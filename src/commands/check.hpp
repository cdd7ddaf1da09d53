#pragma once

#include "check/check.hpp"
#include "commands/subject.hpp"

namespace sosie::commands {

struct CheckedGoal {
  check::GoalResult result;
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
  bool has_ticks = false;
  std::vector<CheckedPoint> points = {};
  /// The messages for stored properties that could not be checked.
  std::vector<std::string> refusals = {};
  std::vector<std::string> warnings = {};
  std::optional<FailedRun> failure = {};
  bool interrupted = false;

  // What varies between identical calls.
  int threads = 1;
  double seconds = 0;
  double cpu_seconds = 0;
  std::optional<double> compile_seconds = {};
};

struct CheckProgress {
  std::size_t point = 0;
  std::size_t points = 1;
  std::int64_t runs = 0;
  std::optional<std::int64_t> total;
};

/// Throws `InputError` on wrong input.
CheckReport run_check(const ModelOptions& model, const check::Options& options,
                      const Execution& execution,
                      const std::function<void(const CheckProgress&)>& progress = {});

}  // namespace sosie::commands
