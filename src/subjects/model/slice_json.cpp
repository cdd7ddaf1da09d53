#include "subjects/json_values.hpp"
#include "subjects/model/slice_report.hpp"

namespace sosie::subjects {
namespace {

Json lines_of(const std::vector<SliceReport::Line>& lines, const char* remark_key) {
  Json all = Json::array();
  for (const auto& [number, text, remark] : lines) {
    all.push_back({{"line", number}, {"text", text}});
    if (remark_key != nullptr) {
      all.back()[remark_key] = remark;
    }
  }
  return all;
}

Json json_of_sample(const std::optional<SliceReport::Sample>& sample) {
  if (!sample) {
    return {};
  }
  return {{"runs", sample->runs},       {"unreached", lines_of(sample->unreached, nullptr)},
          {"unused", sample->unused},   {"put_back", sample->put_back},
          {"escapes", sample->escapes}, {"bound", sample->doubt},
          {"confidence", 0.95}};
}

Json json_of_why(const std::optional<SliceReport::Explanation>& why) {
  if (!why) {
    return {};
  }
  return {{"line", why->line},
          {"kept", why->is_kept},
          {"chain", lines_of(why->chain, "bearing")},
          {"reason", why->is_kept ? Json() : Json(why->reason_to_go)}};
}

}  // namespace

void write_json(TextWriter& out, const SliceReport& report) {
  Json dropped = Json::array();
  for (const auto& [kind, name, line] : report.dropped) {
    dropped.push_back({{"kind", name_of(kind)}, {"name", name}, {"line", line}});
  }
  const bool is_made = !report.failure && !report.interrupted;
  const Json whole = {{"format", format_version},
                      {"model", report.model},
                      {"output", report.output && is_made ? Json(*report.output) : Json()},
                      {"method", report.sample || !is_made ? "dynamic" : "static"},
                      {"seed", report.seed},
                      {"statements_before", is_made ? Json(report.statements_before) : Json()},
                      {"statements_after", is_made ? Json(report.statements_after) : Json()},
                      {"kept_lines", report.kept_lines},
                      {"dropped_lines", report.dropped_lines},
                      {"dropped", dropped},
                      {"idle", report.idle},
                      {"lost", report.lost},
                      {"fixed", report.fixed},
                      {"sample", json_of_sample(report.sample)},
                      {"why", json_of_why(report.why)},
                      {"notes", report.notes},
                      {"failure", failure_of(report.failure)},
                      {"interrupted", report.interrupted},
                      {"timing", timing_of(report.timing)}};
  out.json(whole);
}

}  // namespace sosie::subjects
