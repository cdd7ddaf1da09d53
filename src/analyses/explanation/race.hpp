#pragma once

#include "analyses/explanation/replays.hpp"

namespace sosie::explanation {

/// Takes a set that mends a run. Where a reversed order of turns can be replaced by an exchange of
/// two constituents, it is. The value of such a reversal has just these two, in their new order.
Reversals narrowed_to_races(Reversals reversals, Replays& replays);

}  // namespace sosie::explanation
