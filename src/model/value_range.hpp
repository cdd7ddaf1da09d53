#pragma once

#include "model/model.hpp"

namespace sosie {

/// The range of the finite values that a real expression takes in the states of a Markov chain
/// where `guard` holds. The range is unbounded if the variables that the two read have too many
/// combinations of values, or if the expressions cannot be evaluated from those variables.
Range range_by_enumeration(const Model& model, const Expr& guard, const Expr& value);

}  // namespace sosie
