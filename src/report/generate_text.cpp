#include <fmt/core.h>

#include <algorithm>

#include "report/mutate_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using commands::GenerateReport;

Grid traffic_grid(const GenerateReport& report) {
  Grid grid{"", {true, false, false, true}, {{"test", "vehicles", "demand", "types"}}};
  for (const GenerateReport::GeneratedScenario& test : report.tests) {
    std::vector<std::string> counts;
    std::ranges::transform(test.types, std::back_inserter(counts), [](const auto& type) {
      return fmt::format("{} {}", type.second, type.first);
    });
    grid.rows.push_back({test.path, with_commas(test.vehicles), fmt::format("{:.2f}", test.demand),
                         first_few(counts)});
  }
  return grid;
}

std::string stimuli_in(const std::vector<std::string>& trace) {
  constexpr std::size_t longest = 60;
  std::string text;
  for (const std::string& label : trace) {
    if (label.starts_with("ctr ") || label.starts_with("obs after(")) {
      if (text.size() > longest) {
        return text + " ...";
      }
      text += (text.empty() ? "" : " ") + label.substr(label.find(' ') + 1);
    }
  }
  return text;
}

Grid suite_grid(const GenerateReport& report, bool has_traces) {
  Grid grid{"", {true, true}, {{"test", "origin"}}};
  if (has_traces) {
    grid = {"", {true, true, false, true}, {{"test", "origin", "steps", "inputs and delays"}}};
  }
  for (const GenerateReport::GeneratedScenario& test : report.tests) {
    grid.rows.push_back({test.path, std::string(test.origin)});
    if (has_traces) {
      grid.rows.back().push_back(with_commas(std::ssize(test.trace)));
      grid.rows.back().push_back(stimuli_in(test.trace));
    }
  }
  return grid;
}

std::vector<std::string> describe(const machines::Candidates& candidates) {
  return {fmt::format("{} with the kills of all {} that were tried: {}{} from shortest differences",
                      candidates.is_smallest ? "the fewest tests" : "few tests",
                      with_commas(candidates.given + candidates.found),
                      candidates.given > 0 ? with_commas(candidates.given) + " given, " : "",
                      with_commas(candidates.found))};
}

std::vector<std::string> describe(const energy::Candidates& candidates) {
  const auto& [given, random, from_solver, solver_kills, is_smallest] = candidates;
  return {
      fmt::format("{} with the kills of all {} that were tried: {}{} random, {} of the solver's",
                  is_smallest ? "the fewest tests" : "few tests",
                  with_commas(given + random + from_solver),
                  given > 0 ? with_commas(given) + " given, " : "", with_commas(random),
                  with_commas(from_solver)),
      "only the solver's tests kill " + counted(std::ssize(solver_kills), "mutant") +
          (solver_kills.empty() ? "" : ": " + first_few(solver_kills))};
}

}  // namespace

std::vector<std::string> basis_of(const commands::GeneratedSuite& suite) {
  return std::visit([](const auto& candidates) { return describe(candidates); }, suite.candidates);
}

void print_text(std::ostream& out, const GenerateReport& report, std::size_t top) {
  if (report.campaign && report.campaign->failure) {
    return;
  }
  out << "wrote " << counted(std::ssize(report.tests), "test") << '\n';
  if (top > 0) {
    print_grid(out, report.campaign && report.campaign->suite
                        ? suite_grid(report, report.campaign->criterion.is_exact)
                        : traffic_grid(report));
  }
  if (report.campaign) {
    print_text(out << '\n', *report.campaign, top);
  }
}

}  // namespace sosie::report
