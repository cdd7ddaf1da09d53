#include <fmt/core.h>

#include <algorithm>

#include "subjects/system/report.hpp"

namespace sosie::subjects {
namespace {

constexpr std::size_t most_listed = 2000;

}  // namespace

void write_page(PageWriter& page, const SystemReport& report) {
  page.begin(report.merging ? "lts merge" : "lts reduce", report.subject);
  const std::vector<std::string> lines = lines_of(report);
  page.lead(lines.front());
  std::for_each(lines.begin() + 1, lines.end(),
                [&](const std::string& line) { page.paragraph(line); });
  page.notes(render_each(report.warnings));
  page.transition_system(report.result, *report.labels);
}

void write_page(PageWriter& page, const AnswerReport& report) {
  page.begin("lts", report.summary);
  if (!report.formula.empty()) {
    page.code(report.formula);
  }
  page.paragraph(report.explanation);
  Grid steps{"The steps", {false, true, true}, {{"step", "label", ""}}};
  for (std::size_t at = 0; at < std::min(report.witness.size(), most_listed); ++at) {
    steps.rows.push_back(
        {std::to_string(at + 1), report.witness[at],
         report.cycle_start && at >= *report.cycle_start ? "again and again" : ""});
  }
  page.grid(steps);
  if (report.witness.size() > most_listed) {
    page.paragraph(
        fmt::format("These are the first {} of {}.", most_listed, report.witness.size()));
  }
  std::ranges::for_each(remarks_on(report), [&](const std::string& line) { page.paragraph(line); });
  page.notes(render_each(report.warnings));
}

void write_page(PageWriter& page, const PurposeReport& report) {
  page.begin("generate", report.subject);
  page.lead(summary_of(report));
  page.notes(render_each(report.warnings));
  for (const PurposeReport::Result& result : report.results) {
    page.heading(result.purpose);
    page.paragraph(summary_of(result));
    if (result.path) {
      page.transition_system(result.test, *report.labels);
    }
  }
}

}  // namespace sosie::subjects
