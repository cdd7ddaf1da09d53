// Generates traffic by resampling the trips of a recorded run. Trips are drawn with replacement,
// with a random weight for each entry edge. Their departures are shifted a little, some become
// trucks or ambulances, and some are spliced with another route at a shared edge.
//
// Routes are made from those that vehicles have driven, so they are valid without a router,
// whatever form the scenario's demand has. All else is copied from the scenario's own elements, so
// that no attribute is lost, even one that Sosie does not know.

#include "subjects/traffic/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "subjects/traffic/demand.hpp"
#include "subjects/traffic/generated_files.hpp"
#include "subjects/traffic/metric.hpp"
#include "support/error.hpp"
#include "support/random.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

constexpr Range demand_factors = {0.5, 1.5};
constexpr Range truck_shares = {0, 0.15};
constexpr Range ambulance_shares = {0, 0.03};
/// The range of the factors by which a type's length, top speed and acceleration are varied.
constexpr Range type_factors = {0.8, 1.2};
/// The standard deviation of the logarithm of an entry edge's weight.
constexpr double entry_spread = 0.6;
constexpr double splice_chance = 0.3;

/// Whether an attribute is not copied to a drawn vehicle, which gets its own id, type, time and
/// route.
bool is_replaced(std::string_view attribute) {
  static const std::set<std::string_view> names = {"id",          "type",        "depart", "route",
                                                   "begin",       "end",         "period", "number",
                                                   "probability", "vehsPerHour", "perHour"};
  return names.contains(attribute) || attribute.starts_with("from") ||
         attribute.starts_with("to") || (attribute.starts_with("via") && attribute != "via");
}

/// Whether nothing but its route names the edges that it uses.
bool can_be_spliced(const pugi::xml_node& definition) {
  return definition.child("stop").empty() && definition.attribute("via").empty() &&
         definition.attribute("departEdge").empty() && definition.attribute("arrivalEdge").empty();
}

/// The departure speed, or 0 for a word such as `max`, which suits any vehicle.
double departure_speed_of(const pugi::xml_node& definition) {
  return definition.attribute("departSpeed").as_double();
}

void set_attribute(pugi::xml_node element, const char* name, const std::string& value) {
  (element.attribute(name).empty() ? element.append_attribute(name) : element.attribute(name)) =
      value.c_str();
}

void give_device(pugi::xml_node vehicle, const std::string& device) {
  const std::string key = "has." + device + ".device";
  if (vehicle.find_child_by_attribute("param", "key", key.c_str()).empty()) {
    const pugi::xml_node parameter = vehicle.append_child("param");
    set_attribute(parameter, "key", key);
    set_attribute(parameter, "value", "true");
  }
}

std::string line_of(const pugi::xml_node& element) {
  std::ostringstream line;
  line << "  ";
  element.print(line, "", pugi::format_raw);
  line << '\n';
  return std::move(line).str();
}

class Generator {
 public:
  /// Unless `varies_vehicles`, only the demand varies.
  Generator(const ScenarioTest& base, const Recording& recording, std::uint64_t key,
            bool varies_vehicles)
      : base_(base),
        recording_(recording),
        demand_(base.scenario),
        varies_vehicles_(varies_vehicles),
        stream_(key),
        types_(base.network.types) {
    std::erase_if(types_, [&](const auto& type) { return demand_.is_distribution(type.first); });
    std::ranges::for_each(recording.trips, [&](const Trip& trip) { add_pattern(trip); });
    if (patterns_.empty() && fixed_types_.empty()) {
      throw InputError::about_file(
          base.scenario.path,
          "no vehicle of a route file drives in this scenario, so there are no routes to vary");
    }
    std::map<std::string, double> weights;
    for (const Vehicle& pattern : patterns_) {
      const auto [entry, is_new] = weights.emplace(pattern.trip.route.front(), 0);
      if (is_new) {
        entry->second = std::exp(entry_spread * random::normal(stream_));
      }
      summed_weights_.push_back((summed_weights_.empty() ? 0 : summed_weights_.back()) +
                                entry->second);
      for (const std::string& edge : pattern.trip.route) {
        if (can_be_spliced(pattern.definition)) {
          passing_[{class_of(pattern), edge}].push_back(&pattern);
        }
      }
    }
  }

