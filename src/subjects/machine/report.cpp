#include <fmt/core.h>

#include <algorithm>

#include "subjects/machine/report.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using machines::TestVerdict;

std::string summary_of(const VerdictReport& report) {
  const std::int64_t open = report.count(TestVerdict::inconclusive);
  return fmt::format("{} passed, {} failed{}", with_commas(report.count(TestVerdict::pass)),
                     with_commas(report.count(TestVerdict::fail)),
                     open > 0 ? fmt::format(", {} inconclusive", with_commas(open)) : "");
}

Grid verdict_grid(const VerdictReport& report, bool is_brief) {
  Grid grid{"", {true, true, false}, {{"test", "verdict", "steps"}}};
  for (const VerdictReport::Result& result : report.results) {
    if (!is_brief || result.verdict != TestVerdict::pass) {
      grid.rows.push_back(
          {result.test, std::string(name_of(result.verdict)), std::to_string(result.trace.size())});
    }
  }
  return grid;
}

Grid step_grid(const WalkReport& report) {
  Grid grid{"", {false, true, true, true}, {{"time", "event", "outputs", "states"}}};
  grid.rows[0].insert(grid.rows[0].end(), report.variables.begin(), report.variables.end());
  grid.is_text.resize(grid.rows[0].size(), false);
  for (const WalkReport::Step& step : report.steps) {
    Row row = {fmt::format("{:.15g}", step.time),
               step.event + (step.is_swallowed ? " (swallowed)" : ""), join(step.outputs, ", "),
               join(step.states, ", ")};
    row.insert(row.end(), step.values.begin(), step.values.end());
    grid.rows.push_back(std::move(row));
  }
  return grid;
}

}  // namespace

std::string account_of(const VerdictReport::Result& result) {
  constexpr std::size_t most_steps = 100;
  const std::size_t skipped = result.trace.size() - std::min(result.trace.size(), most_steps);
  std::string text;
  const char* heading = "trace:";
  if (skipped > 0) {
    text += fmt::format("  {:10}({})\n", heading,
                        counted(static_cast<std::int64_t>(skipped), "earlier step"));
    heading = "";
  }
  for (std::size_t at = skipped; at < result.trace.size(); ++at, heading = "") {
    text += fmt::format("  {:10}{}\n", heading, printable(result.trace[at]));
  }
  if (result.verdict == TestVerdict::fail) {
    text += fmt::format("  expected: {}\n  got:      {}\n", printable(result.expected),
                        printable(result.came));
  } else {
    text += "  " + printable(result.came) + "\n";
  }
  if (const std::string_view messages = trim(result.messages); !messages.empty()) {
    text += "  its standard error ended with:\n";
    for (const std::string& line : split(messages, '\n')) {
      text += "    " + printable(line) + "\n";
    }
  }
  return text;
}

void write_text(TextWriter& out, const VerdictReport& report, bool is_brief) {
  out.line(printable(report.against) + ": " + summary_of(report));
  out.grid(verdict_grid(report, is_brief));
  for (const VerdictReport::Result& result : report.results) {
    if (!is_brief && result.verdict != TestVerdict::pass) {
      out.line(fmt::format("\n{}: {}", printable(result.test), name_of(result.verdict)));
      const std::string account = account_of(result);
      out.line(account.substr(0, account.size() - 1));  // it ends with a line break
    }
  }
}

void write_csv(TextWriter& out, const VerdictReport& report) {
  out.csv_row({"test", "verdict", "trace", "expected", "found"});
  for (const VerdictReport::Result& result : report.results) {
    out.csv_row({result.test, std::string(name_of(result.verdict)), join(result.trace, "; "),
                 result.expected, result.came});
  }
}

void write_page(PageWriter& page, const VerdictReport& report) {
  page.begin("test", report.against);
  page.lead(summary_of(report));
  page.notes(render_each(report.warnings));
  page.grid(verdict_grid(report, false));
  for (const VerdictReport::Result& result : report.results) {
    if (result.verdict != TestVerdict::pass) {
      page.heading(fmt::format("{}: {}", result.test, name_of(result.verdict)));
      page.code(account_of(result));
    }
  }
}

void write_text(TextWriter& out, const WalkReport& report, bool is_brief) {
  if (!is_brief) {
    out.line(printable(fmt::format("{}: its inputs are {}", report.subject,
                                   report.inputs.empty() ? "none" : join(report.inputs, ", "))) +
             "\n");
  }
  const Grid steps = step_grid(report);
  out.rows(steps.rows, steps.is_text);
}

void write_csv(TextWriter& out, const WalkReport& report) {
  for (const Row& row : step_grid(report).rows) {
    out.csv_row(row);
  }
}

void write_page(PageWriter& page, const WalkReport& report) {
  page.begin("simulate", report.subject);
  page.notes(render_each(report.warnings));
  page.grid(step_grid(report));
}

TestCases test_cases_of(const VerdictReport& report) {
  TestCases all{.subject = report.against, .seconds = report.timing.seconds};
  for (const VerdictReport::Result& result : report.results) {
    TestCases::Case& made = all.cases.emplace_back(TestCases::Case{report.against, result.test});
    if (result.verdict != TestVerdict::pass) {
      made.end = result.verdict == TestVerdict::fail ? "failure" : "skipped";
      made.message = result.detail;
      made.detail = account_of(result);
    }
  }
  return all;
}

}  // namespace sosie::subjects
