#pragma once

#include <optional>

#include "subjects/traffic/controller.hpp"
#include "subjects/traffic/scenario.hpp"

/// The messages between Sosie and its SUMO worker. Both must come from one build, and a job carries
/// a version to check that.
namespace sosie::traffic {

/// What became of the vehicles of one type. Times are in seconds.
struct TypeTally {
  std::string vehicle_class;
  std::int64_t vehicles = 0;
  std::int64_t stranded = 0;  ///< removed, or under way or still outside when the run ended
  double travel_time = 0;     ///< the sum, counted from the planned departures
  double first_departure = 0;
  double last_arrival = 0;
  std::int64_t teleports = 0;
  std::int64_t collisions = 0;
};

struct RunResult {
  enum class End : std::uint8_t { emptied, timed_out, stalled };

  End end = End::emptied;
  /// The time from the first departure to the end of the run.
  double seconds = 0;
  std::map<std::string, TypeTally> types = {};
  std::vector<std::int64_t> firings = {};
  /// A digest of all that the policies have asked of the lights.
  std::string course = {};
  /// Whether the run stalled although nothing blocks its vehicles: they drive in circles, or have
  /// stopped for good.
  bool is_endless = false;
  /// The vehicles that SUMO took off the road before they arrived.
  std::int64_t removed = 0;

  /// For a run that has not emptied, words that complete "the run ends".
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
  std::set<std::string> classes;  ///< which of truck and emergency may use all of them
  double speed_limit = 0;         ///< the lowest of the lanes' limits
};

/// What a run records if `Job::records` is set.
struct Recording {
  double begin = 0;
  /// For each light, its states with the ticks that they lasted.
  std::vector<std::vector<std::pair<std::string, std::int64_t>>> states = {};
  std::vector<Trip> trips = {};  ///< in the order of their departures
  /// The road of each edge that those trips use.
  std::map<std::string, Road> roads = {};
};

struct Job {
  /// Raise this with any change to the types in this file.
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

/// The file descriptor of the worker's end of the socket.
constexpr int worker_socket = 3;

/// These exist for `Job`, `Reply`, `Network`, `RunResult`, `Recording` and `std::string`.
template <typename Value>
std::string encoded(const Value& value);
template <typename Value>
std::optional<Value> decoded_as(const std::string& bytes);

}  // namespace sosie::traffic
