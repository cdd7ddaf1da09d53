#pragma once

#include <cstdint>

#include "support/range.hpp"

namespace sosie::stats {

/// The Clopper-Pearson interval. Sound when the number of runs was fixed beforehand.
Range clopper_pearson(std::int64_t successes, std::int64_t runs, double confidence);

/// An interval that holds at all numbers of runs at once, so it is sound after any early stop.
Range confidence_sequence(std::int64_t successes, std::int64_t runs, double confidence);

/// The runs after which every Clopper-Pearson interval lies within `epsilon` of its estimate.
std::int64_t runs_for_probability(double epsilon, double confidence);

}  // namespace sosie::stats
