#pragma once

#include "subjects/traffic/protocol.hpp"
#include "subjects/traffic/worker/standstill.hpp"

namespace sosie::sumo {

/// The vehicles of the simulation that is loaded.
class Streets final : public traffic::Traffic {
 public:
  /// If `recording` is not null, the trips and their roads are added to it.
  Streets(const traffic::Network& network, const traffic::Scenario& scenario,
          traffic::Recording* recording);

  void step();
  /// Whether the run is over, and how. `timeout` is as in a `Job`.
  [[nodiscard]] std::optional<traffic::RunResult::End> end(double timeout);
  /// Ends the simulation.
  traffic::RunResult finish(traffic::RunResult::End end);

  std::vector<std::string> vehicles_on(const std::string& edge,
                                       const std::string& vehicles) override;
  double count_on(const std::string& edge, const std::string& vehicles) override;
  double waiting_on(const std::string& edge, const std::string& vehicles) override;
  std::optional<std::vector<std::size_t>> approaches_ahead(const std::string& vehicle,
                                                           std::int64_t edges) override;

 private:
  struct Vehicle {
    std::string type;
    std::string vehicle_class;
    /// The id of its route and the approach of each edge on it, filled in when a policy follows the
    /// vehicle.
    std::string route_id = {};
    std::vector<std::optional<std::size_t>> approaches = {};
  };

  void admit(const std::string& id);
  void count_teleports_and_collisions();
  void stop_departures();
  bool is_stalled();

  std::map<std::string, std::size_t> approaches_;
  traffic::Recording* recording_;
  double last_departure_;  ///< the scenario's end time, after which no vehicle departs
  bool waits_for_end_;     ///< whether to run until then even if no vehicle is expected
  double now_ = 0;         ///< the time of the last tick
  std::int64_t ticks_ = 0;
  std::size_t departures_ = 0;
  std::optional<double> first_departure_;
  double last_change_ = 0;  ///< when a vehicle last left or arrived
  bool are_departures_over_ = false;
  /// The vehicles that are loaded, but not yet on the road.
  std::set<std::string> outside_;
  std::map<std::string, Vehicle> under_way_;
  /// How many are under way, by type and class.
  std::map<std::pair<std::string, std::string>, int> counts_;
  std::set<std::pair<std::string, std::string>> colliding_;
  Standstill standstill_;
  traffic::RunResult result_;
};

}  // namespace sosie::sumo
