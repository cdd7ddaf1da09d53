// A heuristic for runs that will never end. Once no vehicle has departed or arrived for five
// minutes, it takes a snapshot of all positions and compares them an hour later. The run goes on if
// any vehicle makes progress, or if a rerouter or new traffic may still change things. Otherwise it
// is a gridlock if vehicles are blocked, and endless if they only circle or are parked. A week
// without a departure or an arrival ends any run.

#include "subjects/traffic/worker/standstill.hpp"

#include <libsumo/libsumo.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sosie::sumo {
namespace {

constexpr double seconds_an_hour = 3600;
constexpr int hours_a_day = 24;
constexpr double seconds_a_day = hours_a_day * seconds_an_hour;

bool has_gone_round(const std::string& vehicle, int edges_passed) {
  std::vector<std::string> route = libsumo::Vehicle::getRoute(vehicle);
  route.resize(static_cast<std::size_t>(edges_passed));
  return 2 * std::set(route.begin(), route.end()).size() < route.size();
}

double seconds_of_stop_left(const std::string& vehicle) {
  const libsumo::TraCINextStopData stop = libsumo::Vehicle::getStops(vehicle, 1).at(0);
  return std::max(stop.duration, stop.until - libsumo::Simulation::getTime());
}

}  // namespace

Standstill::Standstill(std::vector<double> rerouting_ends, double begin)
    : rerouting_ends_(std::move(rerouting_ends)), noted_at_(begin) {
  // Scenarios use an end a day or more away to mean "for ever".
  std::erase_if(rerouting_ends_, [&](double end) { return end >= begin + seconds_a_day; });
}

Standstill::Position Standstill::position_of(const std::string& vehicle) {
  return {libsumo::Vehicle::getDistance(vehicle), libsumo::Vehicle::getRouteIndex(vehicle),
          static_cast<int>(libsumo::Vehicle::getRoute(vehicle).size())};
}

Standstill::Motion Standstill::motion_of(const std::string& vehicle, const Position& before) {
  const Position now = position_of(vehicle);
  const int passed = now.edges_passed - before.edges_passed;
  const bool is_route_growing = 2 * (now.edges - before.edges) >= passed;
  const bool needs_over_a_day = now.edges - now.edges_passed > hours_a_day * passed;
  if (passed > 0 && (is_route_growing || needs_over_a_day) &&
      has_gone_round(vehicle, now.edges_passed)) {
    return Motion::circles;
  }
  constexpr unsigned stopped = 1;
  constexpr unsigned for_person_or_container = 4U | 8U;
  const auto state = static_cast<unsigned>(libsumo::Vehicle::getStopState(vehicle));
  const bool has_moved = passed != 0 || std::abs(now.distance - before.distance) >= 1;
  if (has_moved || (state & stopped) == 0) {
    return has_moved ? Motion::advances : Motion::is_blocked;
  }
  if ((state & for_person_or_container) != 0) {
    return Motion::awaits_load;
  }
  return seconds_of_stop_left(vehicle) > seconds_a_day ? Motion::is_parked : Motion::advances;
}

Standstill::Finding Standstill::judge(bool may_depart) const {
  std::map<Motion, int> counts;
  for (const auto& [vehicle, before] : positions_) {
    ++counts[motion_of(vehicle, before)];
  }
  // SUMO's expected number leaves out the vehicles that wait for a person or a container.
  const bool are_more_to_come =
      may_depart && libsumo::Simulation::getMinExpectedNumber() >
                        std::ssize(positions_) - counts[Motion::awaits_load];
  const bool may_routes_change =
      std::ranges::any_of(rerouting_ends_, [&](double end) { return end > noted_at_; });
  const bool has_queue = !libsumo::Simulation::getPendingVehicles().empty();
  if (counts[Motion::advances] > 0 || may_routes_change) {
    return Finding::none;
  }
  if (has_queue && had_queue_) {
    return Finding::gridlock;
  }
  if (has_queue || are_more_to_come || positions_.empty()) {
    return Finding::none;
  }
  return counts[Motion::is_blocked] > 0 ? Finding::gridlock : Finding::endless;
}

Standstill::Finding Standstill::look(double last_change, const std::vector<std::string>& under_way,
                                     bool may_depart) {
  const double now = libsumo::Simulation::getTime();
  if (now - last_change >= 7 * seconds_a_day) {
    return Finding::endless;
  }
  if (noted_at_ > last_change) {
    if (now - noted_at_ < seconds_an_hour) {
      return Finding::none;
    }
    if (const Finding finding = judge(may_depart); finding != Finding::none) {
      return finding;
    }
  }
  // For this long, traffic may still be coming to a halt, so no snapshot is taken.
  constexpr double settling_seconds = 300;
  if (now - last_change >= settling_seconds) {
    noted_at_ = now;
    had_queue_ = !libsumo::Simulation::getPendingVehicles().empty();
    positions_.clear();
    for (const std::string& vehicle : under_way) {
      positions_[vehicle] = position_of(vehicle);
    }
  }
  return Finding::none;
}

}  // namespace sosie::sumo
