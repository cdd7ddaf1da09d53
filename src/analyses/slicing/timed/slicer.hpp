#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

Slice slice_network(const Job& job);

/// What the criterion reads and calls, named as in a slice's record.
std::set<std::string> observed_in_network(const Model& model, const SlicingCriterion& criterion);

}  // namespace sosie::slicing
