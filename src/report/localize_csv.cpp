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
                      "harm", "low", "high", "stands_out", "together_with"});
  int rank = 0;
  for (const localization::Ranked& ranked : report.ranking) {
    Row row = {std::to_string(++rank),
               report.spectra.graph.entities[ranked.entity].name,
               exact(ranked.score),
               report.spectra.graph.is_link(ranked.entity) ? "link" : "constituent",
               ranked.teams > 0 ? "true" : "false",
               std::to_string(ranked.teams),
               report.knows_runs() ? exact(ranked.runs) : ""};
    if (const std::optional<localization::Diagnosis>& diagnosis = ranked.diagnosis) {
      row.insert(row.end(),
                 {exact(diagnosis->probability), exact(diagnosis->harm),
                  exact(diagnosis->harm_interval.low), exact(diagnosis->harm_interval.high),
                  diagnosis->stands_out ? "true" : "false",
                  join(names_of(report.spectra.graph, diagnosis->together_with), ", ")});
    } else {
      row.insert(row.end(), 6, "");
    }
    print_csv_row(out, row);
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
