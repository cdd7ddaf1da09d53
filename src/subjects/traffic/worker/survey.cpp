#include "subjects/traffic/worker/survey.hpp"

#include <libsumo/libsumo.h>

#include <algorithm>

#include "support/range.hpp"

namespace sosie::sumo {
namespace {

using libsumo::TrafficLight;

/// A lane inside a junction is named `:JUNCTION_LINK_LANE`.
std::optional<std::string> junction_around(const std::string& lane) {
  if (!lane.starts_with(':')) {
    return std::nullopt;
  }
  return lane.substr(1, lane.rfind('_', lane.rfind('_') - 1) - 1);
}

std::optional<libsumo::TraCILogic> logic_of(const std::string& light, const std::string& program) {
  for (libsumo::TraCILogic& logic : TrafficLight::getAllProgramLogics(light)) {
    if (logic.programID == program) {
      return std::move(logic);
    }
  }
  return std::nullopt;
}

class NetworkInspector {
 public:
  traffic::Network run() {
    network_.sumo_version = libsumo::Simulation::getVersion().second;
    network_.tick_seconds = libsumo::Simulation::getDeltaT();
    for (const std::string& edge : libsumo::Edge::getIDList()) {
      if (!edge.starts_with(':')) {
        network_.edges.insert(edge);
      }
    }
    for (const std::string& light : TrafficLight::getIDList()) {
      add_light(light);
    }
    network_.junctions = junctions_.size();
    return std::move(network_);
  }

 private:
  std::size_t approach_of(const libsumo::TraCILink& link, const std::string& light) {
    const std::string edge = libsumo::Lane::getEdgeID(link.fromLane);
    const auto [entry, is_new] = approaches_.emplace(edge, approaches_.size());
    if (is_new) {
      // Without internal lanes, the junctions of one light cannot be told apart, and count as one.
      const std::string junction =
          junction_around(link.viaLane).value_or(junction_around(link.fromLane).value_or(light));
      network_.approaches.push_back(
          {edge, junctions_.emplace(junction, junctions_.size()).first->second});
    }
    return entry->second;
  }

  void add_light(const std::string& id) {
    constexpr int rail_signal = 1;
    constexpr int rail_crossing = 2;
    const std::optional<libsumo::TraCILogic> logic = logic_of(id, TrafficLight::getProgram(id));
    if (!logic || logic->type == rail_signal || logic->type == rail_crossing) {
      return;
    }
    traffic::Light light{id};
    for (const auto& phase : logic->phases) {
      light.phases.push_back(phase->state);
    }
    for (const std::vector<libsumo::TraCILink>& links : TrafficLight::getControlledLinks(id)) {
      std::set<std::size_t> approaches;
      for (const libsumo::TraCILink& link : links) {
        approaches.insert(approach_of(link, id));
      }
      light.signals.emplace_back(approaches.begin(), approaches.end());
    }
    network_.lights.push_back(std::move(light));
  }

  traffic::Network network_;
  std::map<std::string, std::size_t> approaches_;
  std::map<std::string, std::size_t> junctions_;
};

}  // namespace

traffic::Network survey() {
  return NetworkInspector().run();
}

std::map<std::string, traffic::VehicleType> survey_types() {
  using libsumo::VehicleType;
  std::map<std::string, traffic::VehicleType> types;
  for (const std::string& type : VehicleType::getIDList()) {
    types[type] = {VehicleType::getVehicleClass(type), VehicleType::getLength(type),
                   VehicleType::getMaxSpeed(type), VehicleType::getAccel(type)};
  }
  return types;
}

std::optional<std::string> state_of_program(const std::string& light, const std::string& program) {
  const std::optional<libsumo::TraCILogic> logic = logic_of(light, program);
  // A NEMA controller shows two of its phases at once.
  constexpr int nema = 4;
  if (logic && logic->type == nema) {
    TrafficLight::setProgram(light, program);
    return TrafficLight::getRedYellowGreenState(light);
  }
  if (!logic || logic->currentPhaseIndex >= std::ssize(logic->phases)) {
    return std::nullopt;
  }
  return logic->phases[static_cast<std::size_t>(logic->currentPhaseIndex)]->state;
}

traffic::Road survey_road(const std::string& edge) {
  traffic::Road road{{"truck", "emergency"}, infinity};
  for (int number = 0; number < libsumo::Edge::getLaneNumber(edge); ++number) {
    const std::string lane = edge + "_" + std::to_string(number);
    const std::vector<std::string> barred = libsumo::Lane::getDisallowed(lane);
    if (std::ranges::find(barred, "passenger") == barred.end()) {
      road.speed_limit = std::min(road.speed_limit, libsumo::Lane::getMaxSpeed(lane));
      std::erase_if(road.classes, [&](const std::string& name) {
        return std::ranges::find(barred, name) != barred.end();
      });
    }
  }
  return road;
}

}  // namespace sosie::sumo
