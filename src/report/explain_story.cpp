// The sentences in which the text and the page of `explain` tell what was found.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <numeric>

#include "report/explain_report.hpp"
#include "support/text.hpp"

namespace sosie::report {
namespace {

using explanation::CriticalTransition;
using explanation::NamedValue;
using subjects::ExplainReport;
using subjects::NamedCause;
using subjects::NamedCauses;
using Finding = ExplainReport::Finding;

std::string moment(const ExplainReport& report, double time) {
  return report.time_name == "time" ? fmt::format("time {:.6g}", time)
                                    : fmt::format("{} {:.0f}", report.time_name, time);
}

std::string place_of(const ExplainReport& report, std::optional<int> line) {
  const std::string file = std::filesystem::path(report.model).filename();
  return line ? fmt::format("{}:{}", file, *line) : "";
}

std::vector<std::string> equations(const std::vector<NamedValue>& values) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const auto& [name, value] : values) {
    texts.push_back(fmt::format("{} = {}", name, value));
  }
  return texts;
}

std::string which_run_of(const ExplainReport& report) {
  const std::string goal = report.goal_title == report.goal_text
                               ? report.goal_text
                               : fmt::format("`{}`: {}", report.goal_title, report.goal_text);
  const std::string runs = counted(report.runs, "run");
  if (report.finding == Finding::passes) {
    return fmt::format("Run {} passes {}", *report.run, goal);
  }
  if (report.finding == Finding::cut_off) {
    return fmt::format("The step limit has cut off {} before it decided {}",
                       report.run ? fmt::format("run {}", *report.run) : "each of " + runs, goal);
  }
  if (report.failing_runs == 0) {
    return fmt::format("None of {} fails {}", runs, goal);
  }
  if (report.options.runs) {
    return fmt::format("{} of {} {} {}", with_commas(report.failing_runs), runs,
                       report.failing_runs == 1 ? "fails" : "fail", goal);
  }
  return fmt::format("Run {} {} {}", *report.run,
                     report.options.run ? "fails" : "is the first that fails", goal);
}

std::string what_happened(const NamedCause& cause) {
  const std::string odds = fmt::format("probability {:.2g}", cause.probability);
  switch (cause.kind) {
    case ChanceKind::draw:
      return fmt::format("in {}, `{}` {} {} ({}) instead of {}", cause.entity, cause.code,
                         cause.is_follow_up ? "would then give" : "gave", cause.was,
                         cause.is_uniform ? "drawn uniformly" : odds, cause.instead);
    case ChanceKind::loss:
      return fmt::format("on {}, `{}` {} {} ({})", cause.entity, cause.code,
                         cause.is_follow_up ? "would then be" : "was", cause.was, odds);
    case ChanceKind::order:
      return fmt::format("the order of turns {} {} instead of {}",
                         cause.is_follow_up ? "would then have" : "had", cause.was, cause.instead);
    case ChanceKind::team:
      return cause.is_absence
                 ? fmt::format("{} was missing from the team; it can take the place of {}",
                               cause.instead, cause.was)
                 : fmt::format("the team drew {} instead of {}", cause.was, cause.instead);
  }
  return "";
}

/// "the loss at tick 10 or 11".
std::string equivalents_text(const NamedCause& cause) {
  std::vector<std::string> ticks;
  ticks.reserve(cause.equivalents.size());
  for (const NamedCause::Equivalent& other : cause.equivalents) {
    ticks.push_back(std::to_string(other.tick));
  }
  ticks.erase(std::ranges::unique(ticks).begin(), ticks.end());
  const std::string last = ticks.back();
  ticks.pop_back();
  const bool has_own_tick = std::ranges::any_of(
      cause.equivalents, [&](const auto& other) { return other.tick == cause.tick; });
  const bool is_loss = cause.kind == ChanceKind::loss;
  const char* const noun = cause.was == "lost" ? "loss" : "delivery";
  return fmt::format("{} {} at tick {}", has_own_tick ? "another such" : "the",
                     is_loss ? noun : "draw",
                     ticks.empty() ? last : join(ticks, ", ") + " or " + last);
}

/// What else could be reversed, in one sentence for each cause that has equivalents.
std::vector<std::string> findings_on_equivalents(const NamedCauses& causes) {
  std::vector<std::string> findings;
  for (const NamedCause& cause : causes) {
    if (cause.equivalents.empty()) {
      continue;
    }
    findings.push_back(
        causes.size() == 1
            ? fmt::format("So does one that reverses {} instead, of the same entity and line: the "
                          "failure needed all {} events.",
                          equivalents_text(cause), cause.equivalents.size() + 1)
            : fmt::format("In place of the event of {} at tick {}, reversing {} does as well.",
                          cause.entity, cause.tick, equivalents_text(cause)));
  }
  return findings;
}

