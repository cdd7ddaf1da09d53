#include <fmt/core.h>

#include <algorithm>

#include "formats/overrides/file.hpp"
#include "report/explain_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

void print_indented(std::ostream& out, const std::vector<Row>& rows) {
  if (rows.empty()) {
    return;
  }
  // The empty first column indents the rows, and other empty columns would only widen them.
  const bool has_second = std::ranges::any_of(rows, [](const Row& row) { return !row[1].empty(); });
  Table table(out, std::vector<bool>(rows.front().size() + 1, true));
  for (Row row : rows) {
    if (!has_second) {
      row.erase(row.begin() + 1);
    }
    row.insert(row.begin(), "");
    table.add(std::move(row));
  }
  table.flush();
}

std::string line_cell(std::optional<int> line) {
  return line ? std::to_string(*line) : "";
}

std::string kind_cell(ChanceKind kind) {
  return std::string(overrides::kind_names.at(static_cast<std::size_t>(kind)));
}

std::string values_cell(const std::vector<explanation::NamedValue>& values) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const auto& [name, value] : values) {
    texts.push_back(fmt::format("{}={}", name, value));
  }
  return join(texts, " ");
}

Row critical_row(std::int64_t run, const explanation::CriticalTransition& critical) {
  return {
      std::to_string(run),          fmt::format("{}", critical.time),
      join(critical.movers, " "),   critical_kind_names.at(static_cast<std::size_t>(critical.kind)),
      line_cell(critical.line),     values_cell(critical.after),
      values_cell(critical.before), ""};
}

}  // namespace

void print_text(std::ostream& out, const subjects::ExplainReport& report, std::size_t top) {
  const bool is_brief = top == 0;
  const Story story = story_of(report, is_brief ? SIZE_MAX : top);
  out << printable(story.which_run) << '\n';
  if (!is_brief) {
    print_grid(out, ranking_of_causes(report), top);
  }
  if (report.options.runs && report.failing_runs > 0) {
    out << fmt::format(report.explanations.empty()
                           ? fmt::runtime("\nRun {} is the first of them.\n")
                           : fmt::runtime("\nRun {} has the shortest story.\n"),
                       *report.run);
  }
  if (!story.events.empty()) {
    out << '\n';
    print_indented(out, story.events);
    out << (story.findings.empty() ? "" : "\n");
  }
  for (const std::string& finding : story.findings) {
    out << finding << '\n';
  }
  if (is_brief) {
    return;
  }
  for (const auto& [sentence, events] : story.other_explanations) {
    out << '\n' << sentence << '\n';
    print_indented(out, events);
  }
  for (const std::string& note : report.notes) {
    out << "note: " << printable(note) << '\n';
  }
  if (!story.commands.empty()) {
    out << "\nTo replay\n";
    print_indented(out, story.commands);
  }
}

void print_csv(std::ostream& out, const subjects::ExplainReport& report) {
  if (report.options.runs) {
    print_csv_row(
        out, {"entity", "kind", "line", "code", "runs", "runs_as_best", "example_run", "absent"});
    for (const subjects::RankedCause& cause : report.ranking) {
      print_csv_row(out, {cause.entity, kind_cell(cause.kind), line_cell(cause.line), cause.code,
                          std::to_string(cause.runs + cause.other_runs), std::to_string(cause.runs),
                          std::to_string(cause.example_run), cause.is_absence ? "true" : "false"});
    }
    return;
  }
  print_csv_row(out, {"run", "time", "entity", "kind", "line", "was", "instead", "probability"});
  if (report.critical) {
    print_csv_row(out, critical_row(report.run.value(), *report.critical));
  }
  if (report.explanations.empty()) {
    return;
  }
  for (const subjects::NamedCause& cause : report.explanations.front()) {
    print_csv_row(out, {std::to_string(*report.run), std::to_string(cause.tick), cause.entity,
                        kind_cell(cause.kind), line_cell(cause.line), cause.was, cause.instead,
                        fmt::format("{}", cause.probability)});
  }
}

}  // namespace sosie::report
