#include <algorithm>
#include <cmath>

#include "report/json_values.hpp"
#include "report/localize_report.hpp"

namespace sosie::report {
namespace {

using localization::Accusation;
using localization::Confirmation;
using subjects::LocalizeReport;

Json json_of_entry(const RankingEntry& entry, const LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  const std::optional<MeasuredHarm>& harm = entry.harm;
  return {{"entity", graph.entities[entry.entity].name},
          {"score", number(entry.score)},
          {"kind", graph.is_link(entry.entity) ? "link" : "constituent"},
          {"tried", entry.is_tried},
          {"teams", entry.teams},
          {"runs", entry.runs ? Json(std::llround(*entry.runs)) : Json()},
          {"probability", entry.probability ? Json(*entry.probability) : Json()},
          {"harm", harm ? number(harm->value) : Json()},
          {"low", harm ? number(harm->interval.low) : Json()},
          {"high", harm ? number(harm->interval.high) : Json()},
          {"stands_out", entry.standing == Standing::accused},
          {"together_with", names_of(graph, entry.together_with)},
          {"paired_with", names_of(graph, entry.paired_with)}};
}

/// Adds the harm and its interval, and what is known of the experiment that measured them.
Json with_harm(Json object, const std::optional<Confirmation>& measured, bool is_experiment) {
  const bool has_harm = measured && (!is_experiment || measured->runs > 0);
  const bool has_sides = has_harm && is_experiment;
  object["harm"] = has_harm ? number(measured->harm) : Json();
  object["low"] = has_harm ? number(measured->interval.low) : Json();
  object["high"] = has_harm ? number(measured->interval.high) : Json();
  object["approximate"] = has_harm && measured->is_approximate;
  object["as_it_is"] = has_sides ? number(measured->as_it_is) : Json();
  object["mended"] = has_sides ? number(measured->mended) : Json();
  object["runs"] = measured ? measured->runs : 0;
  return object;
}

Json json_of_accusation(const Accusation& accusation, const Graph& graph) {
  const bool is_experiment = accusation.confirmation.has_value();
  Json object = with_harm(
      {{"entities", names_of(graph, accusation.entities)}},
      accusation.confirmation.value_or(Confirmation{
          .harm = accusation.harm, .interval = accusation.interval, .is_approximate = true}),
      is_experiment);
  constexpr std::array<std::string_view, 3> places = {"whole", "parts", "teams"};
  object["measured_in"] = places.at(static_cast<std::size_t>(accusation.measured_in));
  object["remedy"] = accusation.remedy;
  object["alone"] = Json::array();
  for (std::size_t member = 0; member < accusation.alone.size(); ++member) {
    object["alone"].push_back(
        with_harm({{"entity", graph.entities[accusation.entities[member]].name}},
                  accusation.alone[member], is_experiment));
  }
  object["alternatives"] = Json::array();
  for (const std::vector<EntityId>& other : accusation.alternatives) {
    object["alternatives"].push_back(names_of(graph, other));
  }
  return object;
}

Json json_of_accusations(const std::vector<Accusation>& accusations, const Graph& graph,
                         bool only_pairs) {
  Json list = Json::array();
  for (const Accusation& accusation : accusations) {
    if (only_pairs ? accusation.is_pair() : !accusation.entities.empty()) {
      list.push_back(json_of_accusation(accusation, graph));
    }
  }
  return list;
}

void add_goal_value(Json& object, const std::string& name,
                    const std::optional<localization::GoalValue>& value) {
  object[name] = value ? number(value->estimate) : Json();
  object[name + "_low"] = value ? number(value->interval.low) : Json();
  object[name + "_high"] = value ? number(value->interval.high) : Json();
  object[name + "_runs"] = value ? value->runs : 0;
  object[name + "_approximate"] = value && value->is_approximate;
}

void add_findings(Json& object, const localization::Findings& findings, const Graph& graph) {
  object["pairs"] = json_of_accusations(findings.accusations, graph, true);
  object["accusations"] = json_of_accusations(findings.accusations, graph, false);
  object["unconfirmed"] = json_of_accusations(findings.unconfirmed, graph, false);
  object["differences"] = Json::array();
  for (const localization::Difference& difference : findings.differences) {
    const std::optional<EntityId>& entity = difference.entity;
    object["differences"].push_back(
        with_harm({{"name", difference.name},
                   {"entity", entity ? Json(graph.entities[*entity].name) : Json()},
                   {"value", typed(difference.value)},
                   {"in_baseline", typed(difference.in_baseline)}},
                  difference.confirmation, true));
  }
  object["not_judged"] = Json::array();
  for (const localization::Unjudged& group : findings.unjudged) {
    object["not_judged"].push_back(
        {{"entities", names_of(graph, group.entities)}, {"reason", group.reason}});
  }
  object["untested_pairs"] = findings.untested_pairs;
  object["varied"] = findings.varied;
  object["kept"] = findings.kept;
}

}  // namespace

void print_json(std::ostream& out, const LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  const std::vector<RankingEntry> entries = entries_of(report);
  Json ranking = Json::array();
  Json accused = Json::array();
  for (const RankingEntry& entry : entries) {
    ranking.push_back(json_of_entry(entry, report));
    if (entry.standing == Standing::accused) {
      accused.push_back(graph.entities[entry.entity].name);
    }
  }
  constexpr std::array<std::string_view, 4> harm_units = {"probability", "measure", "margin",
                                                          "time"};
  const bool has_goal = report.is_simulated();
  Json object = {{"format", format_version},
                 {has_goal ? "model" : "spectra", report.path},
                 {"property", has_goal ? Json(report.goal_title) : Json()},
                 {"method", localization::name_of(report.method)},
                 {"by_intervention", report.findings.by_intervention},
                 {"seed", report.seed},
                 {"confidence", report.confidence},
                 {"harm_unit", harm_units.at(static_cast<std::size_t>(report.harm_unit))},
                 {"runs", report.runs},
                 {"teams", report.spectra.records.size()},
                 {"settled", report.is_settled}};
  add_goal_value(object, "whole", report.findings.whole);
  add_goal_value(object, "baseline", report.findings.baseline);
  object["summary"] = summary_of(report, entries);
  object["accused"] = accused;
  add_findings(object, report.findings, graph);
  object["ranking"] = ranking;
  object["notes"] = report.notes;
  object["failure"] = failure_of(report.failure);
  object["interrupted"] = report.interrupted;
  object["timing"] = timing_of(report.timing);
  out << dump(object, 2) << '\n';
}

}  // namespace sosie::report
