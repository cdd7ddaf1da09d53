// The sentences in which `localize` says what it has found.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/localize_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using localization::Accusation;
using localization::Findings;
using subjects::LocalizeReport;

/// Entities that were always together are named once, by the first of them.
bool leads(const RankingEntry& entry) {
  return std::ranges::all_of(entry.together_with,
                             [&](EntityId other) { return other > entry.entity; });
}

bool is_in_doubt(const RankingEntry& entry) {
  return leads(entry) && entry.standing == Standing::other && !entry.is_cleared;
}

constexpr std::string_view limit_of_peers =
    "a fault that all or most of a kind share cannot be seen without --baseline FILE";

/// Whether a comparison of peers has come to its end, and accuses nobody.
bool may_miss_shared_fault(const LocalizeReport& report) {
  return report.is_simulated() && report.method == localization::Method::bayes &&
         !report.findings.baseline && report.findings.accusations.empty() && !report.failure &&
         !report.interrupted;
}

std::string value_line(const LocalizeReport& report, std::string_view subject,
                       const localization::GoalValue& value) {
  const bool is_probability = report.harm_unit != localization::HarmUnit::measure;
  return fmt::format("{}: {}, {}{:.10g}% interval [{}, {}]", subject,
                     amount_text(value.estimate, is_probability),
                     value.is_approximate ? "approximate " : "", 100 * report.confidence,
                     amount_text(value.interval.low, is_probability),
                     amount_text(value.interval.high, is_probability));
}

/// Why it may mean little that nothing stands out.
std::string caveat_on(const LocalizeReport& report, const std::vector<RankingEntry>& entries) {
  if (report.interrupted) {
    return " so far";
  }
  if (report.findings.by_intervention) {
    return "";
  }
  double hidden_damage = 0;
  for (const RankingEntry& entry : entries) {
    hidden_damage += is_in_doubt(entry) ? entry.score : 0;
  }
  // About a quarter of what is expected before any run.
  constexpr double much_damage = 0.3;
  if (hidden_damage > much_damage) {
    return " so far, but there are too few runs to clear all";
  }
  return report.has_no_passing_team() ? ", but no team that was tried met the goal" : "";
}

std::vector<std::string> names_of_each(const std::vector<Accusation>& accusations,
                                       const Graph& graph,
                                       const std::vector<RankingEntry>& entries) {
  std::vector<std::string> names;
  for (const Accusation& accusation : accusations) {
    if (!accusation.entities.empty()) {
      names.push_back(name_of(accusation, graph, entries));
    }
  }
  return names;
}

/// The accused, and the constants in which the model differs from its baseline.
std::vector<std::string> culprits_of(const LocalizeReport& report,
                                     const std::vector<RankingEntry>& entries) {
  std::vector<std::string> names =
      names_of_each(report.findings.accusations, report.spectra.graph, entries);
  for (const localization::Difference& difference : report.findings.differences) {
    if (!difference.entity && difference.name.find('.') == std::string::npos) {
      names.push_back("the constant " + difference.name);
    }
  }
  return names;
}

std::string doubts_of(const LocalizeReport& report, const std::vector<RankingEntry>& entries) {
  const Graph& graph = report.spectra.graph;
  // In parts, a culprit makes its neighbours look weak too.
  const bool may_mislead = report.findings.ranks_parts && !report.findings.accusations.empty();
  std::vector<std::string> likely;
  for (const RankingEntry& entry : entries) {
    const double chance =
        entry.probability.value_or(0) * static_cast<double>(1 + entry.together_with.size());
    if (is_in_doubt(entry) && !may_mislead && chance >= localization::suspecting_probability) {
      likely.push_back(name_of(Accusation{{entry.entity}}, graph, entries));
    }
  }
  const std::vector<std::string> unconfirmed =
      names_of_each(report.findings.unconfirmed, graph, entries);
  return (unconfirmed.empty() ? "" : "; suspected but not confirmed: " + first_few(unconfirmed)) +
         (likely.empty() ? "" : "; likely but not certain: " + first_few(likely));
}

/// What there is to say if no entity could be compared with another.
std::optional<std::string> lack_of_finding(const LocalizeReport& report,
                                           const std::vector<RankingEntry>& entries) {
  if (report.failure) {
    return "cannot tell: the model failed in a run";
  }
  if (!report.findings.by_intervention && report.spectra.records.empty()) {
    return "cannot tell: no team was run";
  }
  if (std::ranges::any_of(entries, &RankingEntry::is_judged)) {
    return std::nullopt;
  }
  return report.findings.by_intervention
             ? "cannot tell: no entity could be judged"
             : "cannot tell: the teams did not differ, in their members or in their outcomes";
}

std::string finding_of_formula(const LocalizeReport& report,
                               const std::vector<RankingEntry>& entries) {
  const auto first = std::ranges::find_if(entries, [&](const RankingEntry& entry) {
    return entry.teams > 0 && entry.teams < std::ssize(report.spectra.records);
  });
  return first == entries.end()
             ? "cannot tell: all teams had the same members"
             : "highest score: " + report.spectra.graph.entities[first->entity].name;
}

}  // namespace

std::string amount_text(double amount, bool is_probability) {
  if (is_probability) {
    return fmt::format("{:.3f}", std::round(amount * 1000) / 1000 + 0.0);
  }
  constexpr double large = 1000;
  return std::fabs(amount) >= large && std::fabs(amount) < large * large * large
             ? fmt::format("{:.0f}", amount)
             : fmt::format("{:.4g}", amount + 0.0);
}

