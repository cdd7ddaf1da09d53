#pragma once

#include "subjects/traffic/scenario.hpp"

/// The two files of a generated test.
namespace sosie::traffic {

/// The whole file for this XML. Its checksum tells whether a user has worked on it.
std::string with_checksum(const std::string& body);

/// Without `scale` and a saved state, since recorded trips have what those add.
Scenario with_routes(Scenario scenario, const std::string& routes_name);

/// That scenario, for a file in this folder.
std::string configuration_for(const Scenario& base, const std::string& folder,
                              const std::string& routes_name);

/// Whether this is the content of a file of a generated test, and nobody has changed it.
bool is_as_generated(const std::string& bytes);

}  // namespace sosie::traffic
