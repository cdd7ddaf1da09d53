#pragma once

#include "formats/machines/machine.hpp"

namespace sosie::machines {

/// For each transition of the main file that stays in a state with a timer, the edit that makes it
/// leave and enter the state if it does not, and the other way round.
std::vector<MachineSites::Rewrite> changed_restarts(const Machine& machine);

}  // namespace sosie::machines