  GeneratedTest run() {
    const std::multimap<double, Vehicle> vehicles = draw_vehicles();
    GeneratedTest test{.routes = "", .types = fixed_types_, .drawn = std::ssize(vehicles)};
    std::multimap<double, std::string> lines;
    for (const auto& [time, element] : demand_.timetable()) {
      lines.emplace(time, line_of(element));
    }
    const std::string prefix = unused_prefix();
    std::int64_t number = 0;
    for (const auto& [departure, vehicle] : vehicles) {
      ++test.types[vehicle.trip.type];
      lines.emplace(departure, line_for(vehicle, prefix + std::to_string(number++)));
    }
    for (const auto& entry : test.types) {
      test.vehicles += entry.second;
    }
    test.demand = static_cast<double>(test.vehicles) /
                  static_cast<double>(test.vehicles - test.drawn + std::ssize(patterns_));
    std::string text = "<routes>\n" + type_lines(test.types);
    for (const pugi::xml_node& route : demand_.routes()) {
      text += demand_.timetable().empty() ? "" : line_of(route);
    }
    for (const auto& line : lines) {
      text += line.second;
    }
    test.routes = generated_file_with(text + "</routes>\n");
    return test;
  }

 private:
  struct Vehicle {
    Trip trip;
    pugi::xml_node definition;
    /// The definition of the vehicle on whose route this one ends, which gives its arrival
    /// attributes.
    pugi::xml_node ending = definition;
  };

  struct Kind {
    std::string vehicle_class;
    std::string type;
    double share = 0;
  };

  void add_pattern(Trip trip) {
    const pugi::xml_node definition = demand_.definition_of(trip.id);
    if (definition.empty()) {
      return;
    }
    // A device may have changed the vehicle's type at its departure, so the definition's type is
    // preferred.
    if (const std::string type = definition.attribute("type").value(); types_.contains(type)) {
      trip.type = type;
    }
    fastest_departure_ = std::max(fastest_departure_, departure_speed_of(definition));
    if (demand_.is_fixed(definition)) {
      ++fixed_types_[trip.type];
      return;
    }
    // The vehicles of a saved state departed before the run began.
    trip.departure = std::max(trip.departure, recording_.begin);
    patterns_.push_back({std::move(trip), definition});
  }

  double within(const Range& range) {
    return range.low + (range.high - range.low) * random::unit(stream_);
  }

  const std::string& class_of(const Vehicle& vehicle) {
    return types_[vehicle.trip.type].vehicle_class;
  }

  std::multimap<double, Vehicle> draw_vehicles() {
    const double demand = within(demand_factors);
    const auto recorded = static_cast<double>(patterns_.size());
    const Kind truck{"truck", type_for("truck", {"truck", 7.1, 36, 1.3}), within(truck_shares)};
    const Kind ambulance{"emergency", type_for("ambulance", {"emergency", 6.5, 55, 2.6}),
                         within(ambulance_shares)};
    std::multimap<double, Vehicle> vehicles;
    while (!patterns_.empty() &&
           std::ssize(vehicles) < std::max(1L, std::lround(demand * recorded))) {
      Vehicle vehicle = draw_vehicle();
      for (const Kind* kind : {&ambulance, &truck}) {
        if (random::unit(stream_) < kind->share && can_become(vehicle, *kind)) {
          vehicle.trip.type = kind->type;
        }
      }
      vehicles.emplace(vehicle.trip.departure, vehicle);
    }
    return vehicles;
  }

  /// The scenario's own type of that class, or else a new one.
  std::string type_for(std::string name, const VehicleType& model) {
    for (const auto& [known, type] : types_) {
      if (type.vehicle_class == model.vehicle_class) {
        return known;
      }
    }
    while (demand_.is_distribution(name) || !types_.emplace(name, model).second) {
      name += "_";
    }
    new_types_.insert(name);
    return name;
  }

  bool can_become(const Vehicle& vehicle, const Kind& kind) {
    const std::vector<std::string>& route = vehicle.trip.route;
    const double top_speed =
        std::min(types_[kind.type].top_speed, recording_.roads.at(route.front()).speed_limit);
    return varies_vehicles_ && class_of(vehicle) == "passenger" &&
           departure_speed_of(vehicle.definition) <= top_speed &&
           std::ranges::all_of(route, [&](const std::string& edge) {
             return recording_.roads.at(edge).classes.contains(kind.vehicle_class);
           });
  }

