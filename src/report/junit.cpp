#include <fmt/core.h>

#include <algorithm>

#include "formats/xml/document.hpp"
#include "report/displayable.hpp"
#include "report/machine_report.hpp"
#include "report/mutate_report.hpp"
#include "report/test_report.hpp"

namespace sosie::report {
namespace {

struct Case {
  std::string group;
  std::string name;
  std::optional<int> line = {};
  /// `failure`, `error` or `skipped`; empty if it has passed.
  std::string_view end = {};
  std::string message = {};
  std::string detail = {};
};

std::string as_xml(std::string_view text) {
  return xml::escaped(displayable(text));
}

void print_cases(std::ostream& out, std::string_view command, const std::string& subject,
                 const std::vector<Case>& cases, double seconds) {
  const auto count = [&](std::string_view end) {
    return std::ranges::count(cases, end, &Case::end);
  };
  const std::string counts = fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                                         cases.size(), count("failure"), count("error"), seconds);
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << fmt::format("<testsuites name=\"sosie {}\" {}>\n", command, counts)
      << fmt::format("  <testsuite name=\"{}\" {} skipped=\"{}\">\n", as_xml(subject), counts,
                     count("skipped"));
  for (const auto& [group, name, line, end, message, detail] : cases) {
    out << fmt::format(R"(    <testcase classname="{}" name="{}"{}>)", as_xml(group), as_xml(name),
                       line ? fmt::format(R"( file="{}" line="{}")", as_xml(subject), *line) : "");
    if (!end.empty()) {
      out << fmt::format(R"(<{} message="{}")", end, as_xml(message))
          << (detail.empty() ? "/>" : fmt::format(">{}</{}>", as_xml(detail), end));
    }
    out << "</testcase>\n";
  }
  out << "  </testsuite>\n</testsuites>\n";
}

}  // namespace

/// Each mutant is a test case, which fails if the mutant survives.
void print_junit(std::ostream& out, const commands::MutateReport& report) {
  using mutation::Status;
  std::vector<Case> cases;
  for (const commands::MutateReport::Mutant& mutant : report.mutants) {
    const mutation::MutantVerdict& verdict = mutant.verdict;
    Case made{.group = mutant.scope.empty() ? report.subject.name : mutant.scope,
              .name = mutant.id + ": " + change_of(mutant),
              .line = mutant.begin.line,
              .message = fmt::format("{}: {}", name_of(verdict.status), verdict.reason)};
    if (verdict.status == Status::survived) {
      made.end = "failure";
      made.detail = mutant.diff;
    } else if (verdict.status == Status::unknown && !report.only_lists) {
      made.end = "error";
    } else if (verdict.status != Status::killed) {
      made.end = "skipped";
    }
    cases.push_back(std::move(made));
  }
  print_cases(out, "mutate", report.subject.name, cases, report.effort.timing.seconds);
}

void print_junit(std::ostream& out, const commands::TestReport& report) {
  std::vector<Case> cases;
  std::ranges::transform(report.results, std::back_inserter(cases), [&](const auto& result) {
    return Case{report.against, result.test, {}, result.has_passed ? "" : "failure", result.detail};
  });
  print_cases(out, "test", report.against, cases, report.timing.seconds);
}

void print_junit(std::ostream& out, const commands::VerdictReport& report) {
  std::vector<Case> cases;
  for (const commands::VerdictReport::Result& result : report.results) {
    cases.push_back({report.against, result.test});
    if (result.verdict != machines::TestVerdict::pass) {
      cases.back().end = result.verdict == machines::TestVerdict::fail ? "failure" : "skipped";
      cases.back().message = result.detail;
      cases.back().detail = account_of(result);
    }
  }
  print_cases(out, "test", report.against, cases, report.timing.seconds);
}

}  // namespace sosie::report
