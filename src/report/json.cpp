// The JSON of `check` and `localize`.

#include "report/check_report.hpp"
#include "report/json_values.hpp"
#include "report/localize_report.hpp"
#include "report/trace_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

Json ranked_of(const localization::Ranked& ranked, const subjects::LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  const std::optional<localization::Diagnosis>& diagnosis = ranked.diagnosis;
  return {{"entity", graph.entities[ranked.entity].name},
          {"score", number(ranked.score)},
          {"kind", graph.is_link(ranked.entity) ? "link" : "constituent"},
          {"tried", ranked.teams > 0},
          {"teams", ranked.teams},
          {"runs", report.knows_runs() ? Json(std::llround(ranked.runs)) : Json()},
          {"probability", diagnosis ? Json(diagnosis->probability) : Json()},
          {"harm", diagnosis ? Json(diagnosis->harm) : Json()},
          {"low", diagnosis ? Json(diagnosis->harm_interval.low) : Json()},
          {"high", diagnosis ? Json(diagnosis->harm_interval.high) : Json()},
          {"stands_out", diagnosis && diagnosis->stands_out},
          {"together_with",
           diagnosis ? Json(names_of(graph, diagnosis->together_with)) : Json::array()}};
}

Json result_of(const subjects::CheckedGoal& checked, const Settings& settings) {
  const estimation::GoalResult& goal = checked.result;
  Json values = Json::object();
  for (const Setting& setting : settings) {
    values[setting.name] = typed(setting.value);
  }
  const std::optional<Range>& region = goal.indifference;
  const std::optional<Range>& student = goal.approximate_interval;
  return {{"property", title_of(goal)},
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

void print_json(std::ostream& out, const subjects::LocalizeReport& report) {
  Json ranking = Json::array();
  Json accused = Json::array();
  for (const localization::Ranked& ranked : report.ranking) {
    ranking.push_back(ranked_of(ranked, report));
    if (ranked.diagnosis && ranked.diagnosis->stands_out) {
      accused.push_back(report.spectra.graph.entities[ranked.entity].name);
    }
  }
  constexpr std::array<std::string_view, 4> harm_units = {"probability", "measure", "margin",
                                                          "time"};
  const bool has_goal = report.is_simulated();
  const Json whole = {{"format", format_version},
                      {has_goal ? "model" : "spectra", report.path},
                      {"property", has_goal ? Json(report.goal_title) : Json()},
                      {"method", name_of(report.method)},
                      {"seed", report.seed},
                      {"confidence", report.confidence},
                      {"harm_unit", harm_units.at(static_cast<std::size_t>(report.harm_unit))},
                      {"runs", report.runs},
                      {"teams", report.spectra.records.size()},
                      {"settled", report.is_settled},
                      {"summary", summary_of(report)},
                      {"accused", accused},
                      {"ranking", ranking},
                      {"notes", report.notes},
                      {"failure", failure_of(report.failure)},
                      {"interrupted", report.interrupted},
                      {"timing", timing_of(report.timing)}};
  out << dump(whole, 2) << '\n';
}

}  // namespace sosie::report