std::vector<Row> rows_of_causes(const ExplainReport& report, const NamedCauses& causes,
                                std::size_t most, bool with_equivalents) {
  std::vector<Row> rows;
  for (const NamedCause& cause : std::span(causes).first(std::min(most, causes.size()))) {
    rows.push_back({moment(report, static_cast<double>(cause.tick)), place_of(report, cause.line),
                    what_happened(cause)});
    if (with_equivalents && !cause.equivalents.empty()) {
      rows.push_back({"", "", "or in its place " + equivalents_text(cause)});
    }
  }
  if (causes.size() > most) {
    rows.push_back({"", "", fmt::format("and {} more; see --top", causes.size() - most)});
  }
  return rows;
}

/// "120 draws and 31 losses".
std::string searched_events(const ExplainReport& report) {
  constexpr std::array nouns = {"draw", "possible loss", "turn order", "team draw"};
  std::vector<std::string> parts;
  for (std::size_t kind = 0; kind < nouns.size(); ++kind) {
    const std::int64_t count = report.events.at(kind);
    if (count > 1 && static_cast<ChanceKind>(kind) == ChanceKind::loss) {
      parts.push_back(with_commas(count) + " possible losses");
    } else if (count > 0) {
      parts.push_back(counted(count, nouns.at(kind)));
    }
  }
  const std::string last = parts.back();
  parts.pop_back();
  return parts.empty() ? last : join(parts, ", ") + " and " + last;
}

std::vector<std::string> findings_on_causes(const NamedCauses& causes) {
  std::vector<std::string> findings = {
      causes.size() == 1
          ? "With this one event reversed, a replay of the whole model passes."
          : fmt::format("With these {} events reversed, a replay of the whole model passes. It "
                        "fails again if any one is left out.",
                        causes.size())};
  std::ranges::move(findings_on_equivalents(causes), std::back_inserter(findings));
  const auto is_uniform_draw = [](const NamedCause& cause) {
    return cause.kind == ChanceKind::draw && cause.is_uniform;
  };
  constexpr std::size_t many_causes = 10;
  const std::string next = "; `sosie localize` looks for a member that is to blame.";
  if (causes.size() > many_causes) {
    findings.push_back("So many causes point to a weak system rather than to bad luck" + next);
  } else if (std::ranges::none_of(causes, &NamedCause::is_unlikely)) {
    findings.push_back(
        std::ranges::any_of(causes, is_uniform_draw)
            ? "A uniform draw does not show how rare the failure is; `sosie check` estimates that."
            : "No cause is an unlikely event, so the failure may be a common one" + next);
  }
  return findings;
}

std::vector<std::string> findings_without_causes(const ExplainReport& report) {
  const std::string next =
      "Look for the cause in the model or its settings; `sosie localize` finds a member that is to "
      "blame.";
  if (std::reduce(report.events.begin(), report.events.end()) == 0) {
    return {
        "No draw can mend this run: up to the violation, the goal depends on no draw, loss, "
        "turn order or team draw.",
        next};
  }
  std::string searched = fmt::format(
      "The search made {} among the {} that the goal depends on, with a few values for each; "
      "--replays sets its budget.",
      counted(report.replays, "replay"), searched_events(report));
  if (report.undecided_replays > 0) {
    searched +=
        fmt::format(" {} ended in a fault of the model or at the step limit, and so did not pass.",
                    counted(report.undecided_replays, "replay"));
  }
  if (report.unconfirmed_size) {
    return {fmt::format("No minimal set of causes was confirmed, although reversing {} mends the "
                        "run.",
                        counted(static_cast<std::int64_t>(*report.unconfirmed_size), "event")),
            searched, next};
  }
  return {"No draw, loss, turn order or team draw was found whose reversal mends this run.",
          searched, next};
}

std::string risk_text(double risk, const Range& interval) {
  return fmt::format("{:.3f} [{:.3f}, {:.3f}]", risk, std::floor(interval.low * 1000) / 1000,
                     std::ceil(interval.high * 1000) / 1000);
}

std::string changes_of(const CriticalTransition& critical) {
  std::vector<std::string> changes;
  for (std::size_t at = 0; at < std::min(critical.before.size(), critical.after.size()); ++at) {
    changes.push_back(fmt::format("{} from {} to {}", critical.before[at].name,
                                  critical.before[at].value, critical.after[at].value));
  }
  const std::string movers =
      critical.movers.empty() ? "" : ", by " + join(critical.movers, ", ") + ",";
  return fmt::format("transition {} of {}{} changed {}", with_commas(critical.step),
                     with_commas(critical.steps), movers,
                     changes.empty() ? "no variable" : first_few(changes));
}

