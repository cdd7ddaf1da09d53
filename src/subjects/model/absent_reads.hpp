#pragma once

#include "model/setup.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// The variables of a constituent that is left out of the team read as their types' defaults, which
/// says nothing about the system. Throws `InputError` if a goal reads such a one by its name or
/// index, and does not ask whether it is present. Without a `team`, the model draws it.
void require_members_present(const EntityTable& entity_table, const std::optional<Team>& team,
                             const std::vector<Property>& goals);

/// Behaviour may mean to read such defaults, so it only gets a warning, for the first place.
std::vector<Diagnostic> warnings_on_absent_members(const EntityTable& entity_table,
                                                   const std::optional<Team>& team);

}  // namespace sosie::subjects
