#include "commands/simulate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/slice_guard.hpp"
#include "commands/warnings.hpp"
#include "commands/watches.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

/// How far a run goes when nothing says where it ends.
constexpr std::int64_t default_steps = 100;

class SimulateCommand {
 public:
  SimulateCommand(const ModelOptions& model, const SimulateOptions& options, TraceSink& sink)
      : model_options_(model),
        options_(options),
        sink_(sink),
        inputs_(model),
        settings_(single_settings(model.settings)),
        subject_(model, inputs_, settings_),
        goals_(subject_.asked_properties()),
        watches_(read_watches(subject_, options.watches)) {}

  SimulateEnd run(const std::atomic<bool>& interrupt) {
    const std::optional<double> until = end_time();
    subject_.require_all_settings_used();
    TraceHead head = make_head();
    Request request = subject_.request(settings_, goals_);
    head.until = until;
    head.warnings = find_warnings(subject_.model(), request.setup);
    warn_about_slice(head.warnings);
    request.rows = [this](double time, std::span<const Word> values) { report_row(time, values); };
    const bool is_open_ended = !until && goals_.empty();
    if (!model_options_.max_steps && is_open_ended) {
      request.max_steps = default_steps;
    } else if (!model_options_.max_steps && until && subject_.model().is_discrete()) {
      request.max_steps = std::max(request.max_steps, static_cast<std::int64_t>(*until) + 1);
    }

    engine::Observation observation{goals_, {}, true, until};
    for (const Watch& watch : watches_) {
      observation.watches.push_back(watch.value);
    }
    engine::Engine engine(subject_.roster(), std::move(observation), model_options_.executor);
    const std::unique_ptr<Worker> worker = engine.start(request, interrupt);
    std::vector<Outcome> outcomes(goals_.size());
    SimulateEnd end;
    sink_.begin(head);
    for (std::int64_t run = options_.first_run;
         run < options_.first_run + options_.runs && !end.failure && !end.interrupted; ++run) {
      sink_.begin_run(run);
      rows_ = 0;
      const RunEnd how = worker->run(run, GoalSet(goals_.size(), true), outcomes);
      RunSummary summary = how == RunEnd::complete ? summarise(outcomes, request) : RunSummary{};
      if (draws_team(request)) {
        summary.team = engine.team_of(request, run);
      }
      sink_.end_run(summary);
      if (how == RunEnd::failed) {
        end.failure = {run, worker->failure(), replay(request, run)};
      }
      end.interrupted = interrupt;
    }
    sink_.end();
    return end;
  }

 private:
  /// `--until`; or, with no goal to end the run, the model's last tick or its goals' horizon.
  std::optional<double> end_time() {
    return options_.until || !goals_.empty() ? options_.until : subject_.natural_end();
  }

  void warn_about_slice(std::vector<std::string>& warnings) {
    const std::optional<SliceRecord>& record = subject_.slice_record();
    if (const std::optional<std::string> doubt = record ? doubt_about(*record) : std::nullopt) {
      warnings.push_back(*doubt);
    }
    std::vector<std::string> untrue;
    for (const Watch& watch : watches_) {
      if (subject_.objection_to({watch.value})) {
        untrue.push_back(watch.name);
      }
    }
    if (!untrue.empty()) {
      warnings.push_back(fmt::format("this is a slice for {}, and may not preserve {}",
                                     record->purpose(), first_few(untrue)));
    }
  }

  [[nodiscard]] TraceHead make_head() const {
    TraceHead head{
        {{time_name(subject_.model())}}, options_.runs > 1, model_options_.seed, settings_};
    for (const auto& [name, value] : watches_) {
      head.columns.push_back(
          {name, value.type->is(TypeKind::enumeration) || value.type->is(TypeKind::constituent)});
    }
    return head;
  }

  [[nodiscard]] bool draws_team(const Request& request) const {
    return !request.setup.team &&
           std::ranges::any_of(subject_.model().groups,
                               [](const Group& group) { return group.drawn.has_value(); });
  }

  void report_row(double time, std::span<const Word> values) {
    ++rows_;
    cells_.assign(1, subject_.model().is_discrete() ? std::to_string(static_cast<Word>(time))
                                                    : fmt::format("{}", time));
    for (std::size_t column = 0; column < values.size(); ++column) {
      const Type& type = *watches_[column].value.type;
      if (!type.is(TypeKind::constituent)) {
        cells_.push_back(format_value(type, values[column]));
      } else if (values[column] < 0) {
        cells_.emplace_back("none");
      } else {
        cells_.push_back(
            subject_.roster().constituent_name(static_cast<std::size_t>(values[column])));
      }
    }
    sink_.row(cells_);
  }

  [[nodiscard]] RunSummary summarise(const std::vector<Outcome>& outcomes,
                                     const Request& request) const {
    RunSummary summary{.is_complete = rows_ <= request.max_steps};
    for (std::size_t goal = 0; goal < goals_.size(); ++goal) {
      const double value = outcomes[goal].value;
      const std::string shown = goals_[goal].is_expectation()
                                    ? format_value(*real_type(), to_word(value))
                                    : format_value(*bool_type(), static_cast<Word>(value != 0));
      summary.goals.push_back(
          {goals_[goal].title(), outcomes[goal].cut_off ? std::nullopt : std::optional(shown)});
    }
    if (rows_ > request.max_steps) {
      summary.notes.push_back(fmt::format("stopped after {}; --until and --max-steps go further",
                                          counted(request.max_steps, "step")));
    }
    if (subject_.model().resolved_uniformly) {
      summary.notes.emplace_back(uniform_note);
    }
    return summary;
  }

  [[nodiscard]] std::string replay(const Request& request, std::int64_t run) const {
    const std::string command =
        subject_.replay_command(settings_, request, goals_, run, options_.watches);
    return options_.until ? fmt::format("{} --until {}", command, *options_.until) : command;
  }

  const ModelOptions& model_options_;
  const SimulateOptions& options_;
  TraceSink& sink_;
  Inputs inputs_;
  Settings settings_;
  Subject subject_;
  std::vector<Property> goals_;
  std::vector<Watch> watches_;
  std::vector<std::string> cells_;
  std::int64_t rows_ = 0;
};

}  // namespace

SimulateEnd run_simulate(const ModelOptions& model, const SimulateOptions& options,
                         const std::atomic<bool>& interrupt, TraceSink& sink) {
  return SimulateCommand(model, options, sink).run(interrupt);
}

}  // namespace sosie::commands
