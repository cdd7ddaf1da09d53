#include <fmt/core.h>

#include "subjects/energy/report.hpp"
#include "subjects/json_values.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::string verdict_of(const TestReport::Result& result) {
  return result.has_passed ? "pass" : "fail";
}

std::string summary_of(const TestReport& report) {
  return fmt::format("{} passed, {} failed",
                     with_commas(std::ssize(report.results) - report.failures()),
                     with_commas(report.failures()));
}

Grid result_grid(const TestReport& report, bool is_brief) {
  Grid grid{"", {true, true, true}, {{"test", "verdict", "at worst"}}};
  for (const TestReport::Result& result : report.results) {
    if (!is_brief || !result.has_passed) {
      grid.rows.push_back({result.test, verdict_of(result), result.detail});
    }
  }
  return grid;
}

}  // namespace

void write_text(TextWriter& out, const TestReport& report, bool is_brief) {
  out.line(printable(report.against) + ": " + summary_of(report));
  for (const std::string& note : report.notes) {
    out.line("  note: " + printable(note));
  }
  out.grid(result_grid(report, is_brief));
}

void write_csv(TextWriter& out, const TestReport& report) {
  out.csv_row({"test", "verdict", "time", "expected", "found", "threshold", "detail"});
  for (const TestReport::Result& result : report.results) {
    Row row = {result.test, verdict_of(result)};
    const energy::Deviation deviation = result.deviation.value_or(energy::Deviation{});
    for (const double figure :
         {result.time, deviation.expected, deviation.found, deviation.limit}) {
      row.push_back(result.deviation ? fmt::format("{:.12g}", figure) : "");
    }
    row.push_back(result.detail);
    out.csv_row(row);
  }
}

void write_page(PageWriter& page, const TestReport& report) {
  page.begin("test", report.against);
  page.lead(summary_of(report));
  page.notes(report.notes);
  page.notes(render_each(report.warnings));
  page.grid(result_grid(report, false));
  page.begin_row();
  for (const TestReport::Result& result : report.results) {
    page.plot(result.plot, "expected", "found",
              fmt::format("{}: {}; {}", result.test, verdict_of(result), result.detail));
  }
  page.end_row();
}

void write_json(TextWriter& out, const TestReport& report) {
  Json results = Json::array();
  for (const TestReport::Result& result : report.results) {
    const std::optional<energy::Deviation>& deviation = result.deviation;
    results.push_back({{"test", result.test},
                       {"verdict", result.has_passed ? "pass" : "fail"},
                       {"time", deviation ? Json(result.time) : Json()},
                       {"expected", deviation ? Json(deviation->expected) : Json()},
                       {"found", deviation ? Json(deviation->found) : Json()},
                       {"threshold", deviation ? Json(deviation->limit) : Json()},
                       {"detail", result.detail}});
  }
  const Json whole = {{"format", format_version},
                      {"against", report.against},
                      {"passed", std::ssize(report.results) - report.failures()},
                      {"failed", report.failures()},
                      {"results", results},
                      {"notes", report.notes},
                      {"timing", timing_of(report.timing)}};
  out.json(whole);
}

TestCases test_cases_of(const TestReport& report) {
  TestCases all{.subject = report.against, .seconds = report.timing.seconds};
  for (const TestReport::Result& result : report.results) {
    all.cases.push_back(
        {report.against, result.test, {}, result.has_passed ? "" : "failure", result.detail});
  }
  return all;
}

}  // namespace sosie::subjects
