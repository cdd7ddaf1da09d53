#include <fmt/core.h>

#include <algorithm>

#include "formats/xml/document.hpp"
#include "report/displayable.hpp"
#include "report/mutate_report.hpp"
#include "report/subject_report.hpp"

namespace sosie::report {
namespace {

using Case = subjects::TestCases::Case;

std::string as_xml(std::string_view text) {
  return xml::escaped(displayable(text));
}

}  // namespace

void print_junit(std::ostream& out, std::string_view command, const subjects::TestCases& all) {
  const std::string& subject = all.subject;
  const std::vector<Case>& cases = all.cases;
  const auto count = [&](std::string_view end) {
    return std::ranges::count(cases, end, &Case::end);
  };
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases.size(),
                  count("failure"), count("error"), all.seconds);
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

/// Each mutant is a test case, which fails if the mutant survives.
void print_junit(std::ostream& out, const subjects::MutateReport& report) {
  using mutation::Status;
  std::vector<Case> cases;
  for (const subjects::MutateReport::Mutant& mutant : report.mutants) {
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
  print_junit(out, "mutate", {report.subject.name, std::move(cases), report.effort.timing.seconds});
}

}  // namespace sosie::report
