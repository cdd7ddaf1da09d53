#pragma once

#include "formats/jani/assignments.hpp"

namespace sosie::jani {

/// A branch that sets transient variables. `mark` is its `Branch::mark`.
struct TransientBranch {
  std::string mark;
  std::string action;
  std::size_t module = 0;
  Effect effect;
};

/// Fills the model's variables and modules from the root of a file, and returns the branches that
/// set transient variables. Throws `InputError`.
std::vector<TransientBranch> read_network(const json::Node& root, Scope& scope, Model& model);

}  // namespace sosie::jani
