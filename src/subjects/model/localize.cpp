// The steps of `localize`. Every job first measures the system as it is. Then:
//
//   with a baseline       the differences from it are searched;
//   with a `team` block   teams are ranked, and interventions judge what teams cannot;
//   otherwise             interventions come first, and parts follow if they behave like the whole.

#include "subjects/model/localize.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "analyses/localization/accusations.hpp"
#include "analyses/localization/intervention/parts.hpp"
#include "analyses/localization/intervention/peers.hpp"
#include "analyses/localization/intervention/singled_out.hpp"
#include "analyses/localization/intervention/twins.hpp"
#include "analyses/localization/repeated_teams.hpp"
#include "analyses/localization/teams.hpp"
#include "formats/spectra/reader.hpp"
#include "formats/table/workbooks.hpp"
#include "runs/ranks/runs.hpp"
#include "subjects/model/localize_differences.hpp"
#include "subjects/model/localize_notes.hpp"
#include "subjects/model/localize_parts.hpp"
#include "subjects/model/localize_unjudged.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

/// The runs that measure the whole system. Those of a program cost far more.
constexpr std::int64_t runs_of_whole = 2000;
constexpr std::int64_t runs_of_whole_program = 500;
/// The most runs of one version in a step of a search, or in a confirmation.
constexpr std::int64_t most_runs_of_version = 16384;
constexpr std::int64_t most_runs_of_program = 4096;
constexpr std::int64_t runs_to_see_an_end = 8;

localization::Sampling sampling_for(const LocalizeReport& report,
                                    const std::atomic<bool>* interrupt) {
  return {localization::SamplingEffort::thorough,
          random::derive(report.seed, random::key_of("ranking")), report.timing.threads, interrupt};
}

