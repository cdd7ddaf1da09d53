#pragma once

#include "subjects/model/loaded_model.hpp"

namespace sosie::subjects {

/// The columns for these expressions: one for each cell of a record or array, and the size of a
/// set or queue. Without any, the model's small shared variables.
std::vector<Watch> read_watches(LoadedModel& subject, const std::vector<std::string>& texts);

}  // namespace sosie::subjects
