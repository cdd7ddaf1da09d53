#include "subjects/program/origin.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/lower/slots.hpp"
#include "engine/recorder.hpp"
#include "formats/program/launch.hpp"
#include "subjects/program/protocol/pool.hpp"

namespace sosie::subjects {
namespace {

/// Short runs agree by chance, so more of them are compared than of long ones.
constexpr std::size_t fewest_trial_runs = 2;
constexpr std::size_t most_trial_runs = 30;
constexpr std::int64_t trial_states = 500;

std::vector<std::string> record_first_runs(engine::Recorder&& recorder) {
  std::vector<std::string> digests;
  std::int64_t states = 0;
  while (digests.size() < (states < trial_states ? most_trial_runs : fewest_trial_runs)) {
    const engine::Trajectory made = recorder.record(std::ssize(digests));
    if (made.failure) {
      break;  // it is for the command to report, if it needs this run
    }
    digests.push_back(made.digest);
    states += made.states;
  }
  return digests;
}

/// The runs of a trial are short, whatever the job needs.
Request shortened(Request request) {
  request.max_steps = std::min(request.max_steps, trial_states);
  return request;
}

bool differ(const std::vector<std::string>& digests) {
  return std::ranges::adjacent_find(digests, std::not_equal_to{}) != digests.end();
}

std::vector<Expr> all_variables(LoadedModel& subject) {
  const Model& model = subject.model();
  std::vector<Expr> values;
  for (const Variable& variable : model.variables) {
    if (variable.storage == Storage::shared) {
      values.push_back(subject.expression(variable.name));
    }
  }
  for (const Group& group : model.groups()) {
    for (const VariableId id : model.sos().systems[group.system].variables) {
      std::ranges::move(subject.variable(group.name + "." + model.variables[id].name),
                        std::back_inserter(values));
    }
  }
  return values;
}

}  // namespace

engine::Observation with_all_slots_watched(LoadedModel& subject, engine::Observation observation) {
  const std::vector<engine::Slot> slots =
      engine::slots_read_by(subject.entity_table(), observation.goals, observation.watches);
  observation.watches.clear();
  for (const engine::Slot& slot : slots) {
    observation.watches.push_back(subject.expression(slot.name));
  }
  return observation;
}

const external::Binding& binding_of(const LoadedModel& subject) {
  return static_cast<const external::Binding&>(*subject.states());
}

ProgramOrigin::ProgramOrigin(const SubjectFile& file)
    : ModelOrigin(file), pool_(std::make_shared<external::Pool>(program::read_launch(text()))) {}

std::optional<std::vector<std::string>> ProgramOrigin::default_watches(LoadedModel& subject) const {
  if (!subject.slice_record()) {
    return std::nullopt;
  }
  // The slice of a program reports nothing but its criterion.
  std::vector<std::string> texts = subject.slice_record()->variables;
  std::vector<Diagnostic> ignored;
  for (const engine::Slot& slot :
       engine::slots_read_by(subject.entity_table(), subject.stored_properties(ignored))) {
    texts.push_back(slot.name);
  }
  return texts;
}

std::unique_ptr<engine::StateSource> ProgramOrigin::states_for(Reader& reader,
                                                               Sources& sources) const {
  external::Parameters parameters;
  for (const Launch::Parameter& parameter : pool_->launch().parameters) {
    if (parameter.text) {
      const std::string* given = reader.constants().text_of(parameter.name);
      parameters.emplace_back(parameter.name,
                              external::quoted_text(given != nullptr ? *given : *parameter.text));
    } else {
      const Expr value = reader.expression(sources.add("<parameter>", parameter.name));
      parameters.emplace_back(
          parameter.name, format_literal(*value.type, evaluate(value, reader.model().arithmetic)));
    }
  }
  return std::make_unique<external::Binding>(pool_.get(), std::move(parameters));
}

SeedTrial ProgramOrigin::prepare(LoadedModel& subject, const engine::Observation& observation,
                                 const Request& request, const std::atomic<bool>& stop,
                                 std::vector<Diagnostic>& warnings) const {
  pool_->build(stop);
  const Request trial = shortened(request);
  const engine::Observation watching = with_all_slots_watched(subject, observation);
  const std::vector<std::string> digests =
      record_first_runs({subject.entity_table(), watching, trial, stop});
  // Some programs cannot run twice at a time.
  pool_->dismiss();
  engine::Recorder second(subject.entity_table(), watching, trial, stop);
  const std::optional<engine::Trajectory> other = second.find_unrepeated(digests);
  if (other) {
    Diagnostic warning = located(
        pool_->launch().command.span,
        fmt::format("the program gave two different runs for the seed {}, so results cannot be "
                    "repeated or replayed, and intervals hold only if its runs are independent; {}",
                    external::seed_of_run(request.seed, other->run),
                    other->failure ? "the second failed:" : external::advice_on_seeds));
    if (other->failure) {
      warning.notes.push_back(*other->failure);
    }
    warnings.push_back(std::move(warning));
  }
  return {!other, other || differ(digests)};
}

SeedUse ProgramOrigin::seed_use(LoadedModel& subject, const std::vector<Property>& goals,
                                const Request& request, const std::atomic<bool>& stop,
                                const std::optional<SeedTrial>& trial) const {
  if (trial && trial->runs_differ) {
    return {};
  }
  if (stop) {
    return {.is_unknown = true};
  }
  const auto runs_differ_in = [&](std::vector<Expr> watches) {
    const engine::Observation watching = with_all_slots_watched(
        subject, {.goals = goals, .watches = std::move(watches), .program = subject.states()});
    return differ(record_first_runs({subject.entity_table(), watching, shortened(request), stop}));
  };
  const auto does_any_variable_vary = [&] {
    try {
      // A trial has compared what the goals read already. A program need not report the other
      // variables; its first run then fails, and shows nothing.
      return (!trial && runs_differ_in({})) || runs_differ_in(all_variables(subject));
    } catch (const InputError&) {
      return false;  // they are more than a job may read
    }
  };
  if (does_any_variable_vary()) {
    return {};
  }
  return {.if_ignored = located(
              pool_->launch().command.span,
              fmt::format("every seed gives the same run, so the program seems to ignore its "
                          "seed, and no interval is given; {}. If it does use the seed, let it "
                          "report and declare a variable that differs from run to run",
                          external::advice_on_seeds))};
}

}  // namespace sosie::subjects
