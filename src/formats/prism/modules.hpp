#pragma once

#include "formats/prism/scope.hpp"

namespace sosie::prism {

/// Adds the file's variables, with their initial values, and its modules to `model`.
void check_modules(const File& file, Scope& scope, Model& model);

}  // namespace sosie::prism
