#include "subjects/model/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "runs/ranks/runs.hpp"
#include "subjects/model/absent_reads.hpp"
#include "subjects/model/slice_guard.hpp"
#include "subjects/model/sliced_simulator.hpp"
#include "subjects/model/violation.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

Settings constants_of(Settings settings) {
  std::erase_if(settings, [](const Setting& setting) { return setting.is_attribute(); });
  return settings;
}

class CheckCommand {
 public:
  CheckCommand(const ModelOptions& model, const estimation::Options& options,
               const Execution& execution)
      : model_(model),
        options_(options),
        execution_(execution),
        inputs_(model),
        points_(expand_settings(model.settings)),
        report_{.model = model.path, .seed = model.seed, .timing = {execution.threads}} {}

  CheckReport run(const std::function<void(const Progress&)>& progress) {
    // A mistake in a later point should not come to light after an hour of runs.
    for (std::size_t at = 1; at < points_.size() && !is_interrupted(); ++at) {
      read(points_[at]);
      static_cast<void>(subject_->request(points_[at], goals_));
    }
    for (std::size_t at = 0; at < points_.size() && !report_.failure && !report_.interrupted;
         ++at) {
      read(points_[at]);
      point_ = at;
      check_point(points_[at], [&](std::int64_t runs, std::optional<std::int64_t> total) {
        if (progress) {
          progress({at, points_.size(), runs, total});
        }
      });
      report_.interrupted |= at + 1 < points_.size() && is_interrupted();
    }
    retire_engine();
    return std::move(report_);
  }

  /// Prepares the runs that another rank makes. A briefing has the number of a point, and then
  /// those of the goals.
  ranks::Stage stage_for(const std::string& briefing) {
    std::istringstream numbers(briefing);
    numbers >> point_;
    const Batch batch(std::istream_iterator<std::size_t>(numbers), {});
    read(points_.at(point_));
    slice_for(subject_->request(points_[point_], goals_));
    const std::vector<Property> goals = set_engine(batch);
    return {engine_.get(), subject_->request(points_[point_], goals)};
  }

 private:
  /// Positions among the goals.
  using Batch = std::vector<std::size_t>;
  using Answers = std::vector<std::optional<CheckedGoal>>;

  [[nodiscard]] bool is_interrupted() const { return or_never(execution_.interrupt); }

  void retire_engine() {
    if (const std::optional<double> seconds = engine_ ? engine_->compile_seconds() : std::nullopt) {
      report_.timing.compile_seconds = report_.timing.compile_seconds.value_or(0) + *seconds;
    }
    engine_.reset();
  }

  /// Attributes are part of a request, so only a change of constants reads the model again.
  void read(const Settings& settings) {
    if (subject_ && constants_ == constants_of(settings)) {
      return;
    }
    retire_engine();
    sliced_.reset();
    constants_ = constants_of(settings);
    subject_ = std::make_unique<LoadedModel>(model_, inputs_, settings);
    report_.skipped.clear();
    goals_ = model_.properties.empty()
                 ? subject_->stored_properties(report_.refusals, &report_.skipped)
                 : subject_->asked_properties(&report_.refusals);
    if (report_.refusals.empty()) {
      subject_->require_all_settings_used();
    }
    if (goals_.empty() && report_.refusals.empty()) {
      const InputError error("there is nothing to check: the model has no goal",
                             hint_at_goals(subject_->kind()));
      throw error.with_notes({report_.skipped.begin(), report_.skipped.end()});
    }
    for (const Property& goal : goals_) {
      if (goal.display && !goal.display->kept) {
        throw InputError(goal.span, "this query asks for runs, and not for a number",
                         "`sosie simulate` shows them");
      }
    }
    report_.time_name = subject_->kind().time_name;
  }

  void check_point(const Settings& settings, const estimation::Progress& progress) {
    if (goals_.empty()) {
      return;
    }

    const Request request = subject_->request(settings, goals_);
    require_members_present(subject_->entity_table(), request.setup.team, goals_);
    if (report_.warnings.empty()) {
      report_.warnings = inputs_.origin->warnings();
      std::ranges::move(subject_->warnings(request.setup), std::back_inserter(report_.warnings));
    }
    if (point_ == 0) {
      seed_trial_ =
          subject_->origin().prepare(*subject_, {.goals = goals_, .program = subject_->states()},
                                     request, or_never(execution_.interrupt), report_.warnings);
    }
    slice_for(request);
    if (point_ == 0) {
      std::ranges::move(warnings_on_absent_members(sliced_->entity_table(), request.setup.team),
                        std::back_inserter(report_.warnings));
    }
    Answers answers(goals_.size());
    for (const Batch& batch : batches(settings)) {
      const std::optional<FailedRun> failure = answer(batch, settings, progress, answers);
      if (failure && subject_->kind().has_separate_queries && goals_.size() > 1) {
        answer_each(batch, settings, progress, answers);
      }
      report_.failure = report_.failure ? report_.failure : failure;
    }
    CheckedPoint point{settings};
    for (std::optional<CheckedGoal>& goal : answers) {
      if (goal) {
        point.goals.push_back(std::move(*goal));
      }
    }
    if (!point.goals.empty()) {
      withdraw_intervals_if_seed_unused(point, request);
      report_.points.push_back(std::move(point));
    }
  }

