#include <fmt/core.h>

#include "report/localize_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

std::string exact(double number) {
  return fmt::format("{}", number + 0.0);
}

}  // namespace

void print_csv(std::ostream& out, const subjects::LocalizeReport& report) {
  print_csv_row(out, {"rank", "entity", "score", "kind", "tried", "teams", "runs", "probability",
                      "harm", "low", "high", "stands_out", "together_with", "paired_with"});
  const Graph& graph = report.spectra.graph;
  int rank = 0;
  for (const RankingEntry& entry : entries_of(report)) {
    const std::optional<MeasuredHarm>& harm = entry.harm;
    const bool has_standing = report.findings.by_intervention ? entry.is_judged : harm.has_value();
    const std::string stands_out = entry.standing == Standing::accused ? "true" : "false";
    print_csv_row(
        out,
        {std::to_string(++rank), graph.entities[entry.entity].name, exact(entry.score),
         graph.is_link(entry.entity) ? "link" : "constituent", entry.is_tried ? "true" : "false",
         std::to_string(entry.teams), entry.runs ? exact(*entry.runs) : "",
         entry.probability ? exact(*entry.probability) : "", harm ? exact(harm->value) : "",
         harm ? exact(harm->interval.low) : "", harm ? exact(harm->interval.high) : "",
         has_standing ? stands_out : "", join(names_of(graph, entry.together_with), ", "),
         join(names_of(graph, entry.paired_with), ", ")});
  }
}

void print_spectra(std::ostream& out, const Spectra& spectra) {
  const bool has_verdicts = spectra.outcomes != Spectra::Outcomes::measures;
  const auto print = [&](Row row, const Row& verdicts, const Row& margins, std::string format) {
    row.insert(row.end(), verdicts.begin(), has_verdicts ? verdicts.end() : verdicts.begin());
    row.insert(row.end(), margins.begin(), spectra.has_margins ? margins.end() : margins.begin());
    row.push_back(std::move(format));
    print_csv_row(out, row);
  };
  print({"members"}, {"passes", "runs"}, {"margin", "time_margin"}, spectra_format_column);
  for (const Record& record : spectra.records) {
    print({join(names_of(spectra.graph, record.members), " ")},
          {exact(record.passes), exact(record.runs)},
          {exact(record.margin), exact(record.time_margin)}, std::to_string(spectra_format));
  }
}

}  // namespace sosie::report
