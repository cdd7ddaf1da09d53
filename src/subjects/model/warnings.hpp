#pragma once

#include <string>
#include <vector>

#include "model/setup.hpp"
#include "support/diagnostic.hpp"

namespace sosie::subjects {

/// The warnings that the model's reader has given.
std::vector<Diagnostic> warnings_of_reader(const Model& model, const Setup& setup);

/// Those, and warnings about parts of a system of systems or its team that can have no effect,
/// which is seldom what was meant.
std::vector<Diagnostic> warnings_on_systems(const Model& model, const Setup& setup);

}  // namespace sosie::subjects
