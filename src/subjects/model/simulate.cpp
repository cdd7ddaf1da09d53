#include "subjects/model/simulate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/effects.hpp"
#include "runs/run_loop.hpp"
#include "subjects/model/run_filter.hpp"
#include "subjects/model/simulate_forcing.hpp"
#include "subjects/model/simulate_messages.hpp"
#include "subjects/model/slice_guard.hpp"
#include "subjects/model/violation.hpp"
#include "subjects/model/watches.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::subjects {
namespace {

/// How far a run goes when nothing says where it ends.
constexpr std::int64_t default_steps = 100;
/// To find the members for which a goal fails costs as much as dozens of short runs.
constexpr std::int64_t most_examined_failures = 200;

bool failing_outcome_of(const Property& goal) {
  return goal.threshold && !goal.threshold->is_lower_bound();
}

class SimulateCommand {
 public:
  /// `forcing` is null unless the run has overrides.
  SimulateCommand(const ModelOptions& model, const SimulateOptions& options, Inputs& inputs,
                  const Forcing* forcing, const std::atomic<bool>& interrupt, TraceSink& sink)
      : model_options_(model),
        options_(options),
        forcing_(forcing),
        interrupt_(interrupt),
        sink_(sink),
        inputs_(inputs),
        settings_(single_settings(model.settings)),
        subject_(model, inputs_, settings_),
        goals_(subject_.asked_properties()) {
    if (options.lists_messages) {
      require_replayable(subject_, "--messages");
      lister_.emplace(subject_.entity_table(), subject_.source(), options.only);
    }
    if (forcing != nullptr) {
      require_replayable(subject_, "--force");
    }
    choose_watches();
  }

  SimulateEnd run() {
    const std::optional<double> until = end_time();
    subject_.require_all_settings_used();
    engine::Observation observation{observed_goals(until), {}, true, until};
    std::ranges::transform(watches_, std::back_inserter(observation.watches), &Watch::value);
    observation.program = subject_.states();
    observation.can_replay = forcing_ != nullptr || lister_;
    const Request request = make_request(observation);
    TraceHead head = make_head();
    head.model = model_options_.path;
    head.until = until;
    head.warnings = inputs_.origin->warnings();
    std::ranges::move(subject_.warnings(request.setup), std::back_inserter(head.warnings));
    warn_about_slice(head.warnings);
    if (forcing_ != nullptr) {
      forcing_->check_goals(goals_, head.warnings);
    }
    subject_.origin().prepare(subject_, observation, request, interrupt_, head.warnings);
    engine::Engine engine(subject_.entity_table(), std::move(observation), model_options_.executor);
    RunLoop loop(engine, request, interrupt_);
    const std::unique_ptr<Replayer> replayer = engine.open_replayer(request, interrupt_);
    std::optional<RunFilter> filter;
    if (query_ != nullptr && query_->display->kept) {
      filter.emplace(subject_, *query_, request, interrupt_);
    }

    sink_.begin(head);
    for (std::int64_t run = options_.first_run;
         run < options_.first_run + runs() && !end_.failure && !end_.interrupted; ++run) {
      if (replayer) {
        show_replay(run, *replayer, request);
      } else if (!filter || filter->admits(run)) {
        show(run, engine, loop, request);
      }
      end_.interrupted = interrupt_;
      if (filter && filter->has_enough()) {
        break;
      }
    }
    sink_.end(end_);
    if (has_named_members_ && failures_ > most_examined_failures && runs() > 1) {
      end_.notes.push_back(fmt::format(
          "members are named for the first {} failures; --run K names those of a later run",
          most_examined_failures));
    }
    if (filter) {
      end_.notes.push_back(filter->summary());
    }
    return end_;
  }

