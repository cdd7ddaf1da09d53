#pragma once

#include "model/operation.hpp"
#include "support/range.hpp"

/// Interval analysis. It removes checks that cannot fail, and bounds the values of rewards.
/// A range is either bounded, or says nothing; then a real may even be infinite or not a number.
namespace sosie::engine {

/// Gives a range that holds every result of `op` on operands from these ranges.
Range result_range(Op op, bool on_reals, const Range& left, const Range& right);

bool can_fail(Op op, bool on_reals, const Range& left, const Range& right);

/// Gives the range of one int, which is unbounded if a double cannot hold it exactly.
Range range_of_int(Word value);

}  // namespace sosie::engine
