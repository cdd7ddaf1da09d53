#pragma once

#include "traffic/protocol.hpp"

namespace sosie::sumo {

/// Of the scenario that is loaded.
traffic::Network survey();
/// These are apart, since asking for a type counts as using it, and may draw from a distribution.
std::map<std::string, traffic::VehicleType> survey_types();

/// The state that this program of the light has now, even if another is in charge.
std::optional<std::string> state_of_program(const std::string& light, const std::string& program);

/// Of trucks and emergency vehicles: those that may use every lane of the edge that cars may.
std::set<std::string> classes_like_cars(const std::string& edge);

}  // namespace sosie::sumo