  /// All goals share their runs, but a query that may never end does not get the step limit of one
  /// that must.
  [[nodiscard]] std::vector<Batch> batches(const Settings& settings) const {
    std::map<std::int64_t, Batch> by_limit;
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      const bool has_own = subject_->kind().has_separate_queries;
      by_limit[has_own ? subject_->request(settings, {goals_[goal]}).max_steps : 0].push_back(goal);
    }
    std::vector<Batch> all;
    std::ranges::transform(by_limit, std::back_inserter(all),
                           [](const auto& entry) { return entry.second; });
    return all;
  }

  void slice_for(const Request& request) {
    if (!sliced_) {
      sliced_.emplace(*subject_, goals_, request.setup);
    }
  }

  /// Makes the simulator for a batch, unless it is there already, and gives the goals of the batch.
  std::vector<Property> set_engine(const Batch& batch) {
    std::vector<Property> goals(batch.size());
    std::ranges::transform(batch, goals.begin(), [&](std::size_t goal) { return goals_.at(goal); });
    if (!engine_ || batch != batch_of_engine_) {
      retire_engine();
      batch_of_engine_ = batch;
      engine_ = std::make_unique<SlicedSimulator>(
          *subject_, *sliced_,
          engine::Observation{.goals = goals,
                              .reports_times = options_.keeps_distributions,
                              .program = subject_->states()});
      if (const std::optional<Diagnostic>& warning = engine_->warning()) {
        add_once(report_.warnings, *warning);
      }
    }
    return goals;
  }

  std::optional<FailedRun> answer(const Batch& batch, const Settings& settings,
                                  const estimation::Progress& progress, Answers& answers) {
    if (report_.interrupted) {
      return std::nullopt;
    }
    const std::vector<Property> goals = set_engine(batch);
    Execution execution = execution_;
    execution.briefing = fmt::format("{} {}", point_, fmt::join(batch, " "));
    const Request request = subject_->request(settings, goals);
    estimation::Result result = estimation::check(
        *engine_, request, goals, subject_->model().is_discrete(), options_, execution, progress);
    finish_whole_runs(result, request);
    report_.interrupted = result.end.interrupted;
    for (std::size_t at = 0; at < result.goals.size(); ++at) {
      estimation::GoalResult& goal = result.goals[at];
      add_notes(goal.notes, goals[at]);
      goal.is_approximate |= are_runs_in_doubt();
      std::string replay = goal.failing_run ? subject_->replay_command(
                                                  settings, request, {goals[at]}, *goal.failing_run)
                                            : "";
      std::optional<FailingMembers> members =
          goal.failing_run ? failing_members(goals[at], request, *goal.failing_run) : std::nullopt;
      answers[batch[at]] = {std::move(goal), std::move(replay), std::move(members)};
    }
    if (!result.end.failure) {
      return std::nullopt;
    }
    const RunFailure& failure = *result.end.failure;
    std::vector<Property> open_goals;
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
      if (failure.goals[goal]) {
        open_goals.push_back(goals[goal]);
      }
    }
    const std::optional<SliceRecord>& record = inputs_.slice_record;
    const std::optional<std::string> doubt = record ? doubt_about(*record) : std::nullopt;
    return FailedRun{failure.run, doubt ? failure.diagnostic.with_note(*doubt) : failure.diagnostic,
                     subject_->replay_command(settings, request, open_goals, failure.run)};
  }

  std::optional<FailingMembers> failing_members(const Property& goal, const Request& request,
                                                std::int64_t run) {
    const auto* formula = std::get_if<PathFormula>(&goal.subject);
    if (formula == nullptr || !has_for_all(*formula) || is_interrupted()) {
      return std::nullopt;
    }
    const bool failing_outcome = goal.threshold && !goal.threshold->is_lower_bound();
    std::optional<explanation::Violation> violation;
    try {
      violation =
          violation_in_slice(*subject_, sliced_.value().entity_table(),
                             {goal, failing_outcome, request, run}, or_never(execution_.interrupt));
    } catch (const Interrupted&) {
      report_.interrupted = true;
    } catch (const InputError&) {
      // What a replay watches may take it over a limit. The estimate stands without the names.
      return std::nullopt;
    }
    if (!violation) {
      return std::nullopt;
    }
    FailingMembers members{{}, violation->time};
    for (const std::size_t constituent : violation->constituents) {
      members.names.push_back(subject_->entity_table().constituent_name(constituent));
    }
    for (const auto& [name, value] : violation->elements) {
      members.names.push_back(fmt::format("{} = {}", name, value));
    }
    return members.names.empty() ? std::nullopt : std::optional(std::move(members));
  }

  /// Makes the first unsliced runs even if the verdict needed fewer, so that a common fault shows.
  void finish_whole_runs(estimation::Result& result, const Request& request) {
    const auto has_cut_offs = [](const estimation::GoalResult& goal) { return goal.cut_off > 0; };
    if (result.goals.empty() || result.end.interrupted || options_.runs ||
        std::ranges::any_of(result.goals, has_cut_offs)) {
      return;
    }
    const std::int64_t made =
        std::ranges::max_element(result.goals, {}, &estimation::GoalResult::runs)->runs;
    result.end = engine_->finish_whole_runs(made, options_.max_runs.value_or(limits::count),
                                            request, execution_);
    if (result.end.failure) {
      result.goals.clear();
    }
  }

  /// The queries of one file have bounds of their own, and a fault may lie beyond most of them.
  void answer_each(const Batch& batch, const Settings& settings,
                   const estimation::Progress& progress, Answers& answers) {
    for (const std::size_t goal : batch) {
      if (const std::optional<FailedRun> failure = answer({goal}, settings, progress, answers)) {
        report_.warnings.push_back(fmt::format("{} has no answer: {}", goals_[goal].title(),
                                               failure->diagnostic.brief_cause()));
      }
    }
  }

  /// Whether they may not be independent runs of the model that the user means.
  [[nodiscard]] bool are_runs_in_doubt() const {
    return !seed_trial_.repeats_runs || (inputs_.slice_record && inputs_.slice_record->sampling);
  }

  /// A simulator that ignores its seed gives copies of one run, and those are no sample.
  void withdraw_intervals_if_seed_unused(CheckedPoint& point, const Request& request) {
    const auto has_varied = [](const CheckedGoal& goal) { return goal.result.runs_differ; };
    if (std::ranges::any_of(point.goals, has_varied)) {
      return;
    }
    const SeedUse use =
        subject_->origin().seed_use(*subject_, goals_, request, or_never(execution_.interrupt),
                                    point_ == 0 ? std::optional(seed_trial_) : std::nullopt);
    if (use.if_ignored) {
      add_once(report_.warnings, *use.if_ignored);
    }
    for (CheckedGoal& goal : point.goals) {
      goal.result.is_approximate |= use.is_unknown;
      if (use.if_ignored) {
        estimation::withdraw_interval(goal.result);
      }
    }
  }

  void add_notes(std::vector<std::string>& notes, const Property& asked) const {
    if (subject_->model().is_resolved_uniformly()) {
      notes.emplace_back(uniform_note);
    }
    const auto* formula = std::get_if<PathFormula>(&asked.subject);
    if (formula != nullptr && formula->condition) {
      notes.emplace_back("without `F`, `G` or a pattern, this is about the initial state only");
    }
    const std::optional<SliceRecord>& record = inputs_.slice_record;
    if (const std::optional<std::string> doubt = record ? doubt_about(*record) : std::nullopt) {
      notes.push_back(*doubt);
    }
  }

  ModelOptions model_;
  estimation::Options options_;
  Execution execution_;
  Inputs inputs_;
  std::vector<Settings> points_;
  std::size_t point_ = 0;
  CheckReport report_;
  Settings constants_;
  std::unique_ptr<LoadedModel> subject_;
  std::vector<Property> goals_;
  std::optional<SlicedModel> sliced_;
  std::unique_ptr<SlicedSimulator> engine_;
  Batch batch_of_engine_;
  SeedTrial seed_trial_;
};

}  // namespace

ranks::Service service_for_check(const ModelOptions& model, const estimation::Options& options) {
  return ranks::service_for_runs(
      [=, command = std::shared_ptr<CheckCommand>()](const std::string& briefing) mutable {
        command = command ? command : std::make_shared<CheckCommand>(model, options, Execution{});
        return command->stage_for(briefing);
      });
}

CheckReport run_check(const ModelOptions& model, const estimation::Options& options,
                      const Execution& execution,
                      const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  CheckReport report = CheckCommand(model, options, execution).run(progress);
  stopwatch.stop(report.timing, execution.rank_pool);
  return report;
}

}  // namespace sosie::subjects
