#pragma once

#include <set>

#include "model/model.hpp"

namespace sosie::localization {

/// The attributes that say where a member stands, and not how healthy it is: those without a
/// default, and those whose value flows into an index or an equality.
std::set<VariableId> positional_attributes(const Model& model, const Property& goal);

}  // namespace sosie::localization
