#include "subjects/model/localize.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analyses/localization/paired_experiment.hpp"
#include "analyses/localization/repeated_teams.hpp"
#include "formats/spectra/reader.hpp"
#include "formats/table/workbooks.hpp"
#include "runs/ranks/runs.hpp"
#include "subjects/model/absent_reads.hpp"
#include "subjects/model/localize_notes.hpp"
#include "subjects/model/slice_guard.hpp"
#include "subjects/model/sliced_model.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

Property choose_goal(LoadedModel& subject, const ModelOptions& model,
                     std::vector<Diagnostic>& warnings) {
  if (model.properties.size() > 1) {
    throw InputError("`localize` takes one goal");
  }
  if (!model.properties.empty()) {
    return std::move(subject.asked_properties().front());
  }
  const std::size_t stored = subject.stored_count();
  if (stored == 0) {
    throw InputError("there is no goal to localize for",
                     "give one with -p, as in -p 'P=? [ F<=10 x>0 ]'");
  }
  Property first = subject.property("1");
  if (stored > 1) {
    warnings.push_back(fmt::format("of {} goals the first, `{}`, is taken; -p names another",
                                   stored, first.title()));
  }
  return first;
}

void require_suspects(const LoadedModel& subject, const std::string& path) {
  const std::size_t count = subject.entity_table().constituents().size();
  if (count < 2) {
    throw InputError::about_file(
        path, fmt::format("`localize` compares teams of constituents, and this model has {}",
                          count == 0 ? "none" : "only one"));
  }
}

void require_probabilities(bool has_them, localization::Method method) {
  if (!has_them && method != localization::Method::bayes) {
    throw InputError(fmt::format("`{}` needs runs that pass or fail, not a measure",
                                 localization::name_of(method)),
                     "use a `P` goal, or the default method");
  }
}

Property checked_goal(LoadedModel& subject, const Settings& settings,
                      const localization::Options& options, std::vector<Diagnostic>& warnings) {
  require_suspects(subject, subject.options().path);
  if (subject.slice_record()) {
    require_fit_for(*subject.slice_record(), settings, true);
  }
  warnings = subject.warnings({});
  Property goal = choose_goal(subject, subject.options(), warnings);
  subject.require_all_settings_used();
  require_probabilities(!goal.is_expectation(), options.method);
  if (goal.threshold && goal.threshold->is_lower_bound() && options.minimize) {
    throw InputError(goal.span, "this goal asks for at least so much, and --minimize for less");
  }
  return goal;
}

/// All that the runs of an experiment need.
struct ExperimentSetup {
  ExperimentSetup(ModelOptions given, const localization::Options& options)
      : model(std::move(given)),
        inputs(model),
        settings(single_settings(model.settings)),
        subject(model, inputs, settings),
        goal(checked_goal(subject, settings, options, warnings)),
        objective(subject.model(), goal, options.minimize),
        request(subject.request(settings, objective.goals())),
        sliced(subject, objective.goals(), request.setup),
        engine(sliced.entity_table(), {.goals = objective.goals(), .program = subject.states()},
               model.executor) {
    require_members_present(subject.entity_table(), request.setup.team, {goal});
  }

  ModelOptions model;
  Inputs inputs;
  Settings settings;
  LoadedModel subject;
  std::vector<Diagnostic> warnings;
  Property goal;
  localization::Objective objective;
  Request request;
  SlicedModel sliced;
  engine::Engine engine;
};

FailedRun failed_run_of(const localization::TeamFailure& failed, const ExperimentSetup& setup) {
  Request request = setup.request;
  request.setup.team = failed.team;
  return {failed.failure.run, failed.failure.diagnostic,
          setup.subject.replay_command(setup.settings, request, {setup.goal}, failed.failure.run)};
}

