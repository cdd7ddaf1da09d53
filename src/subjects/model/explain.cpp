#include "subjects/model/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/explanation/failing_runs.hpp"
#include "subjects/model/critical_transition.hpp"
#include "subjects/model/explain_causes.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

using Finding = ExplainReport::Finding;

constexpr std::int64_t usual_max_runs = 10'000'000;
/// By default, the search for a failing run ends after this many turns of constituents.
constexpr double usual_max_turns = 1e9;
constexpr std::string_view usual_override_file = "mended.json";

explanation::Scan scan_for(const ExplainSetup& setup) {
  const ExplainOptions& options = setup.options;
  if (options.run || options.runs) {
    return {options.run.value_or(0), options.runs.value_or(1)};
  }
  // A step of any model takes at least as long as a few turns.
  const std::size_t turns =
      std::max<std::size_t>(setup.subject.entity_table().constituents().size(), 4);
  return {0, options.max_runs.value_or(usual_max_runs), true,
          options.max_runs ? infinity : usual_max_turns / static_cast<double>(turns)};
}

Finding finding_without_failure(const explanation::FailingRuns& found,
                                const ExplainOptions& options) {
  if (found.runs == 0) {
    return Finding::unknown;
  }
  if (found.cut_off == found.runs) {
    return Finding::cut_off;
  }
  return options.run ? Finding::passes : Finding::none_fails;
}

void explain_by_transition(ExplainSetup& setup, std::int64_t run, Execution execution,
                           const OnProgress& progress, ExplainReport& report) {
  report.run = run;
  report.violation = violation_in(setup.subject, setup.failing(run), or_never(execution.interrupt));
  report.finding = Finding::explained;
  if (setup.goal.is_expectation()) {
    report.notes.emplace_back("a critical transition is found only for a goal with a probability");
    return;
  }
  if (progress) {
    execution.on_progress = [&](std::int64_t clones) {
      progress({.runs = clones, .noun = "clone"});
    };
  }
  report.critical = critical_transition_in(setup.subject, setup.failing(run),
                                           setup.options.confidence, execution);
}

/// The command of `explain` that gives the same explanation again.
std::string explain_command_for(const ExplainSetup& setup, std::int64_t run) {
  constexpr std::string_view simulate = "sosie simulate";
  std::string command = "sosie explain" + setup.replay_command(run).substr(simulate.size());
  if (setup.options.minimize) {
    command += " --minimize";
  }
  if (setup.options.replays) {
    command += fmt::format(" --replays {}", *setup.options.replays);
  }
  return setup.model.slices ? command : command + " --no-slice";
}

void add_commands(const ExplainSetup& setup, std::int64_t run, ExplainReport& report) {
  const std::string messages = setup.subject.entity_table().links().empty() ? "" : " --messages";
  report.replay_command = setup.replay_command(run) + messages;
  if (report.explanations.empty()) {
    return;
  }
  const std::string file =
      shell_word(setup.options.output.value_or(std::string(usual_override_file)));
  if (!setup.options.output) {
    report.save_command = explain_command_for(setup, run) + " -o " + file;
  }
  report.mended_command = setup.replay_command(run) + " --force " + file + messages;
}

void add_explain_notes(const ExplainSetup& setup, const explanation::FailingRuns& found,
                       ExplainReport& report) {
  const ModelKind& kind = setup.subject.kind();
  if (!kind.are_goals_desired && !setup.goal.threshold && !setup.options.minimize) {
    report.notes.emplace_back(
        "a run fails here if the formula is false; if the formula describes the failure, add "
        "--minimize");
  }
  if (found.cut_off > 0 && report.finding != Finding::cut_off) {
    report.notes.push_back(
        fmt::format("the limit of {} has cut off {} before the goal was decided; see --max-steps",
                    counted(setup.request.max_steps, "step"), counted(found.cut_off, "run")));
  }
  if (setup.subject.model().is_resolved_uniformly()) {
    report.notes.emplace_back(uniform_note);
  }
  if (setup.options.output && !report.override_file) {
    report.notes.push_back(
        fmt::format("there are no causes to save, so {} is not written", *setup.options.output));
  }
}

void explain_runs(ExplainSetup& setup, const explanation::FailingRuns& found,
                  const Execution& execution, const OnProgress& progress, ExplainReport& report) {
  if (found.failing.empty()) {
    report.run = setup.options.run;
    report.finding = finding_without_failure(found, setup.options);
    return;
  }
  report.run = found.failing.front();
  try {
    if (report.has_overrides) {
      explain_by_causes(setup, found.failing, execution, progress, report);
    } else {
      explain_by_transition(setup, found.failing.front(), execution, progress, report);
    }
  } catch (const Interrupted&) {
    report.interrupted = true;
  }
  if (report.violation) {
    for (const std::size_t member : report.violation->constituents) {
      report.members.push_back(setup.subject.entity_table().constituent_name(member));
    }
  }
}

}  // namespace

ExplainReport explain_model(const ModelOptions& model, const ExplainOptions& options,
                            Execution execution, const OnProgress& progress) {
  const Stopwatch stopwatch;
  execution.rank_pool = nullptr;
  ExplainSetup setup(model, options);
  ExplainReport report{.model = model.path,
                       .seed = model.seed,
                       .options = options,
                       .settings = setup.settings,
                       .goal_title = setup.goal.title(),
                       .goal_text = setup.goal.text,
                       .time_name = std::string(setup.subject.kind().time_name),
                       .has_overrides = setup.subject.kind().has_overrides,
                       .warnings = setup.warnings,
                       .timing = {execution.threads}};

  Execution scanning = execution;
  if (progress) {
    scanning.on_progress = [&](std::int64_t runs) {
      progress({.runs = runs, .total = options.runs});
    };
  }
  engine::Engine engine(setup.sliced.entity_table(), {.goals = {setup.goal}}, model.executor);
  const explanation::FailingRuns found = explanation::find_failing_runs(
      engine, setup.request, setup.objective, scan_for(setup), scanning);
  report.runs = found.runs;
  report.failing_runs = std::ssize(found.failing);

  if (const std::optional<RunFailure>& fault = found.end.failure) {
    report.failure = {fault->run, fault->diagnostic, setup.replay_command(fault->run)};
  } else {
    explain_runs(setup, found, execution, progress, report);
    add_explain_notes(setup, found, report);
  }
  if (report.run) {
    add_commands(setup, *report.run, report);
  }
  report.interrupted = report.interrupted || or_never(execution.interrupt);
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::subjects