void add_ranking(LocalizeReport& report, std::optional<localization::Assessment> known,
                 const std::atomic<bool>* interrupt = nullptr) {
  const localization::Sampling sampling = sampling_for(report, interrupt);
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

class LocalizeJob {
 public:
  LocalizeJob(LocalizedVersions& versions, const LocalizeOptions& options,
              const Execution& execution, LocalizeReport& report)
      : versions_(versions),
        model_(versions.given()),
        entity_table_(model_.subject.entity_table()),
        options_(options),
        execution_(execution),
        report_(report),
        experiments_(model_.objective, execution, options.runs.value_or(limits::count)),
        interventions_{
            experiments_,
            [&versions](const localization::ChangeSet& mended) {
              return versions.version_with(mended);
            },
            report.spectra.graph,
            options.confidence,
            report.findings,
            report.notes,
            model_.subject.states() != nullptr ? most_runs_of_program : most_runs_of_version} {}

  void run() {
    report_.spectra.graph = model_.graph;
    if (model_.objective.is_expectation()) {
      report_.spectra.outcomes = Spectra::Outcomes::measures;
    }
    report_.harm_unit = experiments_.unit();
    report_.notes = notes_on_direction(model_.objective);
    try {
      judge();
    } catch (const localization::VersionFailure& failed) {
      report_.failure = failed_run_of(failed.failure, failed.version);
    }
    report_.runs = experiments_.runs();
    report_.cut_off += experiments_.cut_off();
    report_.interrupted = report_.interrupted || experiments_.is_interrupted();
    add_notes_on_runs(report_, model_.request.max_steps);
    std::ranges::sort(report_.findings.accusations, {}, [](const auto& accusation) {
      return std::pair(-accusation.harm, accusation.entities);
    });
    set_aside_failed_experiments();
    tidy_unjudged(report_.findings);
  }

 private:
  void judge() {
    if (options_.baseline) {
      judge_against_baseline();
      return;
    }
    prepare("");
    report_.findings.whole = value_of("");
    if (options_.method != localization::Method::bayes) {
      rank_teams();
      add_not_varied_by_teams(report_);
    } else if (localization::draws_teams(entity_table_)) {
      judge_with_teams();
    } else {
      judge_whole_system();
    }
  }

  void prepare(const std::string& name) {
    const localization::Version version = versions_.version_named(name);
    LocalizedModel& model = versions_.named(name);
    model.subject.origin().prepare(model.subject, model.simulator().observation(), version.request,
                                   or_never(execution_.interrupt), report_.warnings);
  }

  std::optional<localization::GoalValue> value_of(const std::string& name) {
    const localization::Version version = versions_.version_named(name);
    constexpr std::int64_t share_of_runs = 10;
    const std::int64_t runs =
        std::min(model_.subject.states() != nullptr ? runs_of_whole_program : runs_of_whole,
                 (options_.runs.value_or(limits::count) + share_of_runs - 2) / share_of_runs);
    const bool may_not_end = !model_.subject.model().last_tick() &&
                             horizon_of(model_.goal) == infinity &&
                             version.request.max_steps >= limits::default_max_steps;
    if (may_not_end && runs > runs_to_see_an_end) {
      const std::int64_t cut_off = experiments_.cut_off();
      const auto value = experiments_.value_of(version, runs_to_see_an_end, options_.confidence);
      if (experiments_.cut_off() - cut_off == runs_to_see_an_end) {
        are_runs_endless_ = true;
        return value;
      }
    }
    return experiments_.value_of(version, runs, options_.confidence);
  }

  /// Returns whether runs are endless, so that experiments on them would only waste time.
  bool give_up_if_endless() {
    if (are_runs_endless_) {
      std::vector<EntityId> all(model_.graph.entities.size());
      std::iota(all.begin(), all.end(), 0);
      interventions_.add_unjudged(all, "no run came to an end; give the goal a bound");
    }
    return are_runs_endless_;
  }

  void judge_against_baseline() {
    report_.findings.by_intervention = true;
    list_attributes(model_, true, report_.findings);
    const localization::BaselineDifferences differences =
        differences_from_baseline(versions_, report_.spectra.graph);
    const std::string baseline = LocalizedVersions::baseline_name;
    prepare("");
    prepare(baseline);
    report_.findings.whole = value_of("");
    report_.findings.baseline = value_of(baseline);
    if (!give_up_if_endless()) {
      explain_drop(interventions_, versions_.version_named(baseline), differences);
    }
  }

  void judge_with_teams() {
    if (!rank_teams()) {
      return;
    }
    judge_teams(experiments_, versions_.version_named(""), entity_table_, report_.spectra,
                options_.confidence, sampling_for(report_, execution_.interrupt), report_.ranking,
                report_.findings);
    const std::unique_ptr<localization::TeamBuilder> builder =
        localization::block_teams(entity_table_);
    std::vector<bool> is_suspect(model_.graph.entities.size());
    for (const localization::Ranked& ranked : report_.ranking) {
      is_suspect[ranked.entity] = ranked.teams > 0 && !builder->can_vary(ranked.entity);
    }
    for (const localization::Accusation& accusation : report_.findings.accusations) {
      for (const EntityId twin : twins_in(accusation, report_.ranking)) {
        is_suspect[twin] = true;
      }
    }
    if (!are_runs_endless_) {
      intervene_beside_teams(is_suspect);
    }
    add_not_varied_by_teams(report_);
    drop_ranking_in_other_unit();
  }

  void intervene_beside_teams(const std::vector<bool>& is_suspect) {
    localization::Findings& findings = report_.findings;
    if (!has_suspects()) {
      // One broken member of every team can fail them all, and leave them only their margins.
      experiments_.score_by(model_.objective.is_expectation()
                                ? localization::HarmUnit::measure
                                : localization::HarmUnit::probability);
    }
    std::vector<localization::Accusation> of_teams = std::exchange(findings.accusations, {});
    intervene(localization::find_singled_out(entity_table_, model_.graph, model_.goal).by_events,
              is_suspect);
    narrow_to_accused_twins(of_teams, report_.ranking, findings);
    std::ranges::move(of_teams, std::back_inserter(findings.accusations));
  }

  [[nodiscard]] bool has_suspects() const {
    return !report_.findings.accusations.empty() || !report_.findings.unconfirmed.empty();
  }

  void set_aside_failed_experiments() {
    if (experiments_.unit() == localization::HarmUnit::probability) {
      add_with_no_passing_run(experiments_.value_of_score(0), report_.findings);
    }
  }

  void drop_ranking() {
    report_.findings.by_intervention = true;
    report_.harm_unit = experiments_.unit();
    report_.ranking.clear();
    std::erase_if(report_.notes, [&](const std::string& note) {
      return std::ranges::count(notes_on_teams_, note) > 0;
    });
  }

  /// A report has one unit for all its harms, and those of accusations come first.
  void drop_ranking_in_other_unit() {
    if (has_suspects() && report_.harm_unit != experiments_.unit()) {
      drop_ranking();
    }
  }

  void judge_whole_system() {
    localization::Findings& findings = report_.findings;
    findings.by_intervention = true;
    if (give_up_if_endless()) {
      return;
    }
    localization::SingledOut singled_out =
        localization::find_singled_out(entity_table_, model_.graph, model_.goal);
    const std::vector<bool> may_differ = kinds_that_may_differ(model_, singled_out.by_behaviour);
    std::vector<bool> is_suspect(model_.graph.entities.size());
    for (const EntityId entity :
         entities_of(entity_table_, localization::whole_team(entity_table_))) {
      is_suspect[entity] = true;
    }
    std::optional<std::string> objection = objection_from_model(model_);
    experiments_.hold_back(objection && !options_.saves_spectra ? 0 : experiments_.runs_left() / 3);
    const localization::Version typical = intervene(std::move(singled_out.by_events), is_suspect);
    experiments_.hold_back(0);
    report_.harm_unit = experiments_.unit();
    if (!objection) {
      objection = experiments_.is_interrupted()
                      ? "the job was interrupted"
                      : objection_from_runs(interventions_, entity_table_);
    }
    if (objection) {
      add_with_own_behaviour(may_differ, *objection, report_);
      if (options_.saves_spectra) {
        report_.warnings.emplace_back("the saved spectra are of parts, which may mislead, since " +
                                      *objection);
        run_teams();
      }
      return;
    }
    judge_parts(typical, may_differ);
  }

  void judge_parts(const localization::Version& typical, const std::vector<bool>& may_differ) {
    if (!rank_teams()) {
      return;
    }
    const std::optional<localization::GoalValue>& whole = report_.findings.whole;
    separate_accused_from_twins(report_.findings, report_.ranking);
    if (!has_suspects() && whole && whole->estimate == experiments_.value_of_score(0)) {
      experiments_.score_by(report_.harm_unit);
    }
    confirm_suspects_of_parts(interventions_, entity_table_, typical, may_differ, report_.ranking);
    set_aside_failed_experiments();
    report_.findings.ranks_parts = true;
    for (EntityId entity = 0; entity < model_.graph.entities.size(); ++entity) {
      if (!may_differ[model_.graph.entities[entity].kind]) {
        report_.findings.cleared.push_back(entity);
      }
    }
    const bool has_accused_by_margin = experiments_.unit() != localization::HarmUnit::probability &&
                                       !report_.findings.accusations.empty();
    if (report_.has_no_passing_team() && !has_accused_by_margin) {
      add_with_own_behaviour(may_differ, "no part that was tried met the goal", report_);
      drop_ranking();
    } else {
      drop_ranking_in_other_unit();
    }
  }

  localization::Version intervene(std::vector<localization::Change> by_events,
                                  const std::vector<bool>& is_suspect) {
    list_attributes(model_, false, report_.findings);
    add_beyond_interventions(model_, is_suspect, report_);
    return compare_with_peers(interventions_, model_.subject.model(), model_.columns,
                              std::move(by_events), is_suspect);
  }

  /// Fills the spectra. Throws `VersionFailure`.
  localization::Experiment run_teams() {
    localization::Options options = static_cast<const localization::Options&>(options_);
    if (options.runs) {
      // The rest is for confirmations.
      const std::int64_t fifths = options.method == localization::Method::bayes ? 3 : 5;
      options.runs = std::min(experiments_.runs_left(),
                              std::max<std::int64_t>(1, experiments_.runs_left() * fifths / 5));
    }
    if (options.runs == 0) {
      return {};
    }
    Execution execution = execution_;
    if (execution.on_progress) {
      execution.on_progress = [&](std::int64_t runs) {
        execution_.on_progress(experiments_.runs() + runs);
      };
    }
    localization::Experiment experiment = run_experiment(
        model_.simulator(), model_.request, entity_table_, model_.objective, options, execution);
    const localization::TrialLog& log = experiment.log;
    experiments_.add_runs(log.runs);
    report_.cut_off += log.cut_off;
    if (log.failure) {
      throw localization::VersionFailure(log.failure->failure, with_team(log.failure->team));
    }
    if (log.first_set_aside) {
      const FailedRun first =
          failed_run_of(log.first_set_aside->failure, with_team(log.first_set_aside->team));
      const Diagnostic warning =
          fmt::format("{} left out because the model fails in them; the first:",
                      counted(log.teams_set_aside, "partial team"));
      report_.warnings.push_back(
          warning.with_note(first.diagnostic).with_note("replay it with: " + first.replay));
    }
    report_.spectra = experiment.spectra;
    return experiment;
  }

  /// Returns whether there were runs left for it.
  bool rank_teams() {
    localization::Experiment experiment = run_teams();
    if (experiment.spectra.graph.entities.empty()) {
      return false;
    }
    report_.findings.by_intervention = false;
    report_.is_settled = experiment.settled.has_value();
    const auto earlier_notes = std::ssize(report_.notes);
    std::ranges::move(notes_on_experiment(experiment, options_.method),
                      std::back_inserter(report_.notes));
    add_ranking(report_, std::move(experiment.settled), execution_.interrupt);
    notes_on_teams_.assign(report_.notes.begin() + earlier_notes, report_.notes.end());
    return true;
  }

  localization::Version with_team(const Team& team) {
    localization::Version version = versions_.version_named("");
    version.request.setup.team = team;
    return version;
  }

  FailedRun failed_run_of(const RunFailure& failure, const localization::Version& version) {
    const LocalizedModel& model = versions_.named(version.simulator_name);
    return {
        failure.run, failure.diagnostic,
        model.subject.replay_command(model.settings, version.request, {model.goal}, failure.run)};
  }

  LocalizedVersions& versions_;
  LocalizedModel& model_;
  const EntityTable& entity_table_;
  const LocalizeOptions& options_;
  const Execution& execution_;
  LocalizeReport& report_;
  localization::PairedExperiments experiments_;
  localization::Interventions interventions_;
  std::vector<std::string> notes_on_teams_;
  bool are_runs_endless_ = false;
};

}  // namespace

