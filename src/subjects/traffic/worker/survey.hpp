#pragma once

#include "subjects/traffic/protocol.hpp"

namespace sosie::sumo {

/// Of the scenario that is loaded.
traffic::Network survey();
/// These are apart, since asking for a type counts as using it, and may draw from a distribution.
std::map<std::string, traffic::VehicleType> survey_types();

/// The state that this program of the light has now, even if another is in charge. To see it, the
/// light may be given to the program; the caller then sets its state again.
std::optional<std::string> state_of_program(const std::string& light, const std::string& program);

traffic::Road survey_road(const std::string& edge);

}  // namespace sosie::sumo
