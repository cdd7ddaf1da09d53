#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyses/localization/intervention/value_table.hpp"

/// Parts of a system that draws no teams. They can show a fault in behaviour, which no value mends.
namespace sosie::localization {

/// Why the links and attributes keep parts from behaving like the whole, if they do.
std::optional<std::string> objection_to_parts(const Graph& graph,
                                              const std::vector<ValueColumn>& columns);
/// Why runs without one member show that parts do not behave like the whole, if they do.
std::optional<std::string> objection_from_runs(const Interventions& interventions,
                                               const EntityTable& entity_table);

/// Tries those that stand out in parts on fresh runs of `typical`, the whole system with equal
/// values. `may_differ` says for each kind whether anything else tells its members apart.
void confirm_suspects_of_parts(const Interventions& interventions, const EntityTable& entity_table,
                               const Version& typical, const std::vector<bool>& may_differ,
                               const std::vector<Ranked>& ranking);

}  // namespace sosie::localization