  Vehicle draw_vehicle() {
    const auto drawn =
        std::ranges::lower_bound(summed_weights_, random::unit(stream_) * summed_weights_.back());
    Vehicle vehicle = patterns_[static_cast<std::size_t>(drawn - summed_weights_.begin())];
    // The departure moves by at most a tenth of the period, so that peaks in the demand are kept.
    const double first = std::ceil(patterns_.front().trip.departure);
    const Range period{first, std::max(first, std::floor(patterns_.back().trip.departure))};
    const double shift = 0.1 * (period.high - period.low);
    double& departure = vehicle.trip.departure;
    departure = std::clamp(departure, period.low, period.high);
    departure = std::round(within(
        {std::max(period.low, departure - shift), std::min(period.high, departure + shift)}));
    if (random::unit(stream_) < splice_chance && varies_vehicles_ &&
        can_be_spliced(vehicle.definition)) {
      splice(vehicle);
    }
    return vehicle;
  }

  /// Makes the vehicle follow the route of another of its class, from a random edge that they
  /// share.
  void splice(Vehicle& vehicle) {
    std::vector<std::string>& own = vehicle.trip.route;
    const auto kept = static_cast<std::ptrdiff_t>(random::position(stream_, own.size()));
    const std::string& edge = own[static_cast<std::size_t>(kept)];
    const std::vector<const Vehicle*>& others = passing_.at({class_of(vehicle), edge});
    const Vehicle& other = *others[random::position(stream_, others.size())];
    std::vector<std::string> route(own.begin(), own.begin() + kept);
    route.insert(route.end(), std::ranges::find(other.trip.route, edge), other.trip.route.end());
    // A route of one edge is rejected, since one vehicle's arrival position may lie behind the
    // other's departure position. So is a route that repeats an edge.
    if (route.size() > 1 && std::set(route.begin(), route.end()).size() == route.size()) {
      own = std::move(route);
      vehicle.ending = other.definition;
    }
  }

  [[nodiscard]] std::string unused_prefix() const {
    std::string prefix = "g";
    while (std::ranges::any_of(demand_.fixed_ids(),
                               [&](const std::string& id) { return id.starts_with(prefix); })) {
      prefix += "_";
    }
    return prefix;
  }

  /// Adds parameters for the devices that the original vehicle got implicitly, or by its id.
  void give_devices(const pugi::xml_node& element, const Vehicle& vehicle) const {
    const pugi::xml_node& definition = vehicle.definition;
    // SUMO routes a vehicle that has no route with this device, which may also reroute it later.
    const bool has_route = !definition.attribute("route").empty() ||
                           !definition.child("route").empty() ||
                           !definition.child("routeDistribution").empty();
    const bool has_lost_waypoints =
        std::ranges::any_of(std::array{"viaJunctions", "viaXY", "viaLonLat"},
                            [&](const char* name) { return !definition.attribute(name).empty(); });
    if (!definition.attribute("id").empty() && !has_route && !has_lost_waypoints) {
      give_device(element, "rerouting");
    }
    for (const auto& [option, value] : base_.scenario.options) {
      if (option.starts_with("device.") && option.ends_with(".explicit") &&
          std::ranges::count(split(replace_all(value, ' ', ","), ','), vehicle.trip.id) > 0) {
        give_device(element, split(option, '.').at(1));
      }
    }
  }

  [[nodiscard]] std::string line_for(const Vehicle& vehicle, const std::string& id) const {
    pugi::xml_document document;
    pugi::xml_node element = document.append_child("vehicle");
    set_attribute(element, "id", id);
    set_attribute(element, "type", vehicle.trip.type);
    set_attribute(element, "depart", fmt::format("{:.0f}", vehicle.trip.departure));
    for (const bool is_of_arrival : {false, true}) {
      for (const pugi::xml_attribute& attribute :
           (is_of_arrival ? vehicle.ending : vehicle.definition).attributes()) {
        const std::string_view name = attribute.name();
        if (!is_replaced(name) && name.starts_with("arrival") == is_of_arrival) {
          element.append_copy(attribute);
        }
      }
    }
    set_attribute(element.append_child("route"), "edges", join(vehicle.trip.route, " "));
    for (const pugi::xml_node& part : vehicle.definition.children()) {
      if (!std::string_view(part.name()).starts_with("route")) {
        element.append_copy(part);
      }
    }
    give_devices(element, vehicle);
    return line_of(element);
  }

