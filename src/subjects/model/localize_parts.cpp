#include "subjects/model/localize_parts.hpp"

#include "analyses/localization/intervention/parts.hpp"
#include "analyses/localization/teams.hpp"
#include "subjects/model/absent_reads.hpp"
#include "support/error.hpp"

namespace sosie::subjects {
namespace {

/// Whether the code reads a member by its index, and would get defaults in a part without it.
bool reads_absent_members(const LocalizedModel& model) {
  const EntityTable& entity_table = model.subject.entity_table();
  Team team = localization::whole_team(entity_table);
  std::erase_if(team.constituents, [&](std::size_t member) {
    return model.graph.kinds[model.graph.entities[member].kind].size > 1;
  });
  team.links.clear();
  try {
    require_members_present(entity_table, team, {model.goal});
  } catch (const InputError&) {
    return true;
  }
  return !warnings_on_absent_members(entity_table, team).empty();
}

}  // namespace

std::vector<bool> kinds_that_may_differ(const LocalizedModel& model, std::vector<bool> may_differ) {
  const Graph& graph = model.graph;
  for (std::size_t kind = 0; kind < graph.kinds.size() && model.subject.states() != nullptr;
       ++kind) {
    may_differ[kind] = graph.kinds[kind].size > 1;
  }
  for (const localization::ValueColumn& column : model.columns) {
    may_differ[column.kind] =
        may_differ[column.kind] || (!column.is_varied && !column.has_equal_values());
  }
  for (const Entity& entity : graph.entities) {
    if (entity.ends && (may_differ[graph.entities[(*entity.ends)[0]].kind] ||
                        may_differ[graph.entities[(*entity.ends)[1]].kind])) {
      may_differ[entity.kind] = true;
    }
  }
  return may_differ;
}

std::optional<std::string> objection_from_model(const LocalizedModel& model) {
  if (auto objection = localization::objection_to_parts(model.graph, model.columns)) {
    return objection;
  }
  if (reads_absent_members(model)) {
    return "the model reads members by their index";
  }
  return std::nullopt;
}

}  // namespace sosie::subjects
