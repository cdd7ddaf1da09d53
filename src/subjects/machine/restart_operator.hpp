#pragma once

#include "formats/machines/machine.hpp"

namespace sosie::machines {

/// Returns an edit for each transition of the main file that stays in a state with a timer. It
/// turns an internal transition into an external one, which restarts the timer, and the other way
/// round.
std::vector<MachineSites::Rewrite> changed_restarts(const Machine& machine);

}  // namespace sosie::machines
