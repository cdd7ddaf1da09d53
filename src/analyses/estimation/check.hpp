#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runs/runner.hpp"
#include "stats/histogram.hpp"

namespace sosie::estimation {

struct Options {
  std::optional<std::int64_t> runs;  ///< exactly so many, whatever the precision
  std::optional<std::int64_t> max_runs;
  double epsilon = 0.01;
  double confidence = 0.95;
  double alpha = 0.01;                 ///< bounds the chance of a wrong `fails`
  double beta = 0.01;                  ///< bounds the chance of a wrong `holds`
  std::optional<double> indifference;  ///< asks for Wald's test
  bool approximate = false;            ///< Student's t for every expectation
  /// Needs a simulator whose outcomes tell their time.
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

/// How the runs of a goal differed.
struct Distribution {
  enum class Of : std::uint8_t { values, times_reached, times_violated };

  Of of = Of::values;
  stats::Histogram histogram = {};
};

struct GoalResult {
  std::string name;
  std::string text;
  std::optional<double> estimate = {};
  std::optional<double> standard_error = {};  ///< of an estimate with no run cut off
  Range interval = {};
  double confidence = 0;
  Method method = Method::clopper_pearson;
  std::int64_t runs = 0;
  std::int64_t steps = 0;
  std::int64_t cut_off = 0;
  std::int64_t pilot_runs = 0;
  std::optional<Verdict> verdict = {};
  std::optional<Range> indifference = {};
  /// The lowest run that speaks against the goal.
  std::optional<std::int64_t> failing_run = {};
  /// Of a `P=?`: the lowest run of which it is true.
  std::optional<std::int64_t> satisfying_run = {};
  std::vector<std::string> notes = {};
  std::optional<double> threshold = {};
  bool is_expectation = false;
  std::optional<Distribution> distribution = {};
  /// Whether the confidence, of the interval and of any verdict, is only approximate.
  bool is_approximate = false;
  /// Student's t, beside a sound interval for an expectation.
  std::optional<Range> approximate_interval = {};
  /// Of an undecided threshold: about so many runs would decide it, if the estimate is right.
  std::optional<std::int64_t> runs_to_decide = {};
  /// Whether any two runs differed, in their outcome or their length.
  bool runs_differ = false;
};

/// For a result whose runs have turned out to be copies of one. Only what that run proves stays.
void withdraw_interval(GoalResult& result);

struct Result {
  std::vector<GoalResult> goals;  ///< none if a run failed
  JobEnd end;
};

/// Runs made, and how many there will be if that is known.
using Progress = std::function<void(std::int64_t done, std::optional<std::int64_t> total)>;

/// Answers the simulator's goals, which are `goals`, from runs that they share.
Result check(Simulator& simulator, const Request& request, const std::vector<Property>& goals,
             bool is_discrete, const Options& options, Execution execution,
             const Progress& progress = {});

}  // namespace sosie::estimation
