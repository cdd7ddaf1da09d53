#pragma once

#include "formats/sos/syntax.hpp"

namespace sosie::sos {

File parse_model(const Source& source);

/// Adds the goals of a file of properties, with or without names, to `file`.
void parse_goal_file(const Source& source, File& file);

}  // namespace sosie::sos
