#include "commands/programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/recorder.hpp"
#include "subjects/program/protocol/pool.hpp"
#include "support/interrupted.hpp"

namespace sosie::commands {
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

SeedTrial prepare_program(LoadedModel& subject, const engine::Observation& observation,
                          Request request, const std::atomic<bool>* interrupt,
                          std::vector<Diagnostic>& warnings) {
  if (observation.program == nullptr) {
    return {};
  }
  const std::atomic<bool>& stop = or_never(interrupt);
  external::Pool& pool = *subject.program()->pool;
  pool.build(stop);
  request.max_steps = std::min(request.max_steps, trial_states);
  const engine::Observation watching = with_all_slots_watched(subject, observation);
  const std::vector<std::string> digests =
      record_first_runs({subject.entity_table(), watching, request, stop});
  // Some programs cannot run twice at a time.
  pool.dismiss();
  engine::Recorder second(subject.entity_table(), watching, request, stop);
  const std::optional<engine::Trajectory> other = second.find_unrepeated(digests);
  if (other) {
    Diagnostic warning = located(
        pool.launch().command.span,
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

bool does_any_variable_vary(LoadedModel& subject, const std::vector<Property>& goals,
                            Request request, const std::atomic<bool>* interrupt) {
  request.max_steps = std::min(request.max_steps, trial_states);
  const auto differ_in = [&](std::vector<Expr> watches) {
    const engine::Observation watching = with_all_slots_watched(
        subject, {.goals = goals, .watches = std::move(watches), .program = subject.program()});
    return differ(
        record_first_runs({subject.entity_table(), watching, request, or_never(interrupt)}));
  };
  try {
    // A program need not report what no goal reads. The first run then fails, and shows nothing.
    return differ_in({}) || differ_in(all_variables(subject));
  } catch (const InputError&) {
    return false;  // they are more than a job may read
  }
}

Diagnostic warning_on_unused_seed(const LoadedModel& subject) {
  return located(subject.program()->pool->launch().command.span,
                 fmt::format("every seed gives the same run, so the program seems to ignore its "
                             "seed, and no interval is given; {}. If it does use the seed, let it "
                             "report and declare a variable that differs from run to run",
                             external::advice_on_seeds));
}

}  // namespace sosie::commands
