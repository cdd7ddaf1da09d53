#pragma once

#include "analyses/slicing/slice.hpp"

namespace sosie::slicing {

/// One step of an explanation: a kept part, and how it affects the part of the next step, as in
/// "sets `x`, read by".
struct Cause {
  PartId part = 0;
  std::string bearing;
};

/// The chain of dependences by which the slice first reached one of these parts, from that part to
/// the criterion. It is empty if none of them is kept.
std::vector<Cause> explain(const Slice& slice, const std::set<PartId>& parts);

}  // namespace sosie::slicing
