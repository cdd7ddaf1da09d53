#include "subjects/traffic/protocol.hpp"

#include "support/packing.hpp"

namespace sosie::traffic {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Term, kind, number, edge, operands)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PolicyRule, vehicles, watches_all, left, relation, right, hold,
                                   reach, edges, edges_ahead, duration, light)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PolicyVariants::Slot, rule, priority)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PolicyVariants, rules, versions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramSwitch, light, program, time, period)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scenario, folder, options, texts, has_calibrators,
                                   rerouting_ends, switches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, version, scenario, lineup, seed, amber_seconds, timeout,
                                   patience, records, lists_options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, kind, ticks, version, text)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Approach, edge, junction)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Light, id, signals, phases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VehicleType, vehicle_class, length, top_speed, acceleration)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Network, sumo_version, tick_seconds, edges, types, approaches,
                                   lights, junctions, files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trip, id, departure, type, route)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Road, classes, speed_limit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recording, begin, states, trips, roads)

// These two go into stores, so a change needs a new `run_version` in testbed.cpp.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TypeTally, vehicle_class, vehicles, stranded, travel_time,
                                   first_departure, last_arrival, teleports, collisions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunResult, end, seconds, types, firings, course, is_endless,
                                   removed)

std::string RunResult::how_it_ends() const {
  if (end == End::timed_out) {
    return "at the timeout";
  }
  return is_endless ? "with vehicles that never arrive" : "in a gridlock";
}

template <typename Value>
std::string encoded(const Value& value) {
  return packed(value);
}

template <typename Value>
std::optional<Value> decoded_as(const std::string& bytes) {
  return unpacked<Value>(bytes);
}

template std::string encoded(const Job&);
template std::string encoded(const Reply&);
template std::string encoded(const Network&);
template std::string encoded(const RunResult&);
template std::string encoded(const Recording&);
template std::string encoded(const std::string&);
template std::optional<std::string> decoded_as(const std::string&);
template std::optional<Job> decoded_as(const std::string&);
template std::optional<Reply> decoded_as(const std::string&);
template std::optional<Network> decoded_as(const std::string&);
template std::optional<RunResult> decoded_as(const std::string&);
template std::optional<Recording> decoded_as(const std::string&);

}  // namespace sosie::traffic
