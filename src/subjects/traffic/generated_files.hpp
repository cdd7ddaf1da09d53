#pragma once

#include <optional>
#include "subjects/traffic/scenario.hpp"
#include "support/stored_checksum.hpp"

/// The route file and the configuration of a generated test.
namespace sosie::traffic {

/// Adds the XML declaration and a checksum, which shows later whether a user has edited the file.
std::string generated_file_with(const std::string& body);

/// The scenario with these routes in place of its own. It loses `scale` and any saved state, since
/// the recorded trips already include what those add.
Scenario with_routes(Scenario scenario, const std::string& routes_name);

/// The configuration of `with_routes(base, routes_name)`, with its paths relative to `folder`.
std::string configuration_for(const Scenario& base, const std::string& folder,
                              const std::string& routes_name);

/// Reads the checksum that `generated_file_with` has put into a file.
std::optional<StoredChecksum> checksum_in(const std::string& path);

}  // namespace sosie::traffic