 private:
  /// A `simulate` query brings its own watches, and a model of timed automata may store such a
  /// query.
  void choose_watches() {
    if (goals_.empty() && options_.watches.empty()) {
      if (std::optional<Property> stored = subject_.first_display()) {
        end_.notes.emplace_back(
            "this is the file's first `simulate` query; -p or --watch shows something else");
        goals_.push_back(std::move(*stored));
      }
    }
    for (const Property& goal : goals_) {
      if (goal.display && std::exchange(query_, &goal) != nullptr) {
        throw InputError(goal.span, "only one `simulate` query can be shown at a time");
      }
    }
    if (query_ != nullptr) {
      watches_ = query_->display->watches;
    }
    if (query_ == nullptr || !options_.watches.empty()) {
      std::ranges::move(read_watches(subject_, options_.watches, goals_, members_to_watch()),
                        std::back_inserter(watches_));
    }
  }

  /// A single run shows by default the members for which its goals fail.
  std::vector<std::size_t> members_to_watch() {
    std::set<std::size_t> members;
    if (options_.watches.empty() && runs() == 1) {
      for (const Property& goal : goals_) {
        if (const auto violation = violation_of(goal, options_.first_run)) {
          members.insert(violation->constituents.begin(), violation->constituents.end());
        }
      }
    }
    return {members.begin(), members.end()};
  }

  /// Only a probability in a system of systems can fail for some members.
  std::optional<explanation::Violation> violation_of(const Property& goal, std::int64_t run) {
    if (!is_replayable(subject_) || goal.is_expectation()) {
      return std::nullopt;
    }
    Request request = subject_.request(settings_, goals_);
    if (options_.until && *options_.until < static_cast<double>(request.max_steps)) {
      request.max_steps = static_cast<std::int64_t>(*options_.until);
    }
    try {
      return violation_in(subject_, {goal, failing_outcome_of(goal), request, run, overrides()},
                          interrupt_);
    } catch (const Interrupted&) {
      return std::nullopt;  // the loop over the runs sees that too
    }
  }

  void name_failing_members(const Property& goal, std::int64_t run, GoalOutcome& outcome) {
    if (goal.is_expectation() || (++failures_ > most_examined_failures && runs() > 1)) {
      return;
    }
    const std::optional<explanation::Violation> violation = violation_of(goal, run);
    if (!violation) {
      return;
    }
    outcome.failing_tick = static_cast<std::int64_t>(violation->time);
    for (const std::size_t constituent : violation->constituents) {
      outcome.failing_members.push_back(subject_.entity_table().constituent_name(constituent));
    }
    for (const auto& [name, value] : violation->elements) {
      outcome.failing_members.push_back(fmt::format("{} = {}", name, value));
    }
    has_named_members_ = has_named_members_ || !outcome.failing_members.empty();
  }

  [[nodiscard]] std::int64_t runs() const {
    return query_ != nullptr && !options_.has_runs ? query_->runs.value_or(1) : options_.runs;
  }

  /// With clocks the rows do not count the steps, so one more goal tells whether a run is cut off.
  [[nodiscard]] std::vector<Property> observed_goals(std::optional<double> until) const {
    std::vector<Property> goals = goals_;
    if (subject_.kind().has_clocks && (until || goals.empty())) {
      const auto atom = [](bool value) {
        return PathFormula{PathFormula::Kind::atom, bool_literal(value, {})};
      };
      goals.emplace_back().subject = PathFormula{
          PathFormula::Kind::until, {}, {0, until.value_or(infinity)}, {atom(true), atom(false)}};
    }
    return goals;
  }

  Request make_request(const engine::Observation& observation) {
    const std::optional<double>& until = observation.until;
    Request request = subject_.request(settings_, observation.goals);
    request.rows = [this](double time, std::span<const Word> values) { report_row(time, values); };
    const bool is_open_ended = !until && goals_.empty();
    if (!model_options_.max_steps && is_open_ended) {
      request.max_steps = default_steps;
    } else if (!model_options_.max_steps && until && subject_.model().is_discrete()) {
      request.max_steps = std::max(request.max_steps, static_cast<std::int64_t>(*until) + 1);
    }
    return request;
  }

  [[nodiscard]] std::span<const Override> overrides() const {
    return forcing_ != nullptr ? forcing_->overrides() : std::span<const Override>{};
  }

  void begin_run(std::int64_t run) {
    sink_.begin_run(run);
    rows_ = 0;
    last_cells_.clear();
  }

