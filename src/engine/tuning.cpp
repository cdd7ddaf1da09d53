// Profile-guided specialisation of a Markov chain. A few interpreted runs give a sample of states,
// and the regions of the state space that they visit get a copy of the step in which most guards
// are constants. Each copy makes the same draws as the general step, so the sample decides only the
// speed and never a result.

#include "engine/tuning.hpp"

#include <algorithm>

#include "engine/engine.hpp"
#include "engine/lower/chain/markov.hpp"
#include "runs/run_loop.hpp"
#include "support/interrupted.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t sampled_states = 8000;
constexpr std::int64_t most_sampled_steps_in_a_run = 2000;

// These sizes count instructions. The tuned program contains the plain one, and must stay small
// enough to optimise.
constexpr std::size_t largest_plain_program = 6000;
constexpr double least_budget = 2000;
constexpr double most_budget = 6000;
constexpr double budget_for_each_instruction = 4;

std::vector<ChainState> sample_states(const EntityTable& entity_table, Observation observation) {
  const std::vector<Variable>& variables = entity_table.model().variables;
  observation.reports_rows = true;
  observation.watches.clear();
  for (VariableId id = 0; id < variables.size(); ++id) {
    observation.watches.push_back({expr::Read{id}, variables[id].type, variables[id].span});
  }
  Engine engine(entity_table, std::move(observation), Executor::interpret);

  std::vector<ChainState> states;
  const Request request{.max_steps = most_sampled_steps_in_a_run,
                        .rows = [&](double /*time*/, std::span<const Word> values) {
                          states.emplace_back(values.begin(), values.end());
                        }};
  RunLoop loop(engine, request, never_set);
  loop.make(0, limits::count, loop.all_goals(),
            [&](std::int64_t /*run*/, std::span<const Outcome> /*outcomes*/) {
              return states.size() < sampled_states;
            });
  return states;
}

}  // namespace

double expected_seconds_of_tuning(const Program& plain) {
  const double sampling_and_cutting = 0.004 + 15e-6 * static_cast<double>(plain.instructions);
  constexpr double relative_size = 3;
  return plain.instructions > largest_plain_program
             ? infinity
             : sampling_and_cutting + relative_size * CompiledProgram::expected_seconds(plain);
}

std::optional<Lowered> tuned_program(const SharedCode& plain) {
  const Model& chain = plain.entity_table.model();
  const auto size = static_cast<double>(plain.lowered.program.instructions);
  const std::vector<Region> regions =
      regions_of(chain, sample_states(plain.entity_table, plain.observation),
                 std::clamp(budget_for_each_instruction * size, least_budget, most_budget));
  if (regions.empty()) {
    return std::nullopt;
  }
  Lowered lowered = lower_by_regions(chain, plain.observation, regions);
  const bool is_optimised =
      lowered.program.instructions <= CompiledProgram::largest_optimised_routine;
  return is_optimised ? std::optional(std::move(lowered)) : std::nullopt;
}

}  // namespace sosie::engine
