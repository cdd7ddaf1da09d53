#include "subjects/model/localize_notes.hpp"

#include <fmt/core.h>

#include <set>

#include "analyses/localization/scale.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

void note_outcomes(LocalizeReport& report) {
  const std::vector<Record>& records = report.spectra.records;
  if (records.empty() || report.spectra.outcomes == Spectra::Outcomes::measures) {
    return;
  }
  double passes = 0;
  double runs = 0;
  for (const Record& record : records) {
    passes += record.passes;
    runs += record.runs;
  }
  if (passes > 0 && passes < runs) {
    return;
  }
  std::string_view consequence =
      "the ranking says nothing; a goal that compares numbers, or that some teams meet and others "
      "miss, tells more";
  if (report.method == localization::Method::bayes && localization::outcomes_vary(records)) {
    consequence = report.harm_unit == localization::HarmUnit::time
                      ? "harms are in ticks until it is decided"
                      : "harms are in the units of what it compares";
  }
  report.notes.push_back(fmt::format("{} team that was tried met the goal, so {}",
                                     passes > 0 ? "every" : "no", consequence));
}

void note_unlike_peers(LocalizeReport& report) {
  const Graph& graph = report.spectra.graph;
  std::set<std::string> kinds;
  std::vector<std::string> weak;
  for (const localization::Ranked& ranked : report.ranking) {
    const EntityKind& kind = graph.kinds[graph.entities[ranked.entity].kind];
    if (!ranked.diagnosis || kind.is_symmetric) {
      continue;
    }
    if (!kind.holds_links) {
      kinds.insert(kind.name);
    }
    if (!ranked.diagnosis->stands_out && ranked.diagnosis->harm_interval.low > 0) {
      weak.push_back(graph.entities[ranked.entity].name);
    }
  }
  if (!kinds.empty()) {
    report.notes.push_back(fmt::format(
        "the members of {} are not linked alike, so a weak one can pass for one in a minor place",
        first_few({kinds.begin(), kinds.end()})));
  }
  if (!weak.empty()) {
    report.notes.push_back("worse than their peers, by a fault or by their place: " +
                           first_few(weak));
  }
}

}  // namespace

std::vector<std::string> notes_on_direction(const localization::Objective& objective) {
  std::vector<std::string> notes;
  const Property& goal = objective.goals().front();
  if (objective.prefers_less()) {
    notes.emplace_back(goal.is_expectation()
                           ? "less is taken to be better"
                           : "the formula describes a failure: values are its probability, "
                             "and a harm is how much that rises");
  } else if (goal.is_expectation() && !goal.threshold) {
    notes.emplace_back("more is taken to be better; --minimize reverses that");
  }
  return notes;
}

std::vector<std::string> notes_on_experiment(const localization::Experiment& experiment,
                                             localization::Method method) {
  std::vector<std::string> notes;
  const localization::TrialLog& log = experiment.log;
  if (experiment.subgraph_share) {
    const std::vector<Record>& records = experiment.spectra.records;
    double members = 0;
    for (const Record& record : records) {
      members += static_cast<double>(record.members.size()) / static_cast<double>(records.size());
    }
    notes.push_back(fmt::format(
        "the model draws no teams, so parts of it were tried, with about {:.0f} of its {} entities",
        members, with_commas(std::ssize(experiment.spectra.graph.entities))));
  }
  if (log.margin_dropped) {
    notes.push_back("the goal's numeric margin was not used, since " + *log.margin_dropped);
  }
  if (!log.interrupted && method == localization::Method::bayes && !experiment.settled &&
      localization::outcomes_vary(experiment.spectra.records)) {
    notes.emplace_back("the ranking is not settled; a higher --runs looks further");
  }
  return notes;
}

void add_notes_on_runs(LocalizeReport& report, std::int64_t max_steps) {
  if (report.cut_off > 0) {
    report.notes.push_back(fmt::format(
        "{} of {} came to their last tick or the step limit of {} undecided, and count as they "
        "stood then; give the goal a bound, or let them go on for longer",
        with_commas(report.cut_off), counted(report.runs, "run"), with_commas(max_steps)));
  }
  if (report.interrupted) {
    report.notes.emplace_back("interrupted; the findings rest on the runs made so far");
  }
}

void add_notes_on_ranking(LocalizeReport& report) {
  note_outcomes(report);
  note_unlike_peers(report);
}

}  // namespace sosie::subjects