std::string name_of(const Accusation& accusation, const Graph& graph,
                    const std::vector<RankingEntry>& entries) {
  const std::string names = accusation.is_pair()
                                ? join(names_of(graph, accusation.entities), " with ")
                                : all_names(graph, accusation.entities);
  std::vector<std::string> others;
  if (accusation.entities.size() == 1) {
    const auto entry = std::ranges::find(entries, accusation.entities[0], &RankingEntry::entity);
    others = names_of(graph, entry->together_with);
  }
  for (const std::vector<EntityId>& other : accusation.alternatives) {
    others.push_back(join(names_of(graph, other), " with "));
  }
  return others.empty() ? names : fmt::format("{} (or {})", names, first_few(others));
}

std::vector<std::string> values_of(const LocalizeReport& report) {
  std::vector<std::string> lines;
  if (report.findings.whole) {
    lines.push_back(value_line(report, report.is_simulated() ? "whole system" : "mean of all teams",
                               *report.findings.whole));
  }
  if (report.findings.baseline) {
    lines.push_back(value_line(report, "baseline", *report.findings.baseline));
  }
  return lines;
}

std::string finding_of(const LocalizeReport& report, const std::vector<RankingEntry>& entries) {
  const Findings& findings = report.findings;
  if (report.method != localization::Method::bayes && !report.spectra.records.empty() &&
      !findings.by_intervention) {
    return finding_of_formula(report, entries);
  }
  const std::vector<std::string> culprits = culprits_of(report, entries);
  const std::string doubts = doubts_of(report, entries);
  if (!culprits.empty()) {
    return fmt::format("{} out: {}{}", culprits.size() == 1 ? "stands" : "stand",
                       join(culprits, ", "), doubts);
  }
  if (const std::optional<std::string> lack = lack_of_finding(report, entries)) {
    return *lack;
  }
  return fmt::format("nothing stands out{}{}",
                     findings.unjudged.empty() ? "" : " among those judged",
                     doubts.empty() ? caveat_on(report, entries) : doubts);
}

std::string summary_of(const LocalizeReport& report, const std::vector<RankingEntry>& entries) {
  std::vector<EntityId> unjudged;
  for (const localization::Unjudged& group : report.findings.unjudged) {
    unjudged.insert(unjudged.end(), group.entities.begin(), group.entities.end());
  }
  const bool is_needed = !unjudged.empty() && culprits_of(report, entries).empty() &&
                         report.method == localization::Method::bayes;
  return finding_of(report, entries) +
         (is_needed ? "; not judged: " + all_names(report.spectra.graph, unjudged) : "") +
         (may_miss_shared_fault(report) ? fmt::format("; {}", limit_of_peers) : "");
}

std::string basis_of(const LocalizeReport& report) {
  if (report.findings.by_intervention) {
    return counted(report.runs, "run") + (report.findings.baseline
                                              ? "; by delta debugging against the baseline"
                                              : "; by intervention on the whole system");
  }
  const std::string teams = counted(std::ssize(report.spectra.records), "team");
  return fmt::format(
      "{}; {}{}", report.knows_runs() ? counted(report.runs, "run") + ", " + teams : teams,
      report.method == localization::Method::bayes ? "Bayesian"
                                                   : localization::name_of(report.method),
      report.is_settled ? ", stopped when the ranking was settled" : "");
}

std::vector<std::string> scope_of(const LocalizeReport& report) {
  const Findings& findings = report.findings;
  std::vector<std::string> lines;
  lines.reserve(findings.unjudged.size());
  for (const localization::Unjudged& group : findings.unjudged) {
    lines.push_back(fmt::format("{}not judged: {}: {}", group.is_in_part ? "behaviour " : "",
                                all_names(report.spectra.graph, group.entities), group.reason));
  }
  if (may_miss_shared_fault(report)) {
    lines.emplace_back(limit_of_peers);
  }
  if (findings.accusations.empty() && !findings.untested_pairs.empty()) {
    lines.push_back("too few teams to rule out a faulty pair of " +
                    join(findings.untested_pairs, ", or of "));
  }
  if (!findings.varied.empty()) {
    lines.push_back("varied: " + join(findings.varied, ", "));
  }
  if (!findings.kept.empty()) {
    lines.push_back("kept as they are: " + join(findings.kept, ", "));
  }
  return lines;
}

std::vector<std::string> next_steps_of(const LocalizeReport& report) {
  std::vector<std::string> steps;
  std::vector<std::string> remedy;
  for (const Accusation& accusation : report.findings.accusations) {
    remedy.insert(remedy.end(), accusation.remedy.begin(), accusation.remedy.end());
  }
  if (!remedy.empty()) {
    steps.push_back("to mend it: --set " + shell_word(join(remedy, ",")));
  }
  const auto is_open = [](const Accusation& suspect) {
    constexpr std::int64_t few_runs = 1000;
    return suspect.confirmation && suspect.confirmation->runs < few_runs &&
           suspect.interval.high > 2 * std::fabs(suspect.interval.low);
  };
  if (!report.interrupted && std::ranges::any_of(report.findings.unconfirmed, is_open)) {
    steps.emplace_back("a higher --runs may confirm or clear the suspects that are not confirmed");
  }
  return steps;
}

}  // namespace sosie::report