void add_ranking(LocalizeReport& report, std::optional<localization::Assessment> known,
                 const std::atomic<bool>* interrupt = nullptr) {
  const localization::Sampling sampling{localization::SamplingEffort::thorough,
                                        random::derive(report.seed, random::key_of("ranking")),
                                        report.timing.threads, interrupt};
  try {
    report.ranking = localization::rank(report.spectra, report.method, report.confidence, sampling,
                                        std::move(known));
  } catch (const Interrupted&) {
    report.ranking = localization::rank(report.spectra, report.method, report.confidence,
                                        {localization::SamplingEffort::quick, sampling.stream});
    report.interrupted = true;
    report.notes.emplace_back(
        "the interrupt has cut the analysis short, so its probabilities and intervals are rough");
  }
  report.harm_unit = localization::harm_unit_of(report.spectra);
  add_notes_on_ranking(report);
}

}  // namespace

LocalizeReport localize_model(const ModelOptions& model, const localization::Options& options,
                              Execution execution,
                              const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  LocalizeReport report{model.path, options.method, model.seed, options.confidence};
  report.timing.threads = execution.threads;
  ExperimentSetup setup(model, options);
  report.warnings = setup.warnings;
  setup.subject.origin().prepare(setup.subject, setup.engine.observation(), setup.request,
                                 or_never(execution.interrupt), report.warnings);
  report.settings = setup.settings;
  report.goal_title = setup.goal.title();
  report.goal_text = setup.goal.text;
  if (progress) {
    execution.on_progress = [&](std::int64_t runs) { progress({.runs = runs}); };
  }
  localization::Experiment experiment =
      localization::run_experiment(setup.engine, setup.request, setup.subject.entity_table(),
                                   setup.objective, options, execution);

  const localization::TrialLog& log = experiment.log;
  report.runs = log.runs;
  report.cut_off = log.cut_off;
  report.is_settled = experiment.settled.has_value();
  report.interrupted = log.interrupted;
  if (log.failure) {
    report.failure = failed_run_of(*log.failure, setup);
  } else {
    report.notes =
        notes_on_experiment(experiment, setup.objective, options.method, setup.request.max_steps);
    if (log.first_set_aside) {
      const FailedRun first = failed_run_of(*log.first_set_aside, setup);
      const Diagnostic warning =
          fmt::format("{} left out because the model fails in them; the first:",
                      counted(log.teams_set_aside, "partial team"));
      report.warnings.push_back(
          warning.with_note(first.diagnostic).with_note("replay it with: " + first.replay));
    }
    report.spectra = std::move(experiment.spectra);
    add_ranking(report, std::move(experiment.settled), execution.interrupt);
  }
  report.timing.compile_seconds = setup.engine.compile_seconds();
  stopwatch.stop(report.timing, execution.rank_pool);
  return report;
}

ranks::Service service_for_localize(const ModelOptions& model,
                                    const localization::Options& options) {
  return ranks::service_for_runs(
      [=, setup = std::shared_ptr<ExperimentSetup>()](const std::string& briefing) mutable {
        if (!setup) {
          setup = std::make_shared<ExperimentSetup>(model, options);
        }
        ranks::Stage stage{&setup->engine, setup->request};
        if (!briefing.empty()) {
          stage.request.setup = localization::read_briefing(briefing).second;
        }
        return stage;
      });
}

LocalizeReport localize_spectra(const std::string& path, const localization::Options& options,
                                std::uint64_t seed, int threads) {
  const Stopwatch stopwatch;
  LocalizeReport report{path, options.method, seed, options.confidence};
  report.timing.threads = threads;
  spectra::GivenRoles roles;
  for (const std::string& column : options.columns) {
    spectra::add_given_role(column, roles);
  }
  Sources sources;
  report.spectra = read_spectra(table::load(path, sources), report.warnings, roles);
  if (options.method == localization::Method::bayes) {
    localization::pool_repeated_teams(report.spectra);
  }
  require_probabilities(report.spectra.outcomes != Spectra::Outcomes::measures, options.method);
  if (report.spectra.has_margins && options.method != localization::Method::bayes) {
    report.warnings.emplace_back(
        "a formula ignores the margins, and is misled if the default method chose these teams");
  }
  for (const Record& record : report.spectra.records) {
    report.runs += report.knows_runs() ? std::llround(record.runs) : 0;
  }
  add_ranking(report, std::nullopt);
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::subjects
