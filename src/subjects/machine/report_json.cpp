#include "subjects/json_values.hpp"
#include "subjects/machine/report.hpp"

namespace sosie::subjects {

using machines::TestVerdict;

void write_json(TextWriter& out, const VerdictReport& report) {
  Json results = Json::array();
  for (const VerdictReport::Result& result : report.results) {
    const bool has_failed = result.verdict == TestVerdict::fail;
    results.push_back({{"test", result.test},
                       {"verdict", name_of(result.verdict)},
                       {"trace", result.trace},
                       {"expected", has_failed ? Json(result.expected) : Json()},
                       {"found", has_failed ? Json(result.came) : Json()},
                       {"detail", result.detail},
                       {"messages", result.messages}});
  }
  const Json whole = {{"format", format_version},
                      {"against", report.against},
                      {"passed", report.count(TestVerdict::pass)},
                      {"failed", report.count(TestVerdict::fail)},
                      {"inconclusive", report.count(TestVerdict::inconclusive)},
                      {"results", results},
                      {"timing", timing_of(report.timing)}};
  out.json(whole);
}

void write_json(TextWriter& out, const WalkReport& report) {
  Json steps = Json::array();
  for (const WalkReport::Step& step : report.steps) {
    Json values = Json::object();
    for (std::size_t at = 0; at < step.values.size(); ++at) {
      const std::string& text = step.values[at];
      const Json literal = Json::parse(text, nullptr, /*allow_exceptions=*/false);
      values[report.variables[at]] =
          literal.is_number() || literal.is_boolean() ? literal : Json(text);
    }
    steps.push_back({{"time", step.time},
                     {"event", step.event.empty() ? Json() : Json(step.event)},
                     {"swallowed", step.is_swallowed},
                     {"outputs", step.outputs},
                     {"states", step.states},
                     {"values", values}});
  }
  const Json whole = {{"format", format_version},
                      {"subject", report.subject},
                      {"inputs", report.inputs},
                      {"steps", steps}};
  out.json(whole);
}

}  // namespace sosie::subjects
