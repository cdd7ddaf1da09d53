#pragma once

#include "model/property.hpp"

namespace sosie {

/// Moves its operands, which a list in braces would copy.
template <typename... Operands>
PathFormula formula_of(PathFormula::Kind kind, Operands... operands) {
  PathFormula made{kind};
  (made.operands.push_back(std::move(operands)), ...);
  return made;
}

}  // namespace sosie
