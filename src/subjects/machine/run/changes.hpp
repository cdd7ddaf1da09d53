#pragma once

#include "subjects/machine/run/dynamics.hpp"

namespace sosie::machines {

/// Returns the footprint of each difference between two machines, or nothing if their state vectors
/// are not comparable.
std::optional<std::vector<Footprint>> changes_between(const Machine& original,
                                                      const Machine& mutant, Alphabet& alphabet);

/// Whether the two differ only in how they are written.
bool mean_the_same(const Machine& original, const Machine& mutant, Alphabet& alphabet);

}  // namespace sosie::machines
