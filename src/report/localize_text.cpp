// The tables of `localize`, and its text.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "report/localize_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using localization::Accusation;
using localization::Confirmation;
using subjects::LocalizeReport;

/// A probability is never rounded so that it looks certain.
std::string probability_text(double probability) {
  if (probability > 0.999 || probability < 0.001) {
    return probability < 0.5 ? "<0.001" : ">0.999";
  }
  return fmt::format("{:.3f}", probability);
}

std::string harm_text(const LocalizeReport& report, double harm) {
  return amount_text(harm, report.harm_unit == localization::HarmUnit::probability);
}

Row harm_cells(const LocalizeReport& report, double harm, const Range& interval) {
  return {harm_text(report, harm), fmt::format("[{}, {}]", harm_text(report, interval.low),
                                               harm_text(report, interval.high))};
}

void append_cells(Row& row, const Row& cells) {
  row.insert(row.end(), cells.begin(), cells.end());
}

std::string interval_heading(const LocalizeReport& report) {
  return fmt::format("{:.10g}% interval", 100 * report.confidence);
}

/// The harm, its interval, the values on both sides and the runs on each.
Row confirmation_cells(const LocalizeReport& report, const Confirmation& confirmation) {
  if (confirmation.runs == 0) {
    return {"-", "-", "-", "-", "0"};
  }
  Row cells = harm_cells(report, confirmation.harm, confirmation.interval);
  append_cells(cells, {harm_text(report, confirmation.as_it_is),
                       harm_text(report, confirmation.mended), with_commas(confirmation.runs)});
  return cells;
}

Grid accusation_grid(const LocalizeReport& report, const std::string& heading,
                     const std::vector<Accusation>& accusations,
                     const std::vector<RankingEntry>& entries) {
  const Graph& graph = report.spectra.graph;
  const bool is_approximate = std::ranges::any_of(accusations, [](const Accusation& accusation) {
    return !accusation.confirmation || accusation.confirmation->is_approximate;
  });
  Row head = {heading, "harm", (is_approximate ? "approximate " : "") + interval_heading(report)};
  if (report.is_simulated()) {
    const bool is_mended = std::ranges::any_of(
        accusations, [](const Accusation& accusation) { return !accusation.remedy.empty(); });
    append_cells(head, is_mended ? Row{"as it is", "mended", "runs each"}
                                 : Row{"with it", "with peers", "runs each"});
  }
  Grid grid{"", std::vector(head.size(), false), {head}};
  grid.is_text.front() = true;
  const bool has_remarks =
      report.is_simulated() && std::ranges::any_of(accusations, [](const Accusation& accusation) {
        return accusation.measured_in != localization::MeasuredIn::whole;
      });
  if (has_remarks) {
    grid.rows.front().emplace_back("measured in");
    grid.is_text.push_back(true);
  }
  const auto add = [&](const std::string& name, const Confirmation& measured,
                       std::string_view place) {
    Row& row = grid.rows.emplace_back(Row{name});
    append_cells(row, report.is_simulated() ? confirmation_cells(report, measured)
                                            : harm_cells(report, measured.harm, measured.interval));
    if (has_remarks) {
      row.emplace_back(place);
    }
  };
  for (const Accusation& accusation : accusations) {
    if (accusation.entities.empty()) {
      continue;
    }
    constexpr std::array<std::string_view, 3> places = {"the whole system", "parts that hold it",
                                                        "teams that hold it"};
    const std::string_view place = places.at(static_cast<std::size_t>(accusation.measured_in));
    add(accusation.alternatives.empty() ? name_of(accusation, graph, entries)
                                        : join(names_of(graph, accusation.entities), " with "),
        accusation.confirmation.value_or(
            Confirmation{.harm = accusation.harm, .interval = accusation.interval}),
        place);
    for (std::size_t member = 0; member < accusation.alone.size(); ++member) {
      add(fmt::format("  {} alone", graph.entities[accusation.entities[member]].name),
          accusation.alone[member], place);
    }
  }
  return grid;
}

Grid difference_grid(const LocalizeReport& report) {
  Grid grid{"",
            {true, false, false, false, false},
            {{"difference", "value", "in baseline", "harm", interval_heading(report)}}};
  for (const localization::Difference& difference : report.findings.differences) {
    Row& row =
        grid.rows.emplace_back(Row{difference.name, difference.value, difference.in_baseline});
    const std::optional<Confirmation>& measured = difference.confirmation;
    append_cells(row,
                 measured ? harm_cells(report, measured->harm, measured->interval) : Row{"-", "-"});
  }
  return grid;
}

