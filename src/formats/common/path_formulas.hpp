#pragma once

#include "model/property.hpp"

namespace sosie {

/// Builds a formula. The operands are moved in, because a braced list would copy them.
template <typename... Operands>
PathFormula formula_of(PathFormula::Kind kind, Operands... operands) {
  PathFormula made{kind};
  (made.operands.push_back(std::move(operands)), ...);
  return made;
}

}  // namespace sosie
