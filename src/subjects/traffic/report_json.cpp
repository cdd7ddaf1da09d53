#include "subjects/json_values.hpp"
#include "subjects/traffic/report.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

template <typename Figure, typename Convert>
Json figures_of(const TrafficReport::Figures<Figure>& figures, const Convert& convert) {
  Json named = Json::object();
  for (std::size_t at = 0; at < figures.size(); ++at) {
    named[replace_all(name_of(traffic::quantities.at(at)), ' ', "_")] =
        figures.at(at) ? convert(*figures.at(at)) : Json();
  }
  return named;
}

/// The figures of all vehicles, with those of each type under `types`.
template <typename Figure, typename Convert>
Json by_type(const std::vector<TrafficReport::Figures<Figure>>& figures,
             const TrafficReport::ScenarioResults& test, const Convert& convert) {
  Json all = figures_of(figures[0], convert);
  all["types"] = Json::object();
  for (std::size_t kind = 1; kind < figures.size(); ++kind) {
    all["types"][test.vehicles[kind]] = figures_of(figures[kind], convert);
  }
  return all;
}

Json test_of(const TrafficReport::ScenarioResults& test, const TrafficReport& report) {
  Json versions = Json::array();
  for (const TrafficReport::Version& version : test.versions) {
    Json made = {{"policies", &version == &test.versions.back() ? Json() : Json(version.name)}};
    made.update(by_type(version.figures, test, number));
    made["fired"] = Json::object();
    for (const auto& [id, firings] : version.firings) {
      made["fired"][id] = firings;
    }
    for (const TrafficReport::Figures<double>& run : version.runs) {
      made["runs"].push_back(figures_of(run, number));
    }
    versions.push_back(std::move(made));
  }
  Json differences;
  if (!test.differences.empty()) {
    differences = {{"of", test.versions[report.compared.second].name},
                   {"less", test.versions[report.compared.first].name}};
    differences.update(
        by_type(test.differences, test, [](const TrafficReport::Difference& difference) {
          return Json{{"mean", difference.mean},
                      {"low", difference.interval.low},
                      {"high", difference.interval.high}};
        }));
  }
  return {{"test", test.name},
          {"results", versions},
          {"differences", differences},
          {"notes", test.notes}};
}

}  // namespace

void write_json(TextWriter& out, const TrafficReport& report) {
  Json tests = Json::array();
  for (const TrafficReport::ScenarioResults& test : report.tests) {
    tests.push_back(test_of(test, report));
  }
  const Json whole = {{"format", format_version},
                      {"seed", report.seed},
                      {"first_run", report.first_run},
                      {"runs", report.runs},
                      {"confidence", report.confidence},
                      {"tests", tests},
                      {"watch", report.signals ? Json(report.watching_command) : Json()},
                      {"interrupted", report.effort.interrupted},
                      {"timing", timing_of(report.effort)}};
  out.json(whole);
}

}  // namespace sosie::subjects
