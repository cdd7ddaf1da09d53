#include "analyses/localization/localized.hpp"

#include "command_results.hpp"
#include "report/localize_entries.hpp"

namespace sosie::test {

subjects::LocalizeReport localized(const Words& words) {
  return std::get<subjects::LocalizeReport>(result_of(Words{"localize"} + words));
}

subjects::LocalizeReport localized_model(const std::string& model, const Words& options) {
  const TempFile file("model.sos", model);
  return localized(Words{file.path()} + options);
}

subjects::LocalizeReport localized_table(const std::string& table, const Words& options) {
  const TempFile file("teams.csv", table);
  return localized(Words{"--spectra", file.path()} + options);
}

Words accused(const subjects::LocalizeReport& report) {
  Words names;
  for (const report::RankingEntry& entry : report::entries_of(report)) {
    if (entry.standing == report::Standing::accused) {
      names.push_back(report.spectra.graph.entities[entry.entity].name);
    }
  }
  std::ranges::sort(names);
  return names;
}

const localization::Ranked& entry_of(const subjects::LocalizeReport& report,
                                     const std::string& name) {
  for (const localization::Ranked& ranked : report.ranking) {
    if (report.spectra.graph.entities[ranked.entity].name == name) {
      return ranked;
    }
  }
  throw std::runtime_error("the ranking has no " + name);
}

}  // namespace sosie::test
