#include "subjects/energy/campaign.hpp"

#include <fmt/core.h>
#include <array>
#include "subjects/energy/loading.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

ReportSection section_on(const energy::Candidates& candidates) {
  const auto& [given, random, from_solver, solver_kills, is_smallest] = candidates;
  return {
      {fmt::format("{} with the kills of all {} that were tried: {}{} random, {} of the solver's",
                   is_smallest ? "the fewest tests" : "few tests",
                   with_commas(given + random + from_solver),
                   given > 0 ? with_commas(given) + " given, " : "", with_commas(random),
                   with_commas(from_solver)),
       "only the solver's tests kill " + counted(std::ssize(solver_kills), "mutant") +
           (solver_kills.empty() ? "" : ": " + first_few(solver_kills))},
      {{"candidates", JsonFields{{"given", given},
                                 {"random", random},
                                 {"solver", from_solver},
                                 {"solver_kills", solver_kills},
                                 {"suite_is_smallest", is_smallest}}}}};
}

ChosenSuite files_of(const energy::Suite& suite, const energy::Architecture& architecture) {
  constexpr std::array origins = {"given", "random", "solver"};
  ChosenSuite chosen{{"", {true, true}, {{"test", "origin"}}}};
  for (const energy::SignalTest& test : suite.tests) {
    const std::string origin = origins.at(static_cast<std::size_t>(test.origin));
    chosen.tests.push_back({test.name, csv_of(test, architecture), {origin}, {{"origin", origin}}});
  }
  return chosen;
}

}  // namespace

std::optional<ChosenSuite> mutate_architecture(
    const Call& call, const EnergyCampaignOptions& options, Campaign& campaign,
    const std::optional<energy::Generation>& generation) {
  MutateReport& report = campaign.report();
  const energy::LoadedArchitecture design =
      load_design(call.file, campaign.sources(), report.warnings);
  const bool has_solver = options.uses_solver && !campaign.only_lists();
  if (call.tests.empty() && !campaign.only_lists() && !generation) {
    throw InputError("an architecture needs tests to be judged by",
                     "name CSV files, or a folder of them, with --tests; `generate` makes some");
  }
  if (has_solver || generation) {
    require_samples(design);
  }
  if (has_solver) {
    energy::solver::require_solver();
  }
  const energy::SignalThreshold threshold =
      campaign.only_lists()
          ? design.architecture.testing.threshold.value_or(energy::SignalThreshold{})
          : threshold_for(design, options.threshold);
  energy::MutantChecker checker(
      design, threshold, has_solver ? std::optional(options.budget) : std::nullopt, call.seed);
  energy::MutableArchitecture subject(
      checker, threshold,
      read_tests(call.tests, &design.architecture, campaign.sources(), report.warnings),
      generation);
  try {
    campaign.run(subject);
  } catch (const energy::OriginalFault& fault) {
    report.failure = {0, fault.diagnostic, ""};
  }
  if (!generation || report.failure || campaign.session().is_stopping()) {
    return std::nullopt;
  }
  report.sections.push_back(section_on(subject.suite().candidates));
  return files_of(subject.suite(), design.architecture);
}

}  // namespace sosie::subjects
