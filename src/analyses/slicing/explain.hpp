#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

/// A part that is kept, and how it bears on the next one of a chain, as in "sets `x`, read by".
struct Cause {
  PartId part = 0;
  std::string bearing;
};

/// A shortest chain from one of these parts to the criterion. Empty if none of them is kept.
std::vector<Cause> explain(const Slice& slice, const std::set<PartId>& parts);

}  // namespace sosie::slicing
