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

/// What SUMO has said of an error, with the exception that it has thrown.
std::string describe(const std::exception& error);

/// A vehicle that differs from its type has one of its own, named `TYPE@VEHICLE`.
inline std::string shared_type(const std::string& type) {
  return type.substr(0, type.find('@'));
}

}  // namespace sosie::sumo
