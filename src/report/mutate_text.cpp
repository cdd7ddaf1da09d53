#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/mutate_report.hpp"
#include "support/markup.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using mutation::Status;
using mutation::Survival;
using subjects::MutateReport;
using Mutant = MutateReport::Mutant;

std::string percent(std::optional<double> share) {
  return share ? fmt::format("{:.1f}%", 100 * *share) : "";
}

std::string shortened(const std::string& text) {
  constexpr std::size_t longest = 28;
  std::string line;
  for (const char letter : trim(text)) {
    const bool is_space = std::isspace(static_cast<unsigned char>(letter)) != 0;
    if (line.size() >= longest && !continues_character(letter)) {
      return line + "...";
    }
    if (!is_space || !line.ends_with(' ')) {
      line += is_space ? ' ' : letter;
    }
  }
  return line.empty() ? "nothing" : line;
}

Grid mutant_grid(std::string title, const char* last_heading,
                 const std::vector<const Mutant*>& mutants) {
  Grid grid{std::move(title),
            {true, false, true, true, true},
            {{"id", "line", "in", "change", last_heading}}};
  for (const Mutant* mutant : mutants) {
    grid.rows.push_back({mutant->id, std::to_string(mutant->begin.line), mutant->scope,
                         change_of(*mutant), mutant->verdict.reason});
  }
  return grid;
}

template <typename Condition>
std::vector<const Mutant*> mutants_where(const MutateReport& report, const Condition& holds) {
  std::vector<const Mutant*> found;
  for (const Mutant& mutant : report.mutants) {
    if (holds(mutant.verdict)) {
      found.push_back(&mutant);
    }
  }
  return found;
}

std::string set_apart_of(const MutateReport& report) {
  const auto duplicates = std::ssize(
      mutants_where(report, [](const auto& verdict) { return !verdict.duplicate_of.empty(); }));
  return fmt::format("set apart: {} invalid, {}, {} equivalent",
                     with_commas(report.count(Status::invalid) - duplicates),
                     counted(duplicates, "duplicate"),
                     with_commas(report.count(Status::equivalent)));
}

std::string sample_of(const MutateReport& report) {
  std::string text = fmt::format("a sample of {} among {}{}", with_commas(report.drawn),
                                 report.is_population_exact ? "" : "at most ",
                                 counted(report.population, "mutant"));
  if (report.interval) {
    text += fmt::format("; {:g}% interval for the score of all: {} to {}", 100 * report.confidence,
                        percent(std::floor(report.interval->low * 1000) / 1000),
                        percent(std::ceil(report.interval->high * 1000) / 1000));
  }
  return text;
}

std::string subset_of(const MutateReport& report) {
  std::vector<std::string> names;
  for (const MutateReport::TestScore& test : report.tests) {
    if (test.is_in_subset) {
      names.push_back(test.name);
    }
  }
  return fmt::format("{} subset with the same kills: {}",
                     report.is_subset_smallest ? "a smallest" : "a small", join(names, ", "));
}

}  // namespace

std::string change_of(const Mutant& mutant) {
  if (!mutant.exchanged.empty()) {
    return shortened(mutant.exchanged[0]) + " <-> " + shortened(mutant.exchanged[1]);
  }
  return shortened(as_plain(mutant.before)) + " -> " + shortened(as_plain(mutant.after));
}

std::vector<std::string> names_of(const std::vector<std::size_t>& tests,
                                  const MutateReport& report) {
  std::vector<std::string> names(tests.size());
  std::ranges::transform(tests, names.begin(),
                         [&](std::size_t test) { return report.tests[test].name; });
  return names;
}

std::string summary_of(const MutateReport& report) {
  const std::int64_t open = report.count(Status::unknown);
  if (report.only_lists) {
    return counted(open, "mutant") + " to run";
  }
  const std::string rest = open > 0 ? fmt::format(", {} without a verdict", with_commas(open)) : "";
  if (!report.score) {
    return "no score: no mutant was judged" + rest;
  }
  return fmt::format("score {}: {} killed, {} survived{}", percent(report.score),
                     with_commas(report.count(Status::killed)),
                     with_commas(report.count(Status::survived)), rest);
}

std::vector<std::string> basis_of(const MutateReport& report) {
  std::vector<std::string> lines = {set_apart_of(report)};
  if (report.drawn < report.population) {
    lines.push_back(sample_of(report));
  }
  if (report.only_lists) {
    return lines;
  }
  std::vector<std::string> outcomes(report.outcomes.size());
  std::ranges::transform(report.outcomes, outcomes.begin(), &mutation::OutcomeName::name);
  if (!outcomes.empty()) {
    lines.push_back("compared: " + first_few(outcomes));
  }
  lines.push_back("a kill: " + report.criterion.description);
  for (const subjects::ReportSection& section : report.sections) {
    lines.insert(lines.end(), section.lines.begin(), section.lines.end());
  }
  if (!report.are_tests_minimised && report.tests.size() > 1 && report.count(Status::killed) > 0) {
    lines.push_back(subset_of(report));
  }
  return lines;
}

