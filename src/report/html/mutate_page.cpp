#include <fmt/core.h>

#include <algorithm>

#include "report/html/page.hpp"
#include "report/mutate_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using mutation::Status;
using subjects::MutateReport;

/// Wider matrices give the names of the tests that kill, in one column.
constexpr std::size_t most_test_columns = 20;

std::string mark_of(const mutation::MutantVerdict& verdict, std::size_t test) {
  if (std::ranges::binary_search(verdict.better_in, test)) {
    return "better";
  }
  if (!std::ranges::binary_search(verdict.killed_by, test)) {
    return "";
  }
  return verdict.trials[test].end == mutation::Trial::End::timed_out ? "timeout" : "kill";
}

Grid kill_matrix(const MutateReport& report) {
  const bool is_wide = report.tests.size() > most_test_columns;
  Grid grid{"The kill matrix", {true, false, true, true}, {{"id", "line", "in", "change"}}};
  for (const MutateReport::TestScore& test :
       is_wide ? std::vector<MutateReport::TestScore>{{"killed by", {}}} : report.tests) {
    grid.rows[0].push_back(test.name);
    grid.is_text.push_back(is_wide);
  }
  for (const MutateReport::Mutant& mutant : report.mutants) {
    if (mutant.verdict.status != Status::killed) {
      continue;
    }
    Row& row = grid.rows.emplace_back(
        Row{mutant.id, std::to_string(mutant.begin.line), mutant.scope, change_of(mutant)});
    while (row.size() < grid.is_text.size()) {
      row.push_back(is_wide ? first_few(names_of(mutant.verdict.killed_by, report))
                            : mark_of(mutant.verdict, row.size() - 4));
    }
  }
  return grid;
}

Grid other_mutants(const MutateReport& report) {
  Grid grid{report.only_lists ? "Mutants" : "Without a part in the score",
            {true, false, true, false, true},
            {{"id", "line", "change", "status", "why"}}};
  for (const MutateReport::Mutant& mutant : report.mutants) {
    const Status status = mutant.verdict.status;
    if (status != Status::killed && status != Status::survived) {
      grid.rows.push_back({mutant.id, std::to_string(mutant.begin.line), change_of(mutant),
                           std::string(name_of(status)), mutant.verdict.reason});
    }
  }
  return grid;
}

/// The survivors come first, and then the other mutants, grouped by their scopes.
void add_plots(const MutateReport& report, html::Page& page) {
  constexpr std::size_t most_plots = 2000;
  std::vector<std::pair<std::string, std::vector<const MutateReport::Mutant*>>> groups = {
      {"that survive", {}}};
  for (const MutateReport::Mutant& mutant : report.mutants) {
    const std::string title = mutant.scope.empty() ? "of your own" : "in " + mutant.scope;
    if (mutant.verdict.status == Status::survived) {
      groups.front().second.push_back(&mutant);
    } else if (groups.back().first == title) {
      groups.back().second.push_back(&mutant);
    } else {
      groups.push_back({title, {&mutant}});
    }
  }
  std::size_t plots = 0;
  for (const auto& [title, mutants] : groups) {
    if (std::ranges::none_of(mutants,
                             [](const auto* mutant) { return mutant->plot.has_value(); })) {
      continue;
    }
    if (plots >= most_plots) {
      page.paragraph("The other mutants are not plotted; --only chooses among them.");
      return;
    }
    page.heading("Mutants " + title);
    page.begin_row();
    for (const MutateReport::Mutant* mutant : mutants) {
      if (mutant->plot && plots++ < most_plots) {
        page.plot(*mutant->plot, "original", mutant->id,
                  fmt::format("{}, {}: {}; {}", mutant->scope, change_of(*mutant),
                              name_of(mutant->verdict.status), mutant->plot->caption));
      }
    }
    page.end_row();
  }
}

html::Listing marked_source(const MutateReport& report) {
  const LineIndex lines(report.subject);
  std::map<int, std::map<Status, int>> counts;
  for (const MutateReport::Mutant& mutant : report.mutants) {
    ++counts[mutant.begin.line][mutant.verdict.status];
  }
  html::Listing listing;
  for (int number = 1; number <= lines.count(); ++number) {
    auto& line = listing.emplace_back(
        std::vector<html::Stretch>{{std::string(lines.line(number).text()) + " ", ""}});
    for (const auto& [status, count] : counts[number]) {
      if (status == Status::killed || status == Status::survived) {
        line.push_back(
            {std::to_string(count) + " " + std::string(name_of(status)), name_of(status)});
      }
    }
  }
  return listing;
}

}  // namespace

void print_page(std::ostream& out, const MutateReport& report) {
  html::Page page(out, "mutate", report.subject.name);
  page.lead(summary_of(report));
  for (const std::string& line : basis_of(report)) {
    page.paragraph(line);
  }
  page.paragraph(html::describe_call(report.seed, {}));
  page.notes(report.notes);
  if (report.score) {
    for (const Grid& grid : {test_grid(report), operator_grid(report), better_grid(report),
                             survivor_grid(report), kill_matrix(report)}) {
      page.grid(grid);
    }
  }
  page.grid(other_mutants(report));
  add_plots(report, page);
  page.heading("The subject");
  page.listing(marked_source(report));
  page.finish();
}

}  // namespace sosie::report
