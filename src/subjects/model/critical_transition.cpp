// Hands a chain or a network to the search for the critical transition, and puts the two states
// that it finds into the model's own names.

#include "subjects/model/critical_transition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analyses/explanation/critical_transition.hpp"
#include "model/value_text.hpp"
#include "subjects/model/critical_movers.hpp"
#include "support/interrupted.hpp"

namespace sosie::subjects {
namespace {

/// What one word of `Run::state` stands for.
struct StateWord {
  std::string name;
  VariableId variable = 0;
  const Type* type = nullptr;
};

void add_state_words(const std::string& name, VariableId variable, const Type& type,
                     std::vector<StateWord>& words) {
  if (type.is_scalar() || type.device == Device::clock) {
    words.push_back({name, variable, &type});
  } else if (type.device == Device::none) {
    for (const Field& field : type.fields) {
      add_state_words(name + "." + field.name, variable, *field.type, words);
    }
    for (Word index = type.first_index; index < type.first_index + type.length; ++index) {
      add_state_words(fmt::format("{}[{}]", name, index), variable, *type.element, words);
    }
  }
}

std::vector<StateWord> state_words_of(const Model& model) {
  std::vector<StateWord> words;
  for (VariableId id = 0; id < model.variables.size(); ++id) {
    const Variable& variable = model.variables[id];
    if (variable.storage == Storage::shared || !model.is_timed()) {
      add_state_words(variable.name, id, *variable.type, words);
    }
  }
  return words;
}

/// The state before is that of a moment earlier, so a clock that merely runs on differs a little.
bool has_changed(const Type& type, Word before, Word after, double time) {
  constexpr double tolerance = 1e-8;
  return type.device == Device::clock ? std::abs(as_real(after) - as_real(before)) >
                                            tolerance * std::max(time, std::abs(as_real(before)))
                                      : before != after;
}

explanation::CriticalTransition described(explanation::CriticalStates found,
                                          const EntityTable& entity_table) {
  const Model& model = entity_table.model();
  explanation::CriticalTransition& transition = found.transition;
  const std::vector<StateWord> words = state_words_of(model);
  std::set<VariableId> changed;
  std::map<VariableId, std::pair<Word, Word>> values;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto& [name, variable, type] = words[at];
    values[variable] = {found.before.at(at), found.after.at(at)};
    if (has_changed(*type, found.before[at], found.after[at], transition.time)) {
      constexpr int digits = 6;
      const Type& shown = type->device == Device::clock ? *real_type() : *type;
      transition.before.push_back(
          {name, format_cells(entity_table, shown, {&found.before[at], 1}, digits)});
      transition.after.push_back(
          {name, format_cells(entity_table, shown, {&found.after[at], 1}, digits)});
      changed.insert(variable);
    }
  }
  Movers movers;
  if (model.is_timed()) {
    std::vector<std::pair<Word, Word>> locations;
    for (const Automaton& process : model.network().automata) {
      locations.push_back(values.at(process.location));
    }
    movers = movers_of_network(model, changed, locations);
  } else {
    movers = movers_of_chain(model, found.before, found.after);
  }
  transition.movers = std::move(movers.names);
  transition.line = movers.line;
  return std::move(transition);
}

}  // namespace

std::optional<explanation::CriticalTransition> critical_transition_in(const LoadedModel& subject,
                                                                      const FailingRun& failing,
                                                                      double confidence,
                                                                      const Execution& execution) {
  engine::Engine engine(subject.entity_table(), {.goals = {failing.goal}, .can_pause = true},
                        subject.options().executor);
  const explanation::CriticalQuestion question{failing.run, failing.failing_outcome,
                                               subject.model().is_discrete(), confidence};
  std::optional<explanation::CriticalStates> found;
  try {
    found = explanation::find_critical_transition(engine, failing.request, question, execution);
  } catch (const Interrupted&) {
    return std::nullopt;
  }
  if (!found) {
    return std::nullopt;
  }
  return found->transition.kind == explanation::CriticalTransition::Kind::transition
             ? described(std::move(*found), subject.entity_table())
             : found->transition;
}

}  // namespace sosie::subjects
