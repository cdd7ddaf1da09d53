#pragma once

#include <optional>
#include <string>
#include <vector>

#include "subjects/model/localize_versions.hpp"

/// What a model's text says about the use of its parts.
namespace sosie::subjects {

/// For each kind, whether its members may differ in anything that interventions leave as it is.
/// `may_differ` says where code tells them apart.
std::vector<bool> kinds_that_may_differ(const LocalizedModel& model, std::vector<bool> may_differ);

/// Why its parts cannot behave like the whole, if its text shows that.
std::optional<std::string> objection_from_model(const LocalizedModel& model);

}  // namespace sosie::subjects
