#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

/// All three functions may throw `TooLarge`.
Slice slice_ticks(const Job& job);
Model prune_ticks(const Job& job);
/// What the criterion itself reads: variables, presences, functions as `f()`, and the records that
/// it compares as `Cell==`.
std::set<std::string> observed_in_ticks(const Model& model, const SlicingCriterion& criterion);

}  // namespace sosie::slicing
