#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runs/runner.hpp"
#include "stats/histogram.hpp"

namespace sosie::estimation {

struct Options {
  std::optional<std::int64_t> runs;  ///< a fixed number, which overrides the precision
  std::optional<std::int64_t> max_runs;
  double epsilon = 0.01;
  double confidence = 0.95;
  double alpha = 0.01;                 ///< bounds the chance of a wrong `fails`
  double beta = 0.01;                  ///< bounds the chance of a wrong `holds`
  std::optional<double> indifference;  ///< asks for Wald's test
  bool approximate = false;            ///< Student's t for every expectation
  /// Whether to keep a histogram for each goal. The simulator's outcomes must then carry their
  /// time.
  bool keeps_distributions = false;
};

enum class Verdict : std::uint8_t { holds, fails, undecided };

enum class Method : std::uint8_t {
  clopper_pearson,
  sprt,
  confidence_sequence,
  betting,
  student_t,
  infinite_run,
  none,  ///< the runs are no random sample, so they give no interval
};

/// A histogram of a goal's runs: of their values, or of the times at which the goal was decided.
struct Distribution {
  enum class Of : std::uint8_t { values, times_reached, times_violated };

  Of of = Of::values;
  stats::Histogram histogram = {};
};

struct GoalResult {
  std::string name;
  std::string text;
  std::optional<double> estimate = {};
  std::optional<double> standard_error = {};  ///< only if no run was cut off
  Range interval = {};
  double confidence = 0;
  Method method = Method::clopper_pearson;
  std::int64_t runs = 0;
  std::int64_t steps = 0;
  std::int64_t cut_off = 0;
  std::int64_t pilot_runs = 0;
  std::optional<Verdict> verdict = {};
  std::optional<Range> indifference = {};
  /// The number of the first run that counts against the goal.
  std::optional<std::int64_t> failing_run = {};
  /// For a `P=?` goal, the number of the first run that satisfies its formula.
  std::optional<std::int64_t> satisfying_run = {};
  std::vector<std::string> notes = {};
  std::optional<double> threshold = {};
  bool is_expectation = false;
  std::optional<Distribution> distribution = {};
  /// Whether the confidence, of the interval and of any verdict, is only approximate.
  bool is_approximate = false;
  /// Student's t interval, given for comparison when an expectation has a sound interval.
  std::optional<Range> approximate_interval = {};
  /// For an undecided threshold, about how many runs would decide it if the estimate is right.
  std::optional<std::int64_t> runs_to_decide = {};
  /// Whether any two runs differed, in their outcome or their length.
  bool runs_differ = false;
};

/// Removes the interval from a result whose runs have all turned out to be the same run, and so are
/// no random sample. Only what that one run proves is kept.
void withdraw_interval(GoalResult& result);

struct Result {
  std::vector<GoalResult> goals;  ///< none if a run failed
  JobEnd end;
};

/// Receives the number of runs made, and the planned total if it is known.
using Progress = std::function<void(std::int64_t done, std::optional<std::int64_t> total)>;

/// Estimates or decides all `goals` from one shared series of runs. They must be the simulator's
/// own goals, in its order.
Result check(Simulator& simulator, const Request& request, const std::vector<Property>& goals,
             bool is_discrete, const Options& options, Execution execution,
             const Progress& progress = {});

}  // namespace sosie::estimation
