#include <fmt/core.h>

#include "subjects/traffic/report.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using traffic::quantities;
using traffic::Quantity;

/// A mean of counts keeps a decimal only if it has one.
std::string figure(std::optional<double> value, Quantity quantity) {
  if (!value) {
    return "";
  }
  const bool is_whole = *value == std::floor(*value) && quantity != Quantity::travel_time;
  return fmt::format("{:.{}f}", *value, is_whole ? 0 : 2);
}

std::string heading_of(const TrafficReport::ScenarioResults& test, const TrafficReport& report) {
  const std::string runs = report.runs == 1 ? fmt::format("run {}", report.first_run)
                                            : "means of " + counted(report.runs, "run");
  return fmt::format("{}: {}, seed {}; times in seconds", test.name, runs, report.seed);
}

/// With one type, its rows would repeat those of all vehicles.
std::size_t kinds_to_show(const TrafficReport::ScenarioResults& test, bool is_brief) {
  return is_brief || test.vehicles.size() == 2 ? 1 : test.vehicles.size();
}

Grid figure_grid(const TrafficReport::ScenarioResults& test, bool is_brief) {
  Grid grid{"", {true, true}, {{"type", "policies"}}};
  for (const Quantity quantity : quantities) {
    grid.rows[0].push_back(name_of(quantity));
    grid.is_text.push_back(false);
  }
  for (std::size_t kind = 0; kind < kinds_to_show(test, is_brief); ++kind) {
    for (const TrafficReport::Version& version : test.versions) {
      Row& row = grid.rows.emplace_back(
          Row{&version == test.versions.data() ? test.vehicles[kind] : "", version.name});
      for (std::size_t at = 0; at < quantities.size(); ++at) {
        row.push_back(figure(version.figures[kind].at(at), quantities.at(at)));
      }
    }
  }
  return grid;
}

Grid difference_grid(const TrafficReport::ScenarioResults& test, const TrafficReport& report,
                     bool is_brief) {
  Grid grid{fmt::format("{} less {}, run by run, with approximate {:g}% intervals",
                        test.versions[report.compared.second].name,
                        test.versions[report.compared.first].name, 100 * report.confidence),
            {true},
            {{"type"}}};
  constexpr std::array shown = {Quantity::total_time, Quantity::travel_time, Quantity::teleports,
                                Quantity::collisions};
  for (const Quantity quantity : shown) {
    grid.rows[0].push_back(name_of(quantity));
    grid.is_text.push_back(false);
  }
  for (std::size_t kind = 0; kind < kinds_to_show(test, is_brief) && !test.differences.empty();
       ++kind) {
    Row& row = grid.rows.emplace_back(Row{test.vehicles[kind]});
    for (const Quantity quantity : shown) {
      const auto& difference = test.differences[kind].at(static_cast<std::size_t>(quantity));
      row.push_back(difference ? fmt::format("{:+.2f} [{:.2f}, {:.2f}]", difference->mean,
                                             difference->interval.low, difference->interval.high)
                               : "");
    }
  }
  return grid;
}

Grid firing_grid(const TrafficReport::ScenarioResults& test) {
  Grid grid{"How often each policy fired", {true}, {{"policy"}}};
  std::map<std::string, std::size_t> rows;
  const std::size_t files = test.versions.size() - 1;
  for (std::size_t file = 0; file < files; ++file) {
    grid.rows[0].push_back(test.versions[file].name);
    grid.is_text.push_back(false);
    for (const auto& [id, firings] : test.versions[file].firings) {
      const auto [entry, is_new] = rows.emplace(id, grid.rows.size());
      if (is_new) {
        grid.rows.emplace_back(files + 1).front() = id;
      }
      grid.rows[entry->second][file + 1] = figure(firings, Quantity::vehicles);
    }
  }
  return grid;
}

}  // namespace

void write_text(TextWriter& out, const TrafficReport& report, bool is_brief) {
  for (const TrafficReport::ScenarioResults& test : report.tests) {
    out.line((&test == report.tests.data() ? "" : "\n") + printable(heading_of(test, report)));
    for (const std::string& note : test.notes) {
      out.line("  note: " + printable(note));
    }
    out.grid(figure_grid(test, is_brief));
    out.grid(difference_grid(test, report, is_brief));
    if (!is_brief) {
      out.grid(firing_grid(test));
    }
  }
  if (report.signals) {
    out.line("\nwatch it with: " + report.watching_command);
  }
}

void write_csv(TextWriter& out, const TrafficReport& report) {
  Row head = {"test", "policies", "type"};
  for (const Quantity quantity : quantities) {
    head.push_back(replace_all(name_of(quantity), ' ', "_"));
  }
  out.csv_row(head);
  for (const TrafficReport::ScenarioResults& test : report.tests) {
    for (const TrafficReport::Version& version : test.versions) {
      for (std::size_t kind = 0; kind < test.vehicles.size(); ++kind) {
        Row row = {test.name, version.name, test.vehicles[kind]};
        std::ranges::transform(
            version.figures[kind], std::back_inserter(row),
            [](std::optional<double> value) { return value ? fmt::format("{}", *value) : ""; });
        out.csv_row(row);
      }
    }
  }
}

void write_page(PageWriter& page, const TrafficReport& report) {
  page.begin("simulate", report.tests.empty() ? "" : report.tests[0].versions[0].name);
  for (const TrafficReport::ScenarioResults& test : report.tests) {
    page.heading(heading_of(test, report));
    page.notes(test.notes);
    for (const Grid& grid :
         {figure_grid(test, false), difference_grid(test, report, false), firing_grid(test)}) {
      page.grid(grid);
    }
  }
}

}  // namespace sosie::subjects
