#pragma once

#include "subjects/traffic/protocol.hpp"

namespace sosie::sumo {

/// Describes the network of the scenario that is loaded.
traffic::Network survey();
/// The vehicle types are surveyed separately, since asking SUMO for a type counts as using it, and
/// may draw from a distribution.
std::map<std::string, traffic::VehicleType> survey_types();

/// The current state of this program of the light, even if another is active. Reading it may
/// activate the program, so the caller must then set the light's state again.
std::optional<std::string> state_of_program(const std::string& light, const std::string& program);

traffic::Road survey_road(const std::string& edge);

}  // namespace sosie::sumo
