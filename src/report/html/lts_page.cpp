#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "formats/lts/dot.hpp"
#include "report/html/page.hpp"
#include "report/lts_report.hpp"
#include "support/process.hpp"

namespace sosie::report {
namespace {

/// Beyond these, neither Graphviz nor the eye gets on.
constexpr std::size_t most_drawn = 400;
constexpr std::size_t most_listed = 2000;

std::optional<std::string> drawn_by_graphviz(const lts::Graph& graph, const lts::Labels& labels) {
  constexpr double patience = 10;
  std::ostringstream text;
  formats::write_dot(text, graph, labels);
  const std::string svg =
      filtered_through({"dot", "-Tsvg", "-Gnslimit=1", "-Gmclimit=0.1"}, text.str(), patience)
          .value_or("");
  const std::size_t start = svg.find("<svg");
  return start == svg.npos ? std::nullopt : std::optional(svg.substr(start));
}

void add_system(html::Page& page, const lts::Graph& graph, const lts::Labels& labels) {
  const bool is_small = graph.transitions().size() <= most_drawn;
  if (const auto drawing = is_small ? drawn_by_graphviz(graph, labels) : std::nullopt) {
    page.drawing(*drawing);
    return;
  }
  page.paragraph(
      is_small
          ? "Graphviz would draw it, but its program `dot` is missing, has failed, or has taken "
            "too long."
          : fmt::format("With more than {} transitions, it is not drawn. At most {} are listed.",
                        most_drawn, most_listed));
  std::vector<Row> rows;
  for (lts::State state = 0; state < graph.size() && rows.size() < most_listed; ++state) {
    for (const auto& [label, target] :
         graph.from(state).first(std::min(graph.from(state).size(), most_listed - rows.size()))) {
      rows.push_back({std::to_string(state), labels[label], std::to_string(target)});
    }
  }
  page.table({"from", "label", "to"}, {false, true, false}, rows);
}

}  // namespace

void print_page(std::ostream& out, const commands::SystemReport& report) {
  html::Page page(out, report.merging ? "lts merge" : "lts reduce", report.subject);
  const std::vector<std::string> lines = lines_of(report);
  page.lead(lines.front());
  std::for_each(lines.begin() + 1, lines.end(),
                [&](const std::string& line) { page.paragraph(line); });
  page.notes(render_each(report.warnings));
  add_system(page, report.result, *report.labels);
  page.finish();
}

void print_page(std::ostream& out, const commands::AnswerReport& report) {
  html::Page page(out, "lts", report.summary);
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
  page.finish();
}

void print_page(std::ostream& out, const commands::PurposeReport& report) {
  html::Page page(out, "generate", report.subject);
  page.lead(summary_of(report));
  page.notes(render_each(report.warnings));
  for (const commands::PurposeReport::Result& result : report.results) {
    page.heading(result.purpose);
    page.paragraph(summary_of(result));
    if (result.path) {
      add_system(page, result.test, *report.labels);
    }
  }
  page.finish();
}

}  // namespace sosie::report
