#pragma once

#include "engine/grammar.hpp"

namespace sosie::test {

/// A well-typed model whose variables are so loosely joined that most goals need only some.
struct LooseModel {
  std::string text;
  /// The first is the one to slice for.
  std::vector<std::string> goals;
};

LooseModel loose_sos_model(const Chooser& choose);
LooseModel loose_prism_model(const Chooser& choose);

}  // namespace sosie::test
