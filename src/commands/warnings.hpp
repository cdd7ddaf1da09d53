#pragma once

#include <string>
#include <vector>

#include "model/setup.hpp"

namespace sosie::commands {

/// Parts of a model or a team that can have no effect, which is seldom what was meant.
std::vector<std::string> find_warnings(const Model& model, const Setup& setup);

}  // namespace sosie::commands