  void vary_type(pugi::xml_node element) {
    // The recorded trips already include the vehicles that `scale` adds.
    element.remove_attribute("scale");
    const auto found = types_.find(element.attribute("id").value());
    if (!varies_vehicles_ || found == types_.end() || found->second.vehicle_class == "pedestrian") {
      return;
    }
    const VehicleType& type = found->second;
    const auto vary = [&](const char* name, double usual, double least) {
      const double value = element.attribute(name).as_double(usual);
      const double varied = std::round(100 * value * within(type_factors)) / 100;
      set_attribute(element, name, fmt::format("{}", std::max(varied, std::min(value, least))));
    };
    constexpr double smallest = 0.01;
    vary("length", type.length, smallest);
    // SUMO takes a top speed that is written for a bicycle as the speed that its rider likes.
    if (type.vehicle_class != "bicycle" || !element.attribute("maxSpeed").empty()) {
      vary("maxSpeed", type.top_speed, std::max(smallest, fastest_departure_));
    }
    vary("accel", type.acceleration, smallest);
  }

  /// Writes the vehicle types. Unused ones are kept, since a policy may name them.
  std::string type_lines(const std::map<std::string, std::int64_t>& used) {
    pugi::xml_document document;
    for (const auto& [name, type] : types_) {
      // SUMO's default types cannot be redefined once an additional file has used them.
      const bool is_own_free = varies_vehicles_ && name.starts_with("DEFAULT_") &&
                               used.contains(name) && !demand_.defines_type(name) &&
                               !demand_.has_additional_traffic();
      if (is_own_free || new_types_.contains(name)) {
        const pugi::xml_node element = document.append_child("vType");
        set_attribute(element, "id", name);
        set_attribute(element, "vClass", type.vehicle_class);
      }
    }
    for (const pugi::xml_node& type : demand_.types()) {
      document.append_copy(type);
    }
    std::string text;
    for (const pugi::xml_node& element : document.children()) {
      vary_type(element);
      for (const pugi::xml_node& member : element.children("vType")) {
        vary_type(member);
      }
      text += line_of(element);
    }
    return text;
  }

  const ScenarioTest& base_;
  const Recording& recording_;
  Demand demand_;
  bool varies_vehicles_;
  random::Stream stream_;
  std::map<std::string, VehicleType> types_;
  std::set<std::string> new_types_;
  /// The recorded vehicles that new ones are drawn from, in the order of their departures.
  std::vector<Vehicle> patterns_;
  std::vector<double> summed_weights_;
  /// The recorded vehicles that can be spliced, by their class and each of their edges.
  std::map<std::pair<std::string, std::string>, std::vector<const Vehicle*>> passing_;
  /// How many of the recorded vehicles stay as they are, by type.
  std::map<std::string, std::int64_t> fixed_types_;
  double fastest_departure_ = 0;
};

/// Throws `InputError` if SUMO refuses the test.
std::optional<RunResult> run_once(Testbed& testbed, const Scenario& base,
                                  const GeneratedTest& test) {
  const std::string name = "<routes>";
  Scenario scenario = with_routes(base, name);
  scenario.texts[name] = test.routes;
  return testbed.try_out(scenario);
}

/// Only SUMO knows whether a vehicle of another type, or on another route, can enter as the
/// scenario says. If it cannot, SUMO ends the run or drops the vehicle.
bool do_all_enter(Testbed& testbed, const Scenario& base, const GeneratedTest& test) {
  try {
    const std::optional<RunResult> result = run_once(testbed, base, test);
    return !result || result->end != RunResult::End::emptied ||
           Metric{Quantity::vehicles}.of(*result) >= static_cast<double>(test.drawn);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

GeneratedTest generate_traffic(Testbed& testbed, std::size_t test, const Recording& recording,
                               std::uint64_t key) {
  const ScenarioTest& base = testbed.tests()[test];
  GeneratedTest varied = Generator(base, recording, key, true).run();
  if (do_all_enter(testbed, base.scenario, varied)) {
    return varied;
  }
  GeneratedTest plain = Generator(base, recording, key, false).run();
  try {
    run_once(testbed, base.scenario, plain);
  } catch (const InputError& error) {
    throw error.with_note(
        "that was with generated routes in the place of its own; no test is written");
  }
  return plain;
}

}  // namespace sosie::traffic
