#pragma once

#include <string>

#include "support/random.hpp"

namespace sosie::test {

/// With nested and parallel states, a history, timers and a variable. Some are faulty.
std::string random_scxml(random::Stream& stream);
/// With choices, junctions and deferred events, and with transitions that compete.
std::string random_uml(random::Stream& stream);
std::string random_action_system(random::Stream& stream);

}  // namespace sosie::test
