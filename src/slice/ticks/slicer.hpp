#pragma once

#include "slice/slice.hpp"

namespace sosie::slice {

/// These three throw `TooLarge`.
Slice slice_ticks(const Job& job);
Model prune_ticks(const Job& job);
/// What the criterion itself reads: variables, presences, functions as `f()`, and the records that
/// it compares as `Cell==`.
std::set<std::string> observed_in_ticks(const Model& model, const SlicingCriterion& criterion);

}  // namespace sosie::slice
