#pragma once

#include "lts/directions.hpp"
#include "lts/system.hpp"

namespace sosie::lts {

struct Conformance {
  /// A shortest trace of the specification, followed by an output of the implementation that is not
  /// allowed after it. Empty if the implementation conforms.
  Trace violation = {};
  Trace allowed = {};
  /// An input that the implementation could not take in some state, where it was assumed to ignore
  /// it.
  std::optional<Label> swallowed = {};
};

/// Checks Tretmans's input-output conformance (ioco) on the fly. Throws `LimitReached`, and
/// `InputError` on a label without a direction.
Conformance check_ioco(System& specification, System& implementation, Directions& directions,
                       const Budget& budget);

}  // namespace sosie::lts
