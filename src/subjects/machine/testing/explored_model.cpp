// Model-based mutation testing: a mutant is checked for ioco against the model, and a
// counterexample becomes a test. The first search covers the model's transition system, in which
// time passes only in whole steps up to the next deadline or tick. If it finds nothing, and the
// mutant could still differ, a search on zones allows inputs at any time.

#include "subjects/machine/testing/explored_model.hpp"

#include <fmt/core.h>

#include "subjects/machine/run/changes.hpp"
#include "subjects/machine/testing/timed_search.hpp"
#include "support/text.hpp"

namespace sosie::machines {
namespace {

bool is_action_system(const Machine& machine) {
  return machine.notation == Machine::Notation::actions;
}

/// Refuses a machine with too many states before its specification is built.
const StateSpace& checked(const StateSpace* state_space, const Exploration& options) {
  if (!state_space->is_whole() && !options.may_be_cut_off) {
    throw lts::LimitReached(
        fmt::format("{} is too large: stopped after {}", state_space->machine().source->name,
                    counted(state_space->explored(), "state")),
        "bound its variables, or give --max-states to test only so many of its states");
  }
  return *state_space;
}

}  // namespace

ExploredModel::ExploredModel(const Machine& machine, Alphabet& alphabet,
                             const Exploration& options) try
    : alphabet_(alphabet),
      budget_(options.budget),
      is_complete_(!options.is_partial && !is_action_system(machine)),
      state_space_(machine, alphabet, {budget_, options.swallows || is_complete_}),
      specification_(checked(&state_space_, options), alphabet, budget_) {
} catch (const std::bad_alloc&) {
  throw too_large_for_memory(machine);
}

Difference ExploredModel::difference_of(Implementation& mutant) const {
  // Most mutants differ on the model's own graph, which is by far the quicker search.
  Difference found = shortest_difference(specification_, mutant, budget_);
  if (!found.witness.empty() || !is_complete_ || is_action_system(mutant.machine()) ||
      !may_differ_beyond_graph(state_space_.machine(), mutant.machine()) ||
      mean_the_same(state_space_.machine(), mutant.machine(), alphabet_)) {
    return found;
  }
  Difference timed =
      timed_difference(state_space_, mutant, alphabet_, budget_, /*is_brief=*/!found.limit.empty());
  return timed.limit.empty() || found.limit.empty() ? timed : found;
}

TestGraph ExploredModel::test_for(const Trace& witness) const {
  const Trace trace(witness.begin(), witness.end() - 1);
  lts::State state = specification_.initial();
  for (const Label label : trace) {
    state = specification_.after(state, label);
    if (state == lts::no_state || specification_.is_unexplored(state)) {
      Implementation original(state_space_.machine(), alphabet_, budget_, &state_space_);
      LazySpecification beyond_graph(original, alphabet_);
      return test_along(trace, beyond_graph);
    }
  }
  return test_along(trace, specification_);
}

}  // namespace sosie::machines
