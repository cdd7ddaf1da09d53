#include <fmt/core.h>

#include <algorithm>

#include "subjects/system/report.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

std::string text_of(const Size& size) {
  return counted(static_cast<std::int64_t>(size.states), "state") + ", " +
         counted(static_cast<std::int64_t>(size.transitions), "transition");
}

std::string tests_text(const std::vector<std::string>& tests) {
  return tests.empty() ? "no test begins with this trace"
                       : "the tests that begin with this trace: " + join(tests, ", ");
}

void write_indented(TextWriter& out, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) {
    out.line("  " + printable(line));
  }
}

/// Of a very long trace, it writes only both ends.
void write_trace(TextWriter& out, const std::vector<std::string>& labels,
                 std::optional<std::size_t> cycle_start = {}) {
  constexpr std::size_t shown_at_each_end = 100;
  for (std::size_t at = 0; at < labels.size(); ++at) {
    if (at == cycle_start) {
      out.line("  again and again:");
    }
    if (at < shown_at_each_end || at + shown_at_each_end >= labels.size()) {
      out.line("    " + printable(labels[at]));
    } else if (at == shown_at_each_end) {
      out.line(fmt::format(
          "    ... and {}, which --json has",
          counted(static_cast<std::int64_t>(labels.size() - 2 * shown_at_each_end), "step")));
    }
  }
}

}  // namespace

std::vector<std::string> lines_of(const SystemReport& report) {
  const Size after = Size::of(report.result);
  std::vector<std::string> lines = {
      fmt::format("{}: {}", report.output.value_or("the result"), text_of(after))};
  if (!report.merging) {
    lines.push_back(
        fmt::format("{} from {}: {}", report.deed, report.subject, text_of(report.before)));
    return lines;
  }
  const auto& [tests, shared, redundant, with_trace, with_steps] = *report.merging;
  lines.push_back(fmt::format("merged from {}, without any branches that fail: {}",
                              counted(std::ssize(tests), "test"), text_of(report.before)));
  lines.push_back("with their common beginnings shared: " + text_of(shared));
  if (after.transitions <= report.before.transitions && after.transitions > 0) {
    lines.push_back(fmt::format("redundancy: {:.0f}% of the tests' transitions have merged away",
                                100 - 100.0 * static_cast<double>(after.transitions) /
                                          static_cast<double>(report.before.transitions)));
  }
  lines.push_back(redundant.empty()
                      ? "each test has a trace of its own"
                      : fmt::format("{} without a trace of their own: {}",
                                    counted(std::ssize(redundant), "test"), first_few(redundant)));
  if (with_trace) {
    lines.push_back(tests_text(*with_trace) +
                    (with_steps == with_trace ? ""
                                              : "; with these steps anywhere: " +
                                                    join(with_steps.value_or(*with_trace), ", ")));
  }
  return lines;
}

void write_text(TextWriter& out, const SystemReport& report, bool is_brief) {
  const std::vector<std::string> lines = lines_of(report);
  out.line(printable(lines.front()));
  if (!is_brief) {
    write_indented(out, {lines.begin() + 1, lines.end()});
  } else if (report.merging && report.merging->with_trace) {
    write_indented(out, {lines.back()});
  }
}

std::vector<std::string> remarks_on(const AnswerReport& report) {
  std::vector<std::string> remarks;
  if (report.tests) {
    remarks.push_back(tests_text(*report.tests));
  }
  std::ranges::transform(report.notes, std::back_inserter(remarks),
                         [](const std::string& note) { return "note: " + note; });
  return remarks;
}

void write_text(TextWriter& out, const AnswerReport& report, bool is_brief) {
  out.line(printable(report.summary));
  if (is_brief) {
    return;
  }
  if (!report.explanation.empty()) {
    write_indented(out, {report.explanation + (report.witness.empty() ? "" : ":")});
  }
  write_trace(out, report.witness, report.cycle_start);
  write_indented(out, remarks_on(report));
}

std::string summary_of(const PurposeReport& report) {
  const std::int64_t unreachable = std::ssize(report.results) - report.tests();
  return "wrote " + counted(report.tests(), "test") +
         (unreachable > 0 ? fmt::format("; {} unreachable", counted(unreachable, "purpose")) : "");
}

std::string summary_of(const PurposeReport::Result& result) {
  if (!result.path) {
    return fmt::format(
        "{} is unreachable: it accepts in none of the {} of its product with the system",
        result.purpose, counted(static_cast<std::int64_t>(result.explored), "state"));
  }
  return fmt::format("{}: {}; it can pass after {}", *result.path, text_of(Size::of(result.test)),
                     counted(std::ssize(result.trace), "step"));
}

void write_text(TextWriter& out, const PurposeReport& report, bool is_brief) {
  out.line(summary_of(report));
  for (const PurposeReport::Result& result : report.results) {
    if (!is_brief || !result.path) {
      write_indented(out, {summary_of(result)});
      write_trace(out, result.trace);
    }
  }
}

}  // namespace sosie::subjects
