// The JSON of `check`.

#include "report/check_report.hpp"
#include "report/json_values.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

Json result_of(const subjects::CheckedGoal& checked, const Settings& settings) {
  const estimation::GoalResult& goal = checked.result;
  Json values = Json::object();
  for (const Setting& setting : settings) {
    values[setting.name] = typed(setting.value);
  }
  const std::optional<Range>& region = goal.indifference;
  const std::optional<Range>& student = goal.approximate_interval;
  return {
      {"property", title_of(goal)},
      {"formula", goal.text},
      {"settings", values},
      {"estimate", goal.estimate ? number(*goal.estimate) : Json()},
      {"standard_error", goal.standard_error ? number(*goal.standard_error) : Json()},
      {"low", number(goal.interval.low)},
      {"high", number(goal.interval.high)},
      {"confidence", goal.confidence},
      {"method", name_of(goal.method)},
      {"approximate", goal.is_approximate},
      {"approximate_low", student ? number(student->low) : Json()},
      {"approximate_high", student ? number(student->high) : Json()},
      {"runs", goal.runs},
      {"steps", goal.steps},
      {"cut_off", goal.cut_off},
      {"pilot_runs", goal.pilot_runs},
      {"verdict", goal.verdict ? Json(name_of(*goal.verdict)) : Json()},
      {"indifference", region ? Json::array({region->low, region->high}) : Json()},
      {"runs_to_decide", goal.runs_to_decide ? Json(*goal.runs_to_decide) : Json()},
      {"failing_run", goal.failing_run ? Json(*goal.failing_run) : Json()},
      {"replay", goal.failing_run ? Json(checked.replay) : Json()},
      {"failing_members", checked.failing_members ? Json(checked.failing_members->names) : Json()},
      {"failing_time", checked.failing_members ? number(checked.failing_members->time) : Json()},
      {"satisfying_run", goal.satisfying_run ? Json(*goal.satisfying_run) : Json()},
      {"notes", goal.notes}};
}

}  // namespace

void print_json(std::ostream& out, const subjects::CheckReport& report) {
  Json results = Json::array();
  for (const subjects::CheckedPoint& point : report.points) {
    for (const subjects::CheckedGoal& goal : point.goals) {
      results.push_back(result_of(goal, point.settings));
    }
  }
  const Json whole = {{"format", format_version},
                      {"model", report.model},
                      {"seed", report.seed},
                      {"results", results},
                      {"refused", render_each(report.refusals)},
                      {"skipped", report.skipped},
                      {"failure", failure_of(report.failure)},
                      {"interrupted", report.interrupted},
                      {"timing", timing_of(report.timing)}};
  out << dump(whole, 2) << '\n';
}

}  // namespace sosie::report
