#include "analyses/localization/findings.hpp"

#include <iostream>

#include "cli/arguments.hpp"

namespace sosie::test {

commands::LocalizeReport localized(const Words& words) {
  const cli::Arguments arguments =
      cli::parse_arguments(Words{"localize"} + words, std::cout).value();
  return arguments.spectra_file
             ? commands::localize_spectra(*arguments.spectra_file, arguments.localize,
                                          arguments.model.seed, arguments.threads)
             : commands::localize_model(arguments.model, arguments.localize, {arguments.threads});
}

commands::LocalizeReport localized_model(const std::string& model, const Words& options) {
  const TempFile file("model.sos", model);
  return localized(Words{file.path()} + options);
}

commands::LocalizeReport localized_table(const std::string& table, const Words& options) {
  const TempFile file("teams.csv", table);
  return localized(Words{"--spectra", file.path()} + options);
}

Words accused(const commands::LocalizeReport& report) {
  Words names;
  for (const localization::Ranked& ranked : report.ranking) {
    if (ranked.diagnosis && ranked.diagnosis->stands_out) {
      names.push_back(report.spectra.graph.entities[ranked.entity].name);
    }
  }
  std::ranges::sort(names);
  return names;
}

const localization::Ranked& entry_of(const commands::LocalizeReport& report,
                                     const std::string& name) {
  for (const localization::Ranked& ranked : report.ranking) {
    if (report.spectra.graph.entities[ranked.entity].name == name) {
      return ranked;
    }
  }
  throw std::runtime_error("the ranking has no " + name);
}

}  // namespace sosie::test