  /// The output has begun, so a run that is too long to keep must end it properly.
  Replay replay_within_limits(std::int64_t run, Replayer& replayer) {
    try {
      return replayer.replay(run, overrides(), {.has_messages = lister_.has_value()});
    } catch (const InputError& error) {
      sink_.end_run({});
      sink_.end({.failure = FailedRun{run, error.diagnostic(), ""}});
      throw InputError(error.cause(), "--until ends the run at an earlier tick");
    }
  }

  void show_replay(std::int64_t run, Replayer& replayer, const Request& request) {
    begin_run(run);
    const Replay made = replay_within_limits(run, replayer);
    const bool is_complete = made.end == RunEnd::complete;
    RunSummary summary = is_complete ? summarise(run, made.outcomes, request) : RunSummary{};
    summary.team = names_of(subject_.entity_table(), made.team);
    if (lister_) {
      summary.messages = lister_->list(made.messages, sink_);
    }
    if (forcing_ != nullptr) {
      // A tick that ends in a fault has no row.
      forcing_->summarise(made, is_complete ? rows_ - 1 : rows_, summary);
    }
    sink_.end_run(summary);
    if (made.end == RunEnd::failed) {
      end_.failure = {run, made.failure, replay(request, run)};
    }
  }

  void show(std::int64_t run, const engine::Engine& engine, RunLoop& loop, const Request& request) {
    begin_run(run);
    const JobEnd end = loop.make_one(run);
    const bool is_complete = !end.failure && !end.interrupted;
    RunSummary summary = is_complete ? summarise(run, loop.outcomes(), request) : RunSummary{};
    if (draws_team(request)) {
      summary.team = engine.team_of(request, run);
    }
    sink_.end_run(summary);
    if (end.failure) {
      end_.failure = {run, end.failure->diagnostic, replay(request, run)};
    }
  }

  /// `--until`; or, with no goal to end the run, the model's last tick or its goals' horizon.
  std::optional<double> end_time() {
    return options_.until || !goals_.empty() ? options_.until : subject_.natural_end();
  }

  void warn_about_slice(std::vector<Diagnostic>& warnings) {
    const std::optional<SliceRecord>& record = subject_.slice_record();
    if (const std::optional<std::string> doubt = record ? doubt_about(*record) : std::nullopt) {
      warnings.push_back(*doubt);
    }
    std::vector<std::string> untrue;
    for (const Watch& watch : watches_) {
      if (subject_.objection_to(std::span(&watch.value, 1))) {
        untrue.push_back(watch.name);
      }
    }
    if (!untrue.empty()) {
      warnings.push_back(fmt::format("this is a slice for {}, and may not preserve {}",
                                     record->purpose(), first_few(untrue)));
    }
  }

  [[nodiscard]] bool reads_clock(const Expr& value) const {
    const Model& model = subject_.model();
    return std::ranges::any_of(effects_of(model, value).reads, [&](VariableId id) {
      return model.variables[id].type->holds_device;
    });
  }

  [[nodiscard]] TraceHead make_head() const {
    TraceHead head{
        {{std::string(subject_.kind().time_name)}}, runs() > 1, model_options_.seed, settings_};
    head.lists_messages = options_.lists_messages;
    head.has_own_watches = !options_.watches.empty();
    for (const auto& [name, value] : watches_) {
      head.columns.push_back(
          {name, value.type->is(TypeKind::enumeration) || value.type->is(TypeKind::constituent),
           value.type->holds_real && reads_clock(value)});
    }
    return head;
  }

  [[nodiscard]] bool draws_team(const Request& request) const {
    return !request.setup.team &&
           std::ranges::any_of(subject_.model().groups(),
                               [](const Group& group) { return group.drawn.has_value(); });
  }

