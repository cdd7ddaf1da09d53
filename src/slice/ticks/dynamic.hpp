#pragma once

#include "slice/slice.hpp"
#include "slice/ticks/analysis.hpp"

namespace sosie::slice {

/// Traces runs of the static slice, and replaces its closure by that of the runs.
Sample narrow_by_sample(const Job& job, Analysis& analysis, Closure& closure);

}  // namespace sosie::slice
