#pragma once

#include <set>

#include "subjects/traffic/scenario.hpp"
#include "subjects/traffic/sumo_files.hpp"

namespace sosie::traffic {

/// What a scenario's files say of its vehicles, which a recording does not keep.
class Demand {
 public:
  explicit Demand(const Scenario& scenario);

  /// The <vehicle>, <trip> or <flow> that a vehicle of a run comes from. Empty if no route file or
  /// saved state has one, as for the traffic of additional files.
  [[nodiscard]] pugi::xml_node definition_of(const std::string& vehicle) const;
  /// Whether a vehicle is tied to given times or to other traffic, so that it cannot be moved or
  /// copied.
  [[nodiscard]] bool is_fixed(const pugi::xml_node& definition) const;
  /// Whether any of the scenario's files defines this vehicle type.
  [[nodiscard]] bool defines_type(const std::string& id) const { return type_ids_.contains(id); }
  [[nodiscard]] bool is_distribution(const std::string& id) const {
    return distribution_ids_.contains(id);
  }
  [[nodiscard]] bool has_additional_traffic() const { return has_additional_traffic_; }

  /// The vehicle types and type distributions of the route files and the saved state, in order.
  [[nodiscard]] const std::vector<pugi::xml_node>& types() const { return types_; }
  [[nodiscard]] const std::vector<pugi::xml_node>& routes() const { return routes_; }
  /// Persons, containers and fixed vehicles of the route files, by the time that SUMO needs them.
  [[nodiscard]] const std::multimap<double, pugi::xml_node>& timetable() const {
    return timetable_;
  }
  /// The ids of all traffic that a generated test keeps unchanged.
  [[nodiscard]] const std::set<std::string>& fixed_ids() const { return fixed_ids_; }

 private:
  void note_names(const pugi::xml_node& element);
  void read_additional(const pugi::xml_node& element);
  void read_state(pugi::xml_node element);
  void read_routes(const pugi::xml_node& element);
  [[nodiscard]] bool has_stops(const pugi::xml_node& route) const;

  pugi::xml_document additional_;
  pugi::xml_document state_;
  pugi::xml_document route_files_;
  std::map<std::string, pugi::xml_node> definitions_;
  std::set<std::string> type_ids_;
  std::set<std::string> distribution_ids_;
  std::set<std::string> routes_with_stops_;
  /// The vehicles and flows that persons and containers name as their rides.
  std::set<std::string> ridden_;
  std::set<std::string> fixed_ids_;
  bool has_additional_traffic_ = false;
  std::vector<pugi::xml_node> types_;
  std::vector<pugi::xml_node> routes_;
  std::multimap<double, pugi::xml_node> timetable_;
  double last_time_ = 0;  ///< of the last element added to the timetable
};

}  // namespace sosie::traffic
