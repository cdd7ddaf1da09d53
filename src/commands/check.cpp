#include "commands/check.hpp"

#include <algorithm>

#include "commands/slice_guard.hpp"
#include "commands/sliced_subject.hpp"
#include "commands/warnings.hpp"

namespace sosie::commands {
namespace {

Settings constants_of(Settings settings) {
  std::erase_if(settings, [](const Setting& setting) { return setting.is_attribute(); });
  return settings;
}

class CheckCommand {
 public:
  CheckCommand(const ModelOptions& model, const check::Options& options, const Execution& execution)
      : model_(model),
        options_(options),
        execution_(execution),
        inputs_(model),
        report_{.model = model.path, .seed = model.seed, .timing = {execution.threads}} {}

  CheckReport run(const std::function<void(const Progress&)>& progress) {
    const std::vector<Settings> points = expand_settings(model_.settings);
    // A mistake in a later point should not come to light after an hour of runs.
    for (std::size_t at = 1; at < points.size() && !is_interrupted(); ++at) {
      read(points[at]);
      static_cast<void>(subject_->request(points[at], goals_));
    }
    for (std::size_t at = 0; at < points.size() && !report_.failure && !report_.interrupted; ++at) {
      read(points[at]);
      check_point(points[at], [&](std::int64_t runs, std::optional<std::int64_t> total) {
        if (progress) {
          progress({at, points.size(), runs, total});
        }
      });
      report_.interrupted |= at + 1 < points.size() && is_interrupted();
    }
    retire_engine();
    return std::move(report_);
  }

 private:
  [[nodiscard]] bool is_interrupted() const {
    return execution_.interrupt != nullptr && *execution_.interrupt;
  }

  void retire_engine() {
    if (const std::optional<double> seconds = engine_ ? engine_->compile_seconds() : std::nullopt) {
      report_.timing.compile_seconds = report_.timing.compile_seconds.value_or(0) + *seconds;
    }
    engine_.reset();
    sliced_.reset();
  }

  /// Attributes are part of a request, so only a change of constants reads the model again.
  void read(const Settings& settings) {
    if (subject_ && constants_ == constants_of(settings)) {
      return;
    }
    retire_engine();
    constants_ = constants_of(settings);
    subject_ = std::make_unique<Subject>(model_, inputs_, settings);
    goals_ = model_.properties.empty() ? subject_->stored_properties(report_.refusals)
                                       : subject_->asked_properties();
    if (report_.refusals.empty()) {
      subject_->require_all_settings_used();
    }
    if (goals_.empty() && report_.refusals.empty()) {
      throw InputError("there is nothing to check: the model has no goal",
                       "give one with -p, as in -p 'P=? [ F<=10 x>0 ]', or a file of them with "
                       "--properties");
    }
    report_.time_name = time_name(subject_->model());
  }

  void check_point(const Settings& settings, const check::Progress& progress) {
    if (goals_.empty()) {
      return;
    }
    const Model& model = subject_->model();
    const Request request = subject_->request(settings, goals_);
    if (report_.warnings.empty()) {
      report_.warnings = find_warnings(model, request.setup);
    }
    if (!engine_) {
      sliced_.emplace(*subject_, goals_, request.setup);
      engine_ = std::make_unique<engine::Engine>(
          sliced_->roster(),
          engine::Observation{.goals = goals_, .reports_times = options_.keeps_distributions},
          model_.executor);
    }
    check::Result result = check::check(*engine_, request, goals_, model.is_discrete(), options_,
                                        execution_, progress);
    report_.interrupted = result.end.interrupted;
    if (result.end.failure) {
      note_failure(*result.end.failure, settings, request);
      return;
    }
    CheckedPoint& point = report_.points.emplace_back(CheckedPoint{settings});
    for (check::GoalResult& goal : result.goals) {
      const Property& asked = goals_[point.goals.size()];
      add_notes(goal.notes, asked);
      std::string replay =
          goal.failing_run ? subject_->replay_command(settings, request, {asked}, *goal.failing_run)
                           : "";
      point.goals.push_back({std::move(goal), std::move(replay)});
    }
  }

  void add_notes(std::vector<std::string>& notes, const Property& asked) const {
    if (subject_->model().resolved_uniformly) {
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

  void note_failure(const RunFailure& failure, const Settings& settings, const Request& request) {
    std::vector<Property> open_goals;
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      if (failure.goals[goal]) {
        open_goals.push_back(goals_[goal]);
      }
    }
    report_.failure = {failure.run, failure.message,
                       subject_->replay_command(settings, request, open_goals, failure.run)};
  }

  const ModelOptions& model_;
  const check::Options& options_;
  const Execution& execution_;
  Inputs inputs_;
  CheckReport report_;
  Settings constants_;
  std::unique_ptr<Subject> subject_;
  std::vector<Property> goals_;
  std::optional<SlicedSubject> sliced_;
  std::unique_ptr<engine::Engine> engine_;
};

}  // namespace

CheckReport run_check(const ModelOptions& model, const check::Options& options,
                      const Execution& execution,
                      const std::function<void(const Progress&)>& progress) {
  const Stopwatch stopwatch;
  CheckReport report = CheckCommand(model, options, execution).run(progress);
  stopwatch.stop(report.timing);
  return report;
}

}  // namespace sosie::commands
