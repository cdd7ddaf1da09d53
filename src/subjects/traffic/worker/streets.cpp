// Steps the simulation and answers the policies' queries about it. The vehicles under way are
// tracked from SUMO's lists of departures and arrivals, so that a count over the whole network
// needs no call for each vehicle. The scenario's end only stops departures: the run goes on until
// the roads are empty, so that a jam counts in full.

#include "subjects/traffic/worker/streets.hpp"

#include <libsumo/libsumo.h>

#include <algorithm>

#include "subjects/traffic/worker/engine.hpp"
#include "subjects/traffic/worker/survey.hpp"
#include "support/range.hpp"

namespace sosie::sumo {
namespace {

using libsumo::Simulation;
using End = traffic::RunResult::End;

}  // namespace

Streets::Streets(const traffic::Network& network, const traffic::Scenario& scenario,
                 traffic::Recording* recording)
    : approaches_(network.approach_numbers()),
      recording_(recording),
      last_departure_(Simulation::getEndTime() < 0 ? infinity : Simulation::getEndTime()),
      waits_for_end_(scenario.has_calibrators && last_departure_ < infinity),
      last_change_(Simulation::getTime()),
      standstill_(scenario.rerouting_ends, last_change_) {
  for (std::string& id : Simulation::getLoadedIDList()) {
    outside_.insert(std::move(id));
  }
  // With a saved state, some vehicles are on the road from the start.
  std::ranges::for_each(libsumo::Vehicle::getIDList(), [&](const std::string& id) { admit(id); });
}

void Streets::admit(const std::string& id) {
  outside_.erase(id);
  const Vehicle vehicle{shared_type(libsumo::Vehicle::getTypeID(id)),
                        libsumo::Vehicle::getVehicleClass(id)};
  if (under_way_.emplace(id, vehicle).second) {
    ++counts_[{vehicle.type, vehicle.vehicle_class}];
  }
  if (recording_ != nullptr) {
    const traffic::Trip& trip = recording_->trips.emplace_back(
        traffic::Trip{id, now_, vehicle.type, libsumo::Vehicle::getRoute(id)});
    for (const std::string& edge : trip.route) {
      if (!recording_->roads.contains(edge)) {
        recording_->roads[edge] = survey_road(edge);
      }
    }
  }
}

void Streets::step() {
  now_ = Simulation::getTime();
  Simulation::step();
  ++ticks_;
  for (std::string& id : Simulation::getLoadedIDList()) {
    outside_.insert(std::move(id));
  }
  const std::vector<std::string> arrived = Simulation::getArrivedIDList();
  for (const std::string& id : Simulation::getDepartedIDList()) {
    ++departures_;
    first_departure_ = first_departure_.value_or(now_);
    last_change_ = now_;
    if (std::ranges::find(arrived, id) == arrived.end()) {
      admit(id);
    }
  }
  count_teleports_and_collisions();
  for (const std::string& id : arrived) {
    last_change_ = now_;
    outside_.erase(id);
    if (const auto gone = under_way_.extract(id)) {
      --counts_[{gone.mapped().type, gone.mapped().vehicle_class}];
    }
  }
  if (now_ >= last_departure_ && !are_departures_over_) {
    stop_departures();
  }
}

void Streets::count_teleports_and_collisions() {
  for (const std::string& id : Simulation::getStartingTeleportIDList()) {
    if (const auto found = under_way_.find(id); found != under_way_.end()) {
      ++result_.types[found->second.type].teleports;
    }
  }
  // SUMO lists a collision for as long as the two overlap.
  std::set<std::pair<std::string, std::string>> colliding;
  for (const libsumo::TraCICollision& collision : Simulation::getCollisions()) {
    const std::pair<std::string, std::string> pair =
        std::minmax(collision.collider, collision.victim);
    if (colliding.insert(pair).second && !colliding_.contains(pair)) {
      ++result_.types[shared_type(collision.colliderType)].collisions;
    }
  }
  colliding_ = std::move(colliding);
}

/// Removes the vehicles that are not yet due. Those that are due and wait for room may still enter.
void Streets::stop_departures() {
  are_departures_over_ = true;
  Simulation::setScale(0);
  for (const std::string& id : Simulation::getPendingVehicles()) {
    outside_.erase(id);
  }
  for (const std::string& id : outside_) {
    try {
      libsumo::Vehicle::remove(id);
    } catch (const libsumo::TraCIException&) {
      continue;  // SUMO has discarded it, as it does to scale the demand
    }
  }
}

bool Streets::is_stalled() {
  std::vector<std::string> ids;
  std::ranges::transform(under_way_, std::back_inserter(ids),
                         [](const auto& entry) { return entry.first; });
  const Standstill::Finding finding = standstill_.look(last_change_, ids, !are_departures_over_);
  result_.is_endless = finding == Standstill::Finding::endless;
  return finding != Standstill::Finding::none;
}

std::optional<End> Streets::end(double timeout) {
  if (under_way_.empty() &&
      (are_departures_over_ ? Simulation::getPendingVehicles().empty()
                            : !waits_for_end_ && Simulation::getMinExpectedNumber() == 0)) {
    return End::emptied;
  }
  // With no vehicle under way, the last arrival may already have happened, so the run cannot time
  // out.
  if (timeout > 0 && first_departure_ && now_ - *first_departure_ > timeout &&
      !under_way_.empty()) {
    return End::timed_out;
  }
  constexpr int ticks_between_looks = 100;
  return ticks_ % ticks_between_looks == 0 && is_stalled() ? std::optional(End::stalled)
                                                           : std::nullopt;
}

traffic::RunResult Streets::finish(End end) {
  const std::map<std::string, double> planned = close_and_tally(last_departure_, result_);
  if (planned.size() < departures_) {
    throw std::runtime_error(
        "some vehicles keep no record of their trips; take `has.tripinfo.device` out");
  }
  if (recording_ != nullptr) {
    for (traffic::Trip& trip : recording_->trips) {
      trip.departure = planned.at(trip.id);
    }
    std::ranges::sort(recording_->trips, {},
                      [](const traffic::Trip& trip) { return std::tie(trip.departure, trip.id); });
  }
  const double last = end == End::emptied ? last_change_ : now_;
  result_.end = end;
  result_.seconds = last - first_departure_.value_or(last);
  return std::move(result_);
}

std::vector<std::string> Streets::vehicles_on(const std::string& edge,
                                              const std::string& vehicles) {
  const auto is_wanted = [&](const Vehicle& vehicle) {
    return traffic::is_among(vehicles, vehicle.type, vehicle.vehicle_class);
  };
  std::vector<std::string> ids;
  if (edge != traffic::all_edges) {
    ids = libsumo::Edge::getLastStepVehicleIDs(edge);
    std::erase_if(ids, [&](const std::string& id) {
      const auto found = under_way_.find(id);
      return found == under_way_.end() || !is_wanted(found->second);
    });
    return ids;
  }
  for (const auto& [id, vehicle] : under_way_) {
    if (is_wanted(vehicle)) {
      ids.push_back(id);
    }
  }
  return ids;
}

double Streets::count_on(const std::string& edge, const std::string& vehicles) {
  if (edge != traffic::all_edges) {
    return vehicles == traffic::all_vehicles
               ? libsumo::Edge::getLastStepVehicleNumber(edge)
               : static_cast<double>(vehicles_on(edge, vehicles).size());
  }
  int total = 0;
  for (const auto& [kind, count] : counts_) {
    total += traffic::is_among(vehicles, kind.first, kind.second) ? count : 0;
  }
  return total;
}

double Streets::waiting_on(const std::string& edge, const std::string& vehicles) {
  const double count = count_on(edge, vehicles);
  if (count == 0) {
    return 0;
  }
  if (edge != traffic::all_edges && vehicles == traffic::all_vehicles) {
    return libsumo::Edge::getWaitingTime(edge) / count;
  }
  double total = 0;
  for (const std::string& id : vehicles_on(edge, vehicles)) {
    total += libsumo::Vehicle::getWaitingTime(id);
  }
  return total / count;
}

std::optional<std::vector<std::size_t>> Streets::approaches_ahead(const std::string& vehicle,
                                                                  std::int64_t edges) {
  const auto found = under_way_.find(vehicle);
  if (found == under_way_.end()) {
    return std::nullopt;
  }
  Vehicle& known = found->second;
  if (std::string route_id = libsumo::Vehicle::getRouteID(vehicle); route_id != known.route_id) {
    known.route_id = std::move(route_id);
    known.approaches.clear();
    for (const std::string& edge : libsumo::Vehicle::getRoute(vehicle)) {
      const auto approach = approaches_.find(edge);
      known.approaches.push_back(approach == approaches_.end() ? std::nullopt
                                                               : std::optional(approach->second));
    }
    // A vehicle does not pass the light at the end of its last edge.
    known.approaches.pop_back();
  }
  // Inside a junction, SUMO's route index still points to the edge before it.
  const std::int64_t first = std::max(0, libsumo::Vehicle::getRouteIndex(vehicle)) +
                             (libsumo::Vehicle::getRoadID(vehicle).starts_with(':') ? 1 : 0);
  std::vector<std::size_t> ahead;
  for (std::int64_t at = first;
       at < std::ssize(known.approaches) && (edges == 0 || at < first + edges); ++at) {
    if (const std::optional<std::size_t> approach =
            known.approaches[static_cast<std::size_t>(at)]) {
      ahead.push_back(*approach);
    }
  }
  return ahead;
}

}  // namespace sosie::sumo
