#pragma once

#include <optional>

#include "subjects/traffic/controller.hpp"
#include "subjects/traffic/scenario.hpp"

/// What Sosie and its SUMO worker say to each other. Both come from one build, and check that.
namespace sosie::traffic {

/// What became of the vehicles of one type. Times are in seconds.
struct TypeTally {
  std::string vehicle_class;
  std::int64_t vehicles = 0;
  std::int64_t stranded = 0;  ///< removed, or under way or still outside when the run ended
  double travel_time = 0;     ///< of all together, from their planned departures
  double first_departure = 0;
  double last_arrival = 0;
  std::int64_t teleports = 0;
  std::int64_t collisions = 0;
};

struct RunResult {
  enum class End : std::uint8_t { emptied, timed_out, stalled };

  End end = End::emptied;
  /// Since the first departure: when it ended.
  double seconds = 0;
  std::map<std::string, TypeTally> types = {};
  std::vector<std::int64_t> firings = {};
  /// A digest of all that the policies have asked of the lights.
  std::string course = {};
  /// Whether it has stalled though nothing blocks its vehicles: they circle, or stop for good.
  bool is_endless = false;
  /// The vehicles that SUMO took off the road before they arrived.
  std::int64_t removed = 0;

  /// For one that has not emptied, this completes "the run ends".
  [[nodiscard]] std::string how_it_ends() const;
};

struct Trip {
  std::string id;
  double departure = 0;  ///< as planned
  std::string type;
  std::vector<std::string> route;
};

/// What the lanes of an edge that cars may use have in common.
struct Road {
  std::set<std::string> classes;  ///< of trucks and emergency vehicles, those that may use all
  double speed_limit = 0;         ///< the lowest
};

/// What a run keeps if it is asked to.
struct Recording {
  double begin = 0;
  /// For each light, its states with the ticks that they lasted.
  std::vector<std::vector<std::pair<std::string, std::int64_t>>> states = {};
  std::vector<Trip> trips = {};  ///< by their departures
  /// For each edge of those trips.
  std::map<std::string, Road> roads = {};
};

struct Job {
  /// Raised with any change in this file.
  static constexpr int current_version = 2;

  int version = current_version;
  Scenario scenario = {};
  /// Without versions, the job is to survey the network.
  PolicyVariants lineup = {};
  int seed = 0;
  double amber_seconds = 3;
  double timeout = 0;    ///< in simulated seconds from the first departure; 0 for none
  double patience = 60;  ///< in real seconds, for loading and for each tick
  bool records = false;
  /// If set, the job is only to list the options that SUMO has.
  bool lists_options = false;
};

struct Reply {
  enum class Kind : std::uint8_t {
    alive,
    options,
    network,
    result,  ///< of one of the versions
    recording,
    refusal,   ///< SUMO does not load the scenario
    error,     ///< SUMO has ended a run with a message; its versions get no result
    incident,  ///< a process crashed or hung; its versions get no result
    done,
  };

  Kind kind = Kind::alive;
  std::int64_t ticks = 0;  ///< simulated since the last reply
  std::size_t version = 0;
  /// A message, or what `encoded` gives.
  std::string text = {};
};

/// The worker has its end of the socket under this number.
constexpr int worker_socket = 3;

/// These exist for `Job`, `Reply`, `Network`, `RunResult`, `Recording` and `std::string`.
template <typename Value>
std::string encoded(const Value& value);
template <typename Value>
std::optional<Value> decoded_as(const std::string& bytes);

}  // namespace sosie::traffic
