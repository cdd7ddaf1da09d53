#include <fmt/core.h>

#include "report/html/page.hpp"
#include "report/html/plot.hpp"
#include "report/test_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using commands::TestReport;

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

void print_text(std::ostream& out, const TestReport& report, bool is_brief) {
  out << printable(report.against) << ": " << summary_of(report) << '\n';
  for (const std::string& note : report.notes) {
    out << "  note: " << printable(note) << '\n';
  }
  print_grid(out, result_grid(report, is_brief));
}

void print_csv(std::ostream& out, const TestReport& report) {
  print_csv_row(out, {"test", "verdict", "time", "expected", "found", "threshold", "detail"});
  for (const TestReport::Result& result : report.results) {
    Row row = {result.test, verdict_of(result)};
    const energy::Deviation deviation = result.deviation.value_or(energy::Deviation{});
    for (const double figure :
         {result.time, deviation.expected, deviation.found, deviation.limit}) {
      row.push_back(result.deviation ? fmt::format("{:.12g}", figure) : "");
    }
    row.push_back(result.detail);
    print_csv_row(out, row);
  }
}

void print_page(std::ostream& out, const TestReport& report) {
  html::Page page(out, "test", report.against);
  page.lead(summary_of(report));
  page.notes(report.notes);
  page.notes(render_each(report.warnings));
  page.grid(result_grid(report, false));
  page.begin_row();
  for (const TestReport::Result& result : report.results) {
    page.figure(html::drawing_of(result.plot, "expected", "found"),
                fmt::format("{}: {}; {}", result.test, verdict_of(result), result.detail));
  }
  page.end_row();
  page.finish();
}

}  // namespace sosie::report
