#pragma once

#include "subjects/traffic/testbed.hpp"

namespace sosie::traffic {

struct GeneratedTest {
  std::string routes;
  std::int64_t vehicles = 0;
  double demand = 1;  ///< relative to that of the scenario
  std::map<std::string, std::int64_t> types = {};
  std::int64_t drawn = 0;  ///< the vehicles that were drawn, and not kept fixed
};

/// Generates random traffic that resembles the test's recorded traffic, with other vehicles, routes
/// and demand. The result has been run once in SUMO, unless the session is stopping. Throws
/// `InputError` if the scenario has nothing to vary, or SUMO refuses the variations.
GeneratedTest generate_traffic(Testbed& testbed, std::size_t test, const Recording& recording,
                               std::uint64_t key);

}  // namespace sosie::traffic
