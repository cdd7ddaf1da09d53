#pragma once

#include <set>
#include <string>

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

/// The functions that slice one kind of model. Each of them may throw `TooLarge`.
struct Slicer {
  Slice (*slice)(const Job&) = nullptr;
  /// Lists what the criterion itself reads and calls, under the names that a `SliceRecord` uses.
  std::set<std::string> (*observed)(const Model&, const SlicingCriterion&) = nullptr;
  /// Null if this kind of model cannot be pruned. See `pruned_model`.
  Model (*prune)(const Job&) = nullptr;
};

Slicer slicer_for(const Model& model);

}  // namespace sosie::slicing