  void report_row(double time, std::span<const Word> values) {
    ++rows_;
    const bool has_clocks = subject_.kind().has_clocks;
    // The last digits of a clock are rounding.
    const auto shown = [&](double number) {
      return has_clocks && !std::isnan(number) ? fmt::format("{:.12g}", number + 0.0)
                                               : format_value(*real_type(), to_word(number));
    };
    cells_.assign(
        1, subject_.model().is_discrete() ? std::to_string(static_cast<Word>(time)) : shown(time));
    for (std::size_t column = 0; column < values.size(); ++column) {
      const Type& type = *watches_[column].value.type;
      if (type.is(TypeKind::real)) {
        cells_.push_back(shown(as_real(values[column])));
      } else if (!type.is(TypeKind::constituent)) {
        cells_.push_back(format_value(type, values[column]));
      } else if (values[column] < 0) {
        cells_.emplace_back("none");
      } else {
        cells_.push_back(
            subject_.entity_table().constituent_name(static_cast<std::size_t>(values[column])));
      }
    }
    if (!has_clocks || cells_ != last_cells_) {
      sink_.row(cells_);
    }
    std::swap(cells_, last_cells_);
  }

  RunSummary summarise(std::int64_t run, std::span<const Outcome> outcomes,
                       const Request& request) {
    // With --until a goal may well stay open, and only the one that watches the clock counts.
    const std::span telling = outcomes.subspan(outcomes.size() > goals_.size() ? goals_.size() : 0);
    const bool is_cut_off = subject_.kind().has_clocks
                                ? std::ranges::any_of(telling, &Outcome::cut_off)
                                : rows_ > request.max_steps;
    RunSummary summary{.is_complete = !is_cut_off};
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      const double value = outcomes[goal].value;
      const std::string shown = goals_[goal].is_expectation() || goals_[goal].is_comparison()
                                    ? format_value(*real_type(), to_word(value))
                                    : format_value(*bool_type(), static_cast<Word>(value != 0));
      if (goals_[goal].display) {
        continue;
      }
      summary.goals.push_back(
          {goals_[goal].title(), outcomes[goal].cut_off ? std::nullopt : std::optional(shown)});
      if (!outcomes[goal].cut_off && (value != 0) == failing_outcome_of(goals_[goal])) {
        name_failing_members(goals_[goal], run, summary.goals.back());
      }
    }
    if (is_cut_off) {
      summary.notes.push_back(fmt::format("stopped after {}; --until and --max-steps go further",
                                          counted(request.max_steps, "step")));
    }
    if (subject_.model().is_resolved_uniformly()) {
      summary.notes.emplace_back(uniform_note);
    }
    return summary;
  }

  [[nodiscard]] std::string replay(const Request& request, std::int64_t run) const {
    std::string command =
        subject_.replay_command(settings_, request, goals_, run, options_.watches);
    if (options_.force) {
      command += " --force " + shell_word(*options_.force);
    }
    return options_.until ? fmt::format("{} --until {}", command, *options_.until) : command;
  }

  const ModelOptions& model_options_;
  const SimulateOptions& options_;
  const Forcing* forcing_;
  const std::atomic<bool>& interrupt_;
  TraceSink& sink_;
  Inputs& inputs_;
  Settings settings_;
  LoadedModel subject_;
  std::vector<Property> goals_;
  std::vector<Watch> watches_;
  std::optional<MessageLister> lister_;
  const Property* query_ = nullptr;  ///< among the goals, the one that asks to see runs
  SimulateEnd end_;
  std::vector<std::string> cells_;
  std::vector<std::string> last_cells_;
  std::int64_t rows_ = 0;
  std::int64_t failures_ = 0;  ///< of all goals, in the runs so far
  bool has_named_members_ = false;
};

}  // namespace

SimulateEnd run_simulate(const ModelOptions& model, const SimulateOptions& options,
                         const std::atomic<bool>& interrupt, TraceSink& sink) {
  ModelOptions full_model = model;
  SimulateOptions full_options = options;
  std::optional<Forcing> forcing;
  if (options.force) {
    forcing.emplace(*options.force).complete(full_model, full_options);
  }
  Inputs inputs(full_model);
  if (forcing) {
    forcing->require_same_model(full_model, inputs);
  }
  return SimulateCommand(full_model, full_options, inputs, forcing ? &*forcing : nullptr, interrupt,
                         sink)
      .run();
}

}  // namespace sosie::subjects
