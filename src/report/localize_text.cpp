#include <fmt/core.h>

#include <algorithm>

#include "report/localize_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using localization::Diagnosis;
using localization::Ranked;
using subjects::LocalizeReport;

bool is_bayesian(const LocalizeReport& report) {
  return report.method == localization::Method::bayes;
}

/// Entities that were always together are named once, by the first of them.
bool leads(const Ranked& ranked) {
  return ranked.diagnosis &&
         std::ranges::all_of(ranked.diagnosis->together_with,
                             [&](EntityId other) { return other > ranked.entity; });
}

std::string name_with_twins(const Graph& graph, const Ranked& ranked) {
  const std::string& name = graph.entities[ranked.entity].name;
  const std::vector<std::string> twins = names_of(graph, ranked.diagnosis->together_with);
  return twins.empty() ? name : fmt::format("{} (or {})", name, first_few(twins));
}

double chance_with_twins(const Diagnosis& diagnosis) {
  return diagnosis.probability * static_cast<double>(1 + diagnosis.together_with.size());
}

/// A probability is never rounded so that it looks certain.
std::string probability_text(double probability) {
  if (probability > 0.999 || probability < 0.001) {
    return probability < 0.5 ? "<0.001" : ">0.999";
  }
  return fmt::format("{:.3f}", probability);
}

std::string harm_text(const LocalizeReport& report, double harm) {
  if (report.harm_unit != localization::HarmUnit::probability) {
    return fmt::format("{:.3g}", harm);
  }
  return fmt::format("{:.3f}", std::round(harm * 1000) / 1000 + 0.0);
}

/// Why it may mean little that nothing stands out.
std::string caveat_on(const LocalizeReport& report) {
  double hidden_damage = 0;
  for (const Ranked& ranked : report.ranking) {
    hidden_damage += leads(ranked) ? ranked.score : 0;
  }
  // About a quarter of what is expected before any run.
  constexpr double much_damage = 0.3;
  if (hidden_damage > much_damage) {
    return " so far, but there are too few runs to clear all";
  }
  const bool none_passed = report.spectra.outcomes != Spectra::Outcomes::measures &&
                           std::ranges::none_of(report.spectra.records, [](const Record& record) {
                             return record.passes > 0;
                           });
  return none_passed ? ", but no team that was tried met the goal" : "";
}

std::string remark_on(const LocalizeReport& report, const Ranked& ranked) {
  if (ranked.teams == 0) {
    return "never tried";
  }
  if (ranked.teams == std::ssize(report.spectra.records)) {
    return "in every team";
  }
  if (!ranked.diagnosis) {
    return "";
  }
  std::vector<std::string> remarks;
  if (ranked.diagnosis->stands_out) {
    remarks.emplace_back("stands out");
  }
  if (!ranked.diagnosis->together_with.empty()) {
    remarks.push_back("always with " +
                      first_few(names_of(report.spectra.graph, ranked.diagnosis->together_with)));
  }
  return join(remarks, "; ");
}

}  // namespace

std::string summary_of(const LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  if (report.spectra.records.empty()) {
    return "cannot tell: no team was run";
  }
  if (!is_bayesian(report)) {
    const auto first = std::ranges::find_if(report.ranking, [&](const Ranked& ranked) {
      return ranked.teams > 0 && ranked.teams < std::ssize(report.spectra.records);
    });
    return first == report.ranking.end() ? "cannot tell: all teams had the same members"
                                         : "highest score: " + graph.entities[first->entity].name;
  }
  if (std::ranges::none_of(report.ranking, leads)) {
    return "cannot tell: the teams did not differ, in their members or in their outcomes";
  }
  std::vector<std::string> accused;
  std::vector<std::string> doubted;
  for (const Ranked& ranked : report.ranking) {
    if (leads(ranked) && chance_with_twins(*ranked.diagnosis) >= 0.5) {
      (ranked.diagnosis->stands_out ? accused : doubted).push_back(name_with_twins(graph, ranked));
    }
  }
  const std::string doubts =
      doubted.empty() ? "" : "; likely but not certain: " + first_few(doubted);
  if (accused.empty()) {
    return "nothing stands out" + (doubts.empty() ? caveat_on(report) : doubts);
  }
  return fmt::format("{} out: {}{}", accused.size() == 1 ? "stands" : "stand", first_few(accused),
                     doubts);
}

