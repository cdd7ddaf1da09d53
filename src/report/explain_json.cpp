#include <cmath>

#include "formats/overrides/file.hpp"
#include "report/explain_report.hpp"
#include "report/json_values.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

/// In the order of `ExplainReport::Finding`.
constexpr std::array finding_names = {"unknown", "explained", "unexplained",
                                      "passes",  "cut_off",   "none_fails"};

std::string_view name_of_kind(ChanceKind kind) {
  return overrides::kind_names.at(static_cast<std::size_t>(kind));
}

Json time_in(const subjects::ExplainReport& report, double time) {
  return report.time_name == "time" || std::isinf(time) ? number(time) : Json(std::llround(time));
}

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json json_of_values(const std::vector<explanation::NamedValue>& values) {
  Json object = Json::object();
  for (const auto& [name, value] : values) {
    object[name] = typed(value);
  }
  return object;
}

Json json_of_violation(const subjects::ExplainReport& report) {
  if (!report.violation) {
    return {};
  }
  const explanation::Violation& violation = *report.violation;
  return {{"time", time_in(report, violation.time)},
          {"entities", report.members},
          {"elements", json_of_values(violation.elements)},
          {"values", json_of_values(violation.values)},
          {"timeout", violation.is_timeout},
          {"since", violation.since ? time_in(report, *violation.since) : Json()}};
}

Json json_of_causes(const subjects::NamedCauses& causes) {
  Json list = Json::array();
  for (const subjects::NamedCause& cause : causes) {
    Json equivalents = Json::array();
    for (const subjects::NamedCause::Equivalent& other : cause.equivalents) {
      equivalents.push_back({{"time", other.tick},
                             {"was", other.was},
                             {"instead", other.instead},
                             {"probability", other.probability}});
    }
    list.push_back({{"time", cause.tick},
                    {"entity", cause.entity},
                    {"kind", name_of_kind(cause.kind)},
                    {"line", or_null(cause.line)},
                    {"was", cause.was},
                    {"instead", cause.instead},
                    {"code", cause.code},
                    {"probability", cause.probability},
                    {"follow_up", cause.is_follow_up},
                    {"absent", cause.is_absence},
                    {"equivalents", equivalents}});
  }
  return list;
}

Json json_of_ranking(const std::vector<subjects::RankedCause>& ranking) {
  Json list = Json::array();
  for (const subjects::RankedCause& cause : ranking) {
    list.push_back({{"entity", cause.entity},
                    {"kind", name_of_kind(cause.kind)},
                    {"line", or_null(cause.line)},
                    {"code", cause.code},
                    {"absent", cause.is_absence},
                    {"runs", cause.runs + cause.other_runs},
                    {"runs_as_best", cause.runs},
                    {"example_run", cause.example_run}});
  }
  return list;
}

Json json_of_state(double risk, const Range& interval,
                   const std::vector<explanation::NamedValue>& values) {
  return {{"risk", risk},
          {"low", interval.low},
          {"high", interval.high},
          {"values", json_of_values(values)}};
}

Json json_of_critical(const subjects::ExplainReport& report) {
  if (!report.critical) {
    return {};
  }
  const explanation::CriticalTransition& critical = *report.critical;
  return {
      {"kind", critical_kind_names.at(static_cast<std::size_t>(critical.kind))},
      {"time", time_in(report, critical.time)},
      {"step", critical.step},
      {"steps", critical.steps},
      {"last", critical.is_last},
      {"movers", critical.movers},
      {"line", or_null(critical.line)},
      {"before", json_of_state(critical.risk_before, critical.interval_before, critical.before)},
      {"after", json_of_state(critical.risk_after, critical.interval_after, critical.after)},
      {"confidence", report.options.confidence},
      {"clones", critical.clones},
      {"cut_off", critical.cut_off},
      {"untried_states", critical.untried_states}};
}

}  // namespace

void print_json(std::ostream& out, const subjects::ExplainReport& report) {
  Json explanations = Json::array();
  for (const subjects::NamedCauses& causes : report.explanations) {
    explanations.push_back(json_of_causes(causes));
  }
  Json best = Json::array();
  if (!explanations.empty()) {
    best = explanations.front();
    explanations.erase(0);
  }
  Json events = Json::object();
  for (std::size_t kind = 0; kind < report.events.size(); ++kind) {
    events[std::string(overrides::kind_names.at(kind))] = report.events.at(kind);
  }
  const Story story = story_of(report, 0);
  const Json whole = {
      {"format", format_version},
      {"model", report.model},
      {"property", report.goal_title},
      {"seed", report.seed},
      {"finding", finding_names.at(static_cast<std::size_t>(report.finding))},
      {"summary", story.which_run + ". " + join(story.findings, " ")},
      {"run", or_null(report.run)},
      {"violation", json_of_violation(report)},
      {"causes", best},
      {"other_explanations", explanations},
      {"critical_transition", json_of_critical(report)},
      {"events", events},
      {"replays", report.replays},
      {"runs", report.runs},
      {"failing_runs", report.failing_runs},
      {"explained_runs", report.explained_runs},
      {"ranking", json_of_ranking(report.ranking)},
      {"replay", text_or_null(report.replay_command)},
      {"output", report.override_file ? or_null(report.options.output) : Json()},
      {"replay_mended", report.override_file ? Json(report.mended_command) : Json()},
      {"notes", report.notes},
      {"failure", failure_of(report.failure)},
      {"interrupted", report.interrupted},
      {"timing", timing_of(report.timing)}};
  out << dump(whole, 2) << '\n';
}

}  // namespace sosie::report
