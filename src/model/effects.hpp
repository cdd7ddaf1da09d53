#pragma once

#include "model/model.hpp"

namespace sosie {

Effects effects_of(const Model& model, const Expr& expression);
Effects effects_of(const Model& model, const Block& block);

/// The effects of a function's body that its callers can see.
Effects effects_of(const Model& model, const Function& function);

/// The `Read` at the root of an assignable place such as `grid[x].load`, or null if `place` is not
/// assignable.
const Expr* root_of(const Expr& place);

}  // namespace sosie