LocalizeReport localize_model(const ModelOptions& model, const LocalizeOptions& options,
                              Execution execution,
                              const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  LocalizeReport report{model.path, options.method, model.seed, options.confidence};
  report.timing.threads = execution.threads;
  LocalizedVersions versions(model, options);
  report.warnings = versions.warnings();
  report.settings = versions.given().settings;
  report.goal_title = versions.given().goal.title();
  report.goal_text = versions.given().goal.text;
  if (progress) {
    execution.on_progress = [&](std::int64_t runs) { progress({.runs = runs}); };
  }
  LocalizeJob(versions, options, execution, report).run();
  report.timing.compile_seconds = versions.compile_seconds();
  stopwatch.stop(report.timing, execution.rank_pool);
  return report;
}

ranks::Service service_for_localize(const ModelOptions& model, const LocalizeOptions& options) {
  return ranks::service_for_runs(
      [=, versions = std::shared_ptr<LocalizedVersions>()](const std::string& briefing) mutable {
        if (!versions) {
          versions = std::make_shared<LocalizedVersions>(model, options);
        }
        if (briefing.empty()) {
          const localization::Version given = versions->version_named("");
          return ranks::Stage{given.simulator, given.request};
        }
        auto [name, setup] = localization::read_briefing(briefing);
        localization::Version version = versions->version_named(name);
        version.request.setup = std::move(setup);
        return ranks::Stage{version.simulator, version.request};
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
  judge_spectra(report.spectra, options.confidence, sampling_for(report, nullptr), report.ranking,
                report.findings);
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::subjects
