#pragma once

#include "analyses/slicing/slice.hpp"
#include "analyses/slicing/ticks/analysis.hpp"

namespace sosie::slicing {

/// Traces runs of the static slice, and replaces its closure by that of the runs.
Sample narrow_by_sample(const Job& job, Analysis& analysis, Closure& closure);

}  // namespace sosie::slicing
