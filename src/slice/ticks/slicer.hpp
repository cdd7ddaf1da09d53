#pragma once

#include "slice/slice.hpp"

namespace sosie::slice {

/// These three throw `TooLarge`.
Slice slice_ticks(const Job& job);
Model prune_ticks(const Job& job);
/// The variables, the presences and the functions that the criterion itself reads.
std::set<std::string> observed_in_ticks(const Model& model, const Criterion& criterion);

}  // namespace sosie::slice
