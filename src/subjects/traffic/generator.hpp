#pragma once

#include "subjects/traffic/testbed.hpp"

namespace sosie::traffic {

struct GeneratedTest {
  std::string routes;
  std::int64_t vehicles = 0;
  double demand = 1;  ///< beside that of the scenario
  std::map<std::string, std::int64_t> types = {};
  std::int64_t drawn = 0;  ///< the vehicles that do not stay as the scenario has them
};

/// Random traffic that is like the recorded one of that test, with other vehicles, routes and
/// demand. SUMO has run it once, unless the session is stopping. Throws `InputError` if the
/// scenario has nothing to vary, or SUMO refuses its variations.
GeneratedTest generate_traffic(Testbed& testbed, std::size_t test, const Recording& recording,
                               std::uint64_t key);

}  // namespace sosie::traffic
