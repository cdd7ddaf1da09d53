#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

Slice slice_network(const Job& job);

/// The variables that the criterion reads and the functions that it calls, named as in a
/// `SliceRecord`.
std::set<std::string> observed_in_network(const Model& model, const SlicingCriterion& criterion);

}  // namespace sosie::slicing
