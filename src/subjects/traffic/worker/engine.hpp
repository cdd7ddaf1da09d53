#pragma once

#include "subjects/traffic/protocol.hpp"

/// Starting and ending the one simulation that a process can have.
namespace sosie::sumo {

/// What `sumo --save-template` writes.
std::string option_template();

/// Throws if SUMO refuses the scenario.
void load(const traffic::Job& job);

/// The open file to which SUMO writes its record of trips; -1 before a scenario is loaded.
int trips_file();

/// Ends the simulation, and adds each vehicle that was due by `last_departure` to the result.
/// Returns when each was due.
std::map<std::string, double> close_and_tally(double last_departure, traffic::RunResult& result);

/// Combines SUMO's error output with the message of the exception that it threw.
std::string describe(const std::exception& error);

/// The type that a vehicle was defined with. SUMO gives a vehicle that differs from its type a
/// private one, named `TYPE@VEHICLE`.
inline std::string shared_type(const std::string& type) {
  return type.substr(0, type.find('@'));
}

}  // namespace sosie::sumo