void tell_critical_transition(const ExplainReport& report, Story& story) {
  const CriticalTransition& critical = *report.critical;
  const std::string before = risk_text(critical.risk_before, critical.interval_before);
  const std::string after = risk_text(critical.risk_after, critical.interval_after);
  const std::string when = moment(report, critical.time);
  if (critical.kind == CriticalTransition::Kind::from_start) {
    story.findings.push_back(fmt::format(
        "Failure was near certain from the start, with a probability of {}. No transition is to "
        "blame.",
        before));
  } else if (critical.kind == CriticalTransition::Kind::passing_of_time) {
    story.events.push_back({when, "", "failure became near certain while nothing happened"});
    story.findings.push_back(
        fmt::format("The probability of failure was {} when the run entered that state, after {}, "
                    "and {} by then.",
                    before, counted(critical.step, "transition"), after));
  } else {
    story.events.push_back({when, place_of(report, critical.line), changes_of(critical)});
    story.findings.push_back(
        fmt::format("{} Its probability was {} before this transition, and {} after it.",
                    critical.is_last ? "Failure was open until the last transition."
                                     : "From then on, failure was near certain.",
                    before, after));
  }
  story.findings.push_back(fmt::format("Each interval has {:g}% confidence, from {} of the run.",
                                       100 * report.options.confidence,
                                       counted(critical.clones, "fresh clone")));
  if (critical.cut_off > 0) {
    story.findings.push_back(
        fmt::format("The step limit has cut off {}. They count as passing, and the intervals hold "
                    "either way.",
                    counted(critical.cut_off, "clone")));
  }
  if (critical.untried_states > 0) {
    story.findings.push_back(
        fmt::format("The run is long, and the risk may have been lower in {} that were not tried.",
                    counted(critical.untried_states, "later state")));
  }
}

void tell_causes(const ExplainReport& report, std::size_t most_causes, Story& story) {
  story.events = rows_of_causes(report, report.explanations.front(), most_causes, false);
  story.findings = findings_on_causes(report.explanations.front());
  for (const NamedCauses& causes : std::span(report.explanations).subspan(1)) {
    story.other_explanations.push_back(
        {causes.size() == 1 ? "It also passes with only this reversed:"
                            : fmt::format("It also passes with these {} reversed:", causes.size()),
         rows_of_causes(report, causes, most_causes, true)});
  }
}

/// Puts the violation among the events, at its time.
void tell_violation(const ExplainReport& report, Story& story) {
  const double time = report.violation->time;
  std::ptrdiff_t position = std::ssize(story.events);
  if (!report.explanations.empty()) {
    const NamedCauses& causes = report.explanations.front();
    const auto later = std::ranges::find_if(
        causes, [&](const NamedCause& cause) { return static_cast<double>(cause.tick) > time; });
    if (later != causes.end()) {
      position = std::min(position, later - causes.begin());
      story.findings.emplace_back("The causes after the violation would make the run fail again.");
    }
  }
  story.events.insert(story.events.begin() + position,
                      {moment(report, time), "", violation_text(report)});
}

std::vector<std::string> findings_without_story(const ExplainReport& report) {
  switch (report.finding) {
    case Finding::passes:
      return {"There is nothing to explain. Without --run, the first run that fails is taken."};
    case Finding::cut_off:
      return {"There is no failure to explain. --max-steps raises the limit."};
    case Finding::none_fails:
      return {fmt::format("There is nothing to explain. {} looks at more runs.",
                          report.options.runs ? "A greater --runs" : "--max-runs")};
    case Finding::unexplained:
      return findings_without_causes(report);
    default:
      return {};
  }
}

}  // namespace

std::string violation_text(const ExplainReport& report) {
  const explanation::Violation& violation = *report.violation;
  std::string text = violation.is_timeout ? "time ran out" : "the goal broke";
  if (violation.is_unbounded) {
    text = "the target could no longer be reached";
  }
  std::vector<std::string> whom = report.members;
  std::ranges::move(equations(violation.elements), std::back_inserter(whom));
  if (!whom.empty()) {
    text += " for " + first_few(whom);
  }
  if (violation.since) {
    text += fmt::format(" (due since {})", moment(report, *violation.since));
  }
  return violation.values.empty() ? text
                                  : text + ", with " + first_few(equations(violation.values));
}

Story story_of(const ExplainReport& report, std::size_t most_causes) {
  Story story{which_run_of(report)};
  if (!report.explanations.empty()) {
    tell_causes(report, most_causes, story);
  } else if (report.critical) {
    tell_critical_transition(report, story);
  } else {
    story.findings = findings_without_story(report);
  }
  if (report.violation) {
    tell_violation(report, story);
  }
  if (report.interrupted) {
    story.findings.emplace_back("The search was interrupted, and might have found more.");
  }
  for (Row command :
       {Row{report.failing_runs > 0 ? "the failing run:" : "the run:", report.replay_command},
        Row{"save the causes:", report.save_command},
        Row{"the mended run:", report.mended_command}}) {
    if (!command[1].empty()) {
      story.commands.push_back(std::move(command));
    }
  }
  return story;
}

Grid ranking_of_causes(const ExplainReport& report) {
  Grid grid{fmt::format("Causes were found in {} of {}", with_commas(report.explained_runs),
                        counted(report.searched_runs, "failing run")),
            {false, false, true, true, true, false},
            {{"runs", "as best", "entity", "place", "event", "example"}}};
  for (const subjects::RankedCause& cause : report.ranking) {
    const std::string event = cause.kind == ChanceKind::loss ? "loss in " + cause.code : cause.code;
    grid.rows.push_back({with_commas(cause.runs + cause.other_runs), with_commas(cause.runs),
                         cause.entity, place_of(report, cause.line),
                         cause.is_absence ? "missing from the team" : event,
                         fmt::format("run {}", cause.example_run)});
  }
  return grid;
}

}  // namespace sosie::report
