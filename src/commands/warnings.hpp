#pragma once

#include <string>
#include <vector>

#include "model/setup.hpp"
#include "support/diagnostic.hpp"

namespace sosie::commands {

/// Parts of a model or a team that can have no effect, which is seldom what was meant.
std::vector<Diagnostic> find_warnings(const Model& model, const Setup& setup);

}  // namespace sosie::commands
