// Peers run the same code, so they can differ only by their values, by their links, or where that
// code reads an index or names one of them. A statement of an event such as `robot[3].rate = 0.5`
// can be left out, which makes the robot like its peers. Any other such code is beyond
// interventions, and the kinds that it concerns are only noted.

#include "analyses/localization/intervention/singled_out.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "analyses/localization/intervention/model_edits.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::localization {
namespace {

/// An entity, and the attribute or other property of it that a statement sets.
using EventTarget = std::pair<std::size_t, std::string>;

std::optional<std::size_t> constituent_named_by(const Expr& node, const EntityTable& entity_table) {
  const auto* instance = node.as<expr::Instance>();
  if (instance == nullptr || find_non_constant(node.operands[0]) != nullptr) {
    return std::nullopt;
  }
  const Model& model = entity_table.model();
  try {
    const auto index = static_cast<std::size_t>(evaluate(node.operands[0], model.arithmetic));
    if (index < model.groups()[instance->group].size) {
      return entity_table.first_of(instance->group) + index;
    }
  } catch (const InputError&) {
    return std::nullopt;  // it is for a run that comes there to fail
  }
  return std::nullopt;
}

std::optional<EventTarget> target_of(const Stmt& statement, const EntityTable& entity_table) {
  const auto named = [&](const Expr& node) { return constituent_named_by(node, entity_table); };
  std::optional<std::size_t> entity;
  std::string property = "presence";
  if (const auto* change = statement.as<stmt::SetLink>()) {
    const std::optional<std::size_t> from = named(statement.operands[0]);
    const std::optional<std::size_t> to = named(statement.operands[1]);
    if (const auto link = from && to ? entity_table.link_between(*from, *to) : std::nullopt) {
      entity = entity_table.constituents().size() + *link;
    }
    if (change->property != LinkProperty::present) {
      property = change->property == LinkProperty::delay ? "delay" : "loss";
    }
  } else if (statement.as<stmt::SetPresence>() != nullptr) {
    entity = named(statement.operands[0]);
  } else if (statement.as<stmt::Assign>() != nullptr) {
    const Expr& place = statement.operands[0];
    if (const auto* read = place.as<expr::Read>(); read != nullptr && !place.operands.empty()) {
      entity = named(place.operands[0]);
      property = entity_table.model().variables[read->variable].name;
    }
  }
  return entity ? std::optional(EventTarget(*entity, property)) : std::nullopt;
}

Change change_to_drop(const EventTarget& target, const std::vector<const Stmt*>& statements,
                      const Graph& graph) {
  const Entity& entity = graph.entities[target.first];
  Change change{
      .entities = {static_cast<EntityId>(target.first)},
      .can_be_set = false,
      .sort = fmt::format("{}.{} by events", graph.kinds[entity.kind].name, target.second)};
  std::vector<std::string> lines;
  for (const Stmt* statement : statements) {
    change.edits.push_back(edit_to_drop(*statement));
    lines.push_back(std::to_string(position_of(statement->span).line));
  }
  change.name = fmt::format("the {} of {}, which an event sets on line {}", target.second,
                            entity.name, first_few(lines));
  return change;
}

/// Adds the changes, and gives their statements. What events do to most of a kind is typical of it.
std::set<const Stmt*> add_event_changes(const EntityTable& entity_table, const Graph& graph,
                                        std::vector<Change>& changes) {
  std::map<EventTarget, std::vector<const Stmt*>> statements;
  for (const Event& event : entity_table.model().events()) {
    for_each_statement(event.body, [&](const Stmt& statement) {
      if (const std::optional<EventTarget> target = target_of(statement, entity_table)) {
        statements[*target].push_back(&statement);
      }
    });
  }
  std::map<std::pair<std::size_t, std::string>, std::size_t> members_set;
  for (const auto& [target, setting] : statements) {
    ++members_set[{graph.entities[target.first].kind, target.second}];
  }
  std::set<const Stmt*> covered;
  for (const auto& [target, setting] : statements) {
    const std::size_t kind = graph.entities[target.first].kind;
    if (2 * members_set[{kind, target.second}] <= graph.kinds[kind].size) {
      changes.push_back(change_to_drop(target, setting, graph));
      covered.insert(setting.begin(), setting.end());
    }
  }
  return covered;
}

void note_kinds_told_apart(const Expr& node, const EntityTable& entity_table, const Graph& graph,
                           std::vector<bool>& is_told_apart) {
  const auto* instance = node.as<expr::Instance>();
  const auto* query = node.as<expr::Query>();
  const bool reads_index = query != nullptr && query->fact == expr::Fact::index_of;
  if (instance == nullptr && !reads_index) {
    return;
  }
  const std::span<const Group> groups = entity_table.model().groups();
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::size_t system = groups[group].system;
    const bool is_meant = reads_index ? node.operands[0].type->system.value_or(system) == system
                                      : instance->group == group;
    if (is_meant && groups[group].size > 0) {
      const std::size_t kind = graph.entities[entity_table.first_of(group)].kind;
      is_told_apart[kind] = graph.kinds[kind].size > 1;
    }
  }
}

}  // namespace

SingledOut find_singled_out(const EntityTable& entity_table, const Graph& graph,
                            const Property& goal) {
  SingledOut found{{}, std::vector<bool>(graph.kinds.size())};
  const std::set<const Stmt*> covered = add_event_changes(entity_table, graph, found.by_events);
  const auto search = [&](const Expr& root) {
    for_each_node(root, [&](const Expr& node) {
      note_kinds_told_apart(node, entity_table, graph, found.by_behaviour);
    });
  };
  for_each_body(entity_table.model(), [&](const Block& body) {
    for_each_statement(body, [&](const Stmt& statement) {
      if (!covered.contains(&statement)) {
        std::ranges::for_each(statement.operands, search);
      }
    });
  });
  for (const Expr* observed : expressions_of(goal)) {
    search(*observed);
  }
  return found;
}

}  // namespace sosie::localization
