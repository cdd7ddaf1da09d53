// Each mutant is a test case, which fails if the mutant survives.

#include <fmt/core.h>

#include "formats/xml/document.hpp"
#include "report/mutate_report.hpp"

namespace sosie::report {

void print_junit(std::ostream& out, const commands::MutateReport& report) {
  using mutation::Status;
  const std::string subject = xml::escaped(report.subject.name);
  const std::int64_t failures = report.count(Status::survived);
  const std::int64_t errors = report.only_lists ? 0 : report.count(Status::unknown);
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", report.mutants.size(),
                  failures, errors, report.effort.timing.seconds);
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << fmt::format("<testsuites name=\"sosie mutate\" {}>\n", counts)
      << fmt::format("  <testsuite name=\"{}\" {} skipped=\"{}\">\n", subject, counts,
                     std::ssize(report.mutants) - failures - errors - report.count(Status::killed));
  for (const commands::MutateReport::Mutant& mutant : report.mutants) {
    const mutation::Verdict& verdict = mutant.verdict;
    out << fmt::format(R"(    <testcase classname="{}" name="{}" file="{}" line="{}">)",
                       mutant.scope.empty() ? subject : xml::escaped(mutant.scope),
                       xml::escaped(mutant.id + ": " + change_of(mutant)), subject,
                       mutant.begin.line);
    const std::string message =
        xml::escaped(fmt::format("{}: {}", name_of(verdict.status), verdict.reason));
    if (verdict.status == Status::survived) {
      out << fmt::format(R"(<failure message="{}">{}</failure>)", message,
                         xml::escaped(mutant.diff));
    } else if (verdict.status == Status::unknown && !report.only_lists) {
      out << fmt::format(R"(<error message="{}"/>)", message);
    } else if (verdict.status != Status::killed) {
      out << fmt::format(R"(<skipped message="{}"/>)", message);
    }
    out << "</testcase>\n";
  }
  out << "  </testsuite>\n</testsuites>\n";
}

}  // namespace sosie::report