std::string remark_on(const LocalizeReport& report, const RankingEntry& entry) {
  const Graph& graph = report.spectra.graph;
  if (!entry.is_tried) {
    return report.findings.by_intervention ? "not judged" : "never tried";
  }
  if (!report.findings.by_intervention && entry.teams == std::ssize(report.spectra.records)) {
    return "in every team";
  }
  std::vector<std::string> remarks;
  if (entry.standing == Standing::unconfirmed) {
    remarks.emplace_back("not confirmed");
  } else if (!entry.paired_with.empty()) {
    remarks.push_back("stands out with " + first_few(names_of(graph, entry.paired_with)));
  } else if (entry.standing == Standing::accused) {
    remarks.emplace_back("stands out");
  } else if (entry.is_cleared && entry.probability >= localization::suspecting_probability) {
    remarks.emplace_back("cleared in the whole system");
  }
  if (!entry.together_with.empty()) {
    remarks.push_back("always with " + first_few(names_of(graph, entry.together_with)));
  }
  return join(remarks, "; ");
}

void print_one_line(std::ostream& out, const LocalizeReport& report,
                    const std::vector<RankingEntry>& entries) {
  std::vector<std::string> parts = values_of(report);
  parts.push_back(summary_of(report, entries));
  out << printable(join(parts, "; ")) << '\n';
  if (report.cut_off > 0) {
    out << fmt::format("  {} of {} reached the step limit\n", with_commas(report.cut_off),
                       counted(report.runs, "run"));
  }
}

void print_ranking_text(std::ostream& out, const LocalizeReport& report,
                        const std::vector<RankingEntry>& entries, std::size_t top) {
  const auto accused = static_cast<std::size_t>(
      std::ranges::count(entries, Standing::accused, &RankingEntry::standing));
  const std::size_t shown = std::min(std::max(top, accused), entries.size());
  print_grid(out, ranking_grid(report, entries, shown));
  if (shown < entries.size()) {
    out << fmt::format("and {} more; --top N shows N\n",
                       with_commas(static_cast<std::int64_t>(entries.size() - shown)));
  }
}

}  // namespace

std::vector<Grid> grids_of(const LocalizeReport& report, const std::vector<RankingEntry>& entries) {
  return {accusation_grid(report, "accused", report.findings.accusations, entries),
          difference_grid(report),
          accusation_grid(report, "not confirmed", report.findings.unconfirmed, entries)};
}

Grid ranking_grid(const LocalizeReport& report, const std::vector<RankingEntry>& entries,
                  std::size_t count) {
  const bool has_teams = !report.findings.by_intervention;
  const bool has_harms = !has_teams || report.method == localization::Method::bayes;
  // A column that does not apply to the method is left out.
  const auto row_of = [&](Row row, const std::string& score, const std::string& probability,
                          const Row& harm, const std::string& teams, const std::string& remark) {
    append_cells(row, has_teams ? Row{score} : Row{});
    append_cells(row, has_teams && has_harms ? Row{probability} : Row{});
    append_cells(row, has_harms ? harm : Row{});
    append_cells(row, has_teams ? Row{teams, remark} : Row{remark});
    return row;
  };
  Grid grid;
  grid.rows.push_back(row_of({"rank", "entity"}, "score", "P(faulty)",
                             {"harm", interval_heading(report)}, "teams", ""));
  grid.is_text.assign(grid.rows.front().size(), false);
  grid.is_text[1] = grid.is_text.back() = true;
  for (std::size_t position = 0; position < count; ++position) {
    const RankingEntry& entry = entries[position];
    grid.rows.push_back(row_of(
        {std::to_string(position + 1), report.spectra.graph.entities[entry.entity].name},
        entry.is_judged ? fmt::format("{:.3f}", entry.score) : "-",
        entry.probability ? probability_text(*entry.probability) : "-",
        entry.harm ? harm_cells(report, entry.harm->value, entry.harm->interval) : Row{"-", "-"},
        with_commas(entry.teams), remark_on(report, entry)));
  }
  return grid;
}

void print_text(std::ostream& out, const LocalizeReport& report, std::size_t top) {
  const std::vector<RankingEntry> entries = entries_of(report);
  if (top == 0) {
    print_one_line(out, report, entries);
    return;
  }
  const auto print_lines = [&](std::string_view start, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      out << start << printable(line) << '\n';
    }
  };
  if (report.is_simulated() && report.goal_title != report.goal_text) {
    out << report.goal_title << ": ";
  }
  out << (report.is_simulated() ? report.goal_text : report.path) << '\n';
  print_lines("  ", values_of(report));
  print_lines("  ", {finding_of(report, entries), basis_of(report)});
  print_lines("  ", scope_of(report));
  print_lines("  note: ", report.notes);
  for (const Grid& grid : grids_of(report, entries)) {
    print_grid(out, grid);
  }
  const std::vector<std::string> steps = next_steps_of(report);
  out << (steps.empty() ? "" : "\n");
  print_lines("", steps);
  if (!report.findings.by_intervention) {
    print_ranking_text(out, report, entries, top);
  }
}

}  // namespace sosie::report