std::string basis_of(const LocalizeReport& report) {
  const std::string teams = counted(std::ssize(report.spectra.records), "team");
  return fmt::format("{}; {}{}",
                     report.knows_runs() ? counted(report.runs, "run") + ", " + teams : teams,
                     is_bayesian(report) ? "Bayesian" : name_of(report.method),
                     report.is_settled ? ", stopped when the ranking was settled" : "");
}

Row ranking_head(const LocalizeReport& report, std::vector<bool>& is_text) {
  Row head = {"rank", "entity", "score"};
  if (is_bayesian(report)) {
    head.insert(head.end(), {"P(faulty)", "harm",
                             fmt::format("{:.10g}% credible interval", 100 * report.confidence)});
  }
  head.insert(head.end(), {"teams", ""});
  is_text.assign(head.size(), false);
  is_text[1] = is_text.back() = true;
  return head;
}

Row ranking_row(const LocalizeReport& report, std::size_t position) {
  const Ranked& ranked = report.ranking[position];
  const bool has_score = is_bayesian(report) ? ranked.diagnosis.has_value() : ranked.teams > 0;
  Row row = {std::to_string(position + 1), report.spectra.graph.entities[ranked.entity].name,
             has_score ? fmt::format("{:.3f}", ranked.score) : "-"};
  if (const std::optional<Diagnosis>& diagnosis = ranked.diagnosis) {
    row.insert(row.end(),
               {probability_text(diagnosis->probability), harm_text(report, diagnosis->harm),
                fmt::format("[{}, {}]", harm_text(report, diagnosis->harm_interval.low),
                            harm_text(report, diagnosis->harm_interval.high))});
  } else if (is_bayesian(report)) {
    row.insert(row.end(), 3, "-");
  }
  row.insert(row.end(), {with_commas(ranked.teams), remark_on(report, ranked)});
  return row;
}

void print_text(std::ostream& out, const LocalizeReport& report, std::size_t top) {
  if (top == 0) {
    out << printable(summary_of(report)) << '\n';
    if (report.cut_off > 0) {
      out << fmt::format("  {} of {} reached the step limit\n", with_commas(report.cut_off),
                         counted(report.runs, "run"));
    }
    return;
  }
  if (report.is_simulated() && report.goal_title != report.goal_text) {
    out << report.goal_title << ": ";
  }
  out << (report.is_simulated() ? report.goal_text : report.path) << "\n  "
      << printable(summary_of(report)) << "\n  " << basis_of(report) << '\n';
  for (const std::string& note : report.notes) {
    out << "  note: " << printable(note) << '\n';
  }
  out << '\n';
  std::size_t shown = std::min(top, report.ranking.size());
  for (std::size_t position = shown; position < report.ranking.size(); ++position) {
    const std::optional<Diagnosis>& diagnosis = report.ranking[position].diagnosis;
    shown = diagnosis && diagnosis->stands_out ? position + 1 : shown;
  }
  std::vector<bool> is_text;
  const Row head = ranking_head(report, is_text);
  Table table(out, is_text);
  table.add(head);
  for (std::size_t position = 0; position < shown; ++position) {
    table.add(ranking_row(report, position));
  }
  table.flush();
  if (shown < report.ranking.size()) {
    out << fmt::format("and {} more; --top N shows N\n",
                       with_commas(static_cast<std::int64_t>(report.ranking.size() - shown)));
  }
}

}  // namespace sosie::report