Grid test_grid(const MutateReport& report) {
  Grid grid{"Tests", {true, false, false, false}, {{"test", "score", "kills", "by it alone"}}};
  for (const MutateReport::TestScore& test : report.tests) {
    grid.rows.push_back({test.name, percent(test.score), std::to_string(test.kills),
                         std::to_string(test.sole_kills)});
  }
  const auto subsumes_any = [](const MutateReport::TestScore& test) {
    return !test.subsumes.empty();
  };
  if (report.outcomes.empty() && std::ranges::any_of(report.tests, subsumes_any)) {
    constexpr std::size_t most_names = 10;
    grid.is_text.push_back(true);
    grid.rows[0].emplace_back("subsumes");
    for (std::size_t at = 0; at < report.tests.size(); ++at) {
      const std::vector<std::string> names = names_of(report.tests[at].subsumes, report);
      grid.rows[at + 1].push_back(names.size() > most_names ? first_few(names) : join(names, ", "));
    }
  }
  return grid;
}

Grid operator_grid(const MutateReport& report) {
  std::map<std::string, std::map<Status, int>> counts;
  for (const Mutant& mutant : report.mutants) {
    ++counts[mutant.op][mutant.verdict.status];
  }
  Grid grid{"Operators",
            {true, false, false, false, false},
            {{"operator", "score", "killed", "survived", "set apart"}}};
  for (auto& [op, count] : counts) {
    const double judged = count[Status::killed] + count[Status::survived];
    grid.rows.push_back({op, judged > 0 ? percent(count[Status::killed] / judged) : "",
                         std::to_string(count[Status::killed]),
                         std::to_string(count[Status::survived]),
                         std::to_string(count[Status::invalid] + count[Status::equivalent])});
  }
  return grid;
}

Grid survivor_grid(const MutateReport& report) {
  std::vector<const Mutant*> survivors =
      mutants_where(report, [](const auto& verdict) { return verdict.survival.has_value(); });
  std::ranges::sort(survivors, {}, [](const Mutant* mutant) {
    return std::tuple(-static_cast<int>(*mutant->verdict.survival), mutant->verdict.p_value,
                      mutant);
  });
  std::vector<std::string> counts;
  for (const Survival kind : {Survival::effect_too_small, Survival::never_acted_differently,
                              Survival::never_fired, Survival::not_observed}) {
    if (const auto count = std::ranges::count(
            survivors, kind, [](const Mutant* mutant) { return mutant->verdict.survival; });
        count > 0) {
      counts.push_back(fmt::format("{} {}", with_commas(count), name_of(kind)));
    }
  }
  return mutant_grid("Survivors: " + join(counts, ", "), "why", survivors);
}

Grid undecided_grid(const MutateReport& report) {
  return mutant_grid("Without a verdict", "why", mutants_where(report, [](const auto& verdict) {
                       return verdict.status == Status::unknown;
                     }));
}

Grid better_grid(const MutateReport& report) {
  std::vector<const Mutant*> better =
      mutants_where(report, [](const auto& verdict) { return verdict.is_better(); });
  std::ranges::sort(better, {}, [](const Mutant* mutant) {
    return std::pair(-std::ssize(mutant->verdict.better_in), mutant);
  });
  Grid grid =
      mutant_grid("Better than the original in every test that kills them", "for one", better);
  grid.is_text.insert(grid.is_text.end() - 1, false);
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    grid.rows[row].insert(
        grid.rows[row].end() - 1,
        row == 0 ? "tests" : std::to_string(better[row - 1]->verdict.better_in.size()));
  }
  return grid;
}

void print_text(std::ostream& out, const MutateReport& report, std::size_t top) {
  if (report.shown_file) {
    out << report.mutants.front().diff;
    return;
  }
  out << printable(report.subject.name) << ": " << summary_of(report) << '\n';
  if (report.min_score) {
    out << fmt::format("  a score of at least {:g}%: {}\n", 100 * *report.min_score,
                       report.min_score_verdict());
  }
  if (top > 0) {
    std::ranges::for_each(basis_of(report),
                          [&](const std::string& line) { out << "  " << printable(line) << '\n'; });
    std::ranges::for_each(report.notes, [&](const std::string& note) {
      out << "  note: " << printable(note) << '\n';
    });
  } else if (report.drawn < report.population) {
    out << "  " << sample_of(report) << '\n';
  }
  if (report.only_lists) {
    print_grid(
        out, mutant_grid("", "set apart", mutants_where(report, [](const auto&) { return true; })));
  } else if (top > 0 && report.score) {
    print_grid(out, test_grid(report));
    print_grid(out, operator_grid(report));
    print_grid(out, better_grid(report), top);
    print_grid(out, survivor_grid(report), top);
    if (!report.criterion.significance && !report.effort.interrupted) {
      print_grid(out, undecided_grid(report), top);
    }
  }
}

void print_csv(std::ostream& out, const MutateReport& report) {
  Row head = {"id", "operator", "line", "status", "reason"};
  std::ranges::transform(report.tests, std::back_inserter(head), &MutateReport::TestScore::name);
  print_csv_row(out, head);
  for (const Mutant& mutant : report.mutants) {
    const mutation::MutantVerdict& verdict = mutant.verdict;
    Row row = {mutant.id, mutant.op, std::to_string(mutant.begin.line),
               std::string(name_of(verdict.status)), verdict.reason};
    const bool is_judged = verdict.status == Status::killed || verdict.status == Status::survived;
    for (std::size_t test = 0; test < report.tests.size(); ++test) {
      const bool is_known = is_judged && verdict.trials[test].end != mutation::Trial::End::not_run;
      row.push_back(is_known ? std::to_string(std::ranges::count(verdict.killed_by, test)) : "");
    }
    print_csv_row(out, row);
  }
}

}  // namespace sosie::report
