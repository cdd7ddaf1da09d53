#pragma once

#include <optional>
#include "subjects/traffic/scenario.hpp"
#include "support/stored_checksum.hpp"

/// The two files of a generated test.
namespace sosie::traffic {

/// The whole file for this XML. Its checksum tells whether a user has worked on it.
std::string with_checksum(const std::string& body);

/// Without `scale` and a saved state, since recorded trips have what those add.
Scenario with_routes(Scenario scenario, const std::string& routes_name);

/// That scenario, for a file in this folder.
std::string configuration_for(const Scenario& base, const std::string& folder,
                              const std::string& routes_name);

/// Reads the checksum that `with_checksum` has put into a file.
std::optional<StoredChecksum> checksum_in(const std::string& path);

}  // namespace sosie::traffic
