// Routes are made from those that vehicles have driven, so they are valid without a router,
// whatever form the scenario's demand has.

#include "traffic/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "support/digest.hpp"
#include "support/random.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

constexpr Range demand_factors = {0.5, 1.5};
constexpr Range truck_shares = {0, 0.15};
constexpr Range ambulance_shares = {0, 0.03};
/// Of the length, top speed and acceleration of a type.
constexpr Range type_factors = {0.8, 1.2};
/// The deviation of the logarithm of an entry's weight.
constexpr double entry_spread = 0.6;
constexpr double splice_chance = 0.3;

/// The checksum tells whether a user has worked on the file.
std::string with_head(const std::string& body) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Written by sosie generate; checksum {}. "
      "-->\n{}",
      digest_of(body), body);
}

class Generator {
 public:
  Generator(const Test& base, const Recording& recording, std::uint64_t key)
      : base_(base), recording_(recording), stream_(key), types_(base.network.types) {
    std::map<std::string, double> weights;
    for (const Trip& trip : recording.trips) {
      const auto [entry, is_new] = weights.emplace(trip.route.front(), 0);
      if (is_new) {
        entry->second = std::exp(entry_spread * random::normal(stream_));
      }
      summed_weights_.push_back((summed_weights_.empty() ? 0 : summed_weights_.back()) +
                                entry->second);
      for (const std::string& edge : trip.route) {
        passing_[{types_[trip.type].vehicle_class, edge}].push_back(&trip);
      }
    }
  }

  GeneratedTest run() {
    const double demand = within(demand_factors);
    const auto recorded = static_cast<double>(recording_.trips.size());
    std::multimap<double, Trip> trips;
    const Kind truck{"truck", type_for("truck", {"truck", 7.1, 36, 1.3}), within(truck_shares)};
    const Kind ambulance{"emergency", type_for("ambulance", {"emergency", 6.5, 55, 2.6}),
                         within(ambulance_shares)};
    while (std::ssize(trips) < std::max(1L, std::lround(demand * recorded))) {
      Trip trip = draw_trip();
      for (const Kind* kind : {&ambulance, &truck}) {
        if (random::unit(stream_) < kind->share && can_become(trip, *kind)) {
          trip.type = kind->type;
        }
      }
      trips.emplace(trip.departure, trip);
    }
    GeneratedTest test{"", std::ssize(trips), static_cast<double>(trips.size()) / recorded};
    std::string vehicles;
    std::int64_t number = 0;
    for (const auto& [departure, trip] : trips) {
      ++test.types[trip.type];
      vehicles += fmt::format(
          R"(  <vehicle id="g{}" type="{}" depart="{:.0f}" departLane="best" departSpeed="max"><route edges="{}"/></vehicle>)"
          "\n",
          number++, xml::escaped(trip.type), departure, xml::escaped(join(trip.route, " ")));
    }
    test.routes = with_head("<routes>\n" + definitions_of(test.types) + vehicles + "</routes>\n");
    return test;
  }

 private:
  struct Kind {
    std::string vehicle_class;
    std::string type;
    double share = 0;
  };

  double within(const Range& range) {
    return range.low + (range.high - range.low) * random::unit(stream_);
  }

  /// The scenario's own type of that class, or else a new one.
  std::string type_for(std::string name, const VehicleType& model) {
    for (const auto& [known, type] : types_) {
      if (type.vehicle_class == model.vehicle_class) {
        return known;
      }
    }
    while (!types_.emplace(name, model).second) {
      name += "_";
    }
    return name;
  }

  bool can_become(const Trip& trip, const Kind& kind) {
    return types_[trip.type].vehicle_class == "passenger" &&
           std::ranges::all_of(trip.route, [&](const std::string& edge) {
             return recording_.classes.at(edge).contains(kind.vehicle_class);
           });
  }

  Trip draw_trip() {
    const std::vector<Trip>& trips = recording_.trips;
    const auto drawn =
        std::ranges::lower_bound(summed_weights_, random::unit(stream_) * summed_weights_.back());
    Trip trip = trips[static_cast<std::size_t>(drawn - summed_weights_.begin())];
    // Moved a little, so that a rush hour stays one.
    const Range period{
        std::ceil(trips.front().departure),
        std::max(std::ceil(trips.front().departure), std::floor(trips.back().departure))};
    const double shift = 0.1 * (period.high - period.low);
    trip.departure = std::round(within({std::max(period.low, trip.departure - shift),
                                        std::min(period.high, trip.departure + shift)}));
    if (random::unit(stream_) < splice_chance) {
      splice(trip);
    }
    return trip;
  }

  /// From one of its edges on, it goes the way of another vehicle of its class.
  void splice(Trip& trip) {
    const auto kept = static_cast<std::ptrdiff_t>(random::position(stream_, trip.route.size()));
    const std::string& edge = trip.route[static_cast<std::size_t>(kept)];
    const std::vector<const Trip*>& others = passing_.at({types_[trip.type].vehicle_class, edge});
    const std::vector<std::string>& other = others[random::position(stream_, others.size())]->route;
    std::vector<std::string> route(trip.route.begin(), trip.route.begin() + kept);
    route.insert(route.end(), std::ranges::find(other, edge), other.end());
    if (std::set(route.begin(), route.end()).size() == route.size()) {
      trip.route = std::move(route);
    }
  }

  std::string definitions_of(const std::map<std::string, std::int64_t>& used) {
    std::string text;
    for (const auto& [name, type] : types_) {
      // Unused ones stay, since a policy may name them.
      // SUMO's own cannot be defined once an additional file has used them.
      const bool is_wanted = !name.starts_with("DEFAULT_") ||
                             (used.contains(name) && base_.scenario.additional_traffic.empty());
      if (is_wanted && !base_.scenario.additional_types.contains(name)) {
        const std::array factors = {within(type_factors), within(type_factors),
                                    within(type_factors)};
        text += fmt::format(
            R"(  <vType id="{}" vClass="{}" length="{:.2f}" maxSpeed="{:.2f}" accel="{:.2f}"/>)"
            "\n",
            xml::escaped(name), type.vehicle_class, type.length * factors[0],
            type.top_speed * factors[1], type.acceleration * factors[2]);
      }
    }
    return text;
  }

  const Test& base_;
  const Recording& recording_;
  random::Stream stream_;
  std::map<std::string, VehicleType> types_;
  std::vector<double> summed_weights_;
  /// The recorded trips, by their class and each of their edges.
  std::map<std::pair<std::string, std::string>, std::vector<const Trip*>> passing_;
};

}  // namespace

GeneratedTest generate_traffic(const Test& base, const Recording& recording, std::uint64_t key) {
  return Generator(base, recording, key).run();
}

std::string configuration_for(const Scenario& base, const std::string& folder,
                              const std::string& routes_name) {
  std::map<std::string, std::string> options = base.options;
  for (auto& [option, value] : options) {
    if (std::ranges::find(input_options, option) != input_options.end()) {
      std::vector<std::string> names = base.files_of(option);
      std::ranges::transform(names, names.begin(), [&](const std::string& name) {
        return std::filesystem::proximate(std::filesystem::absolute(base.path_of(name)),
                                          std::filesystem::absolute(folder))
            .string();
      });
      value = join(names, ",");
    }
  }
  // The recorded trips have what these two add.
  options.erase("scale");
  options.erase("load-state");
  options["route-files"] = routes_name;
  std::string text = "<configuration>\n";
  for (const auto& [option, value] : options) {
    text += fmt::format("  <{} value=\"{}\"/>\n", option, xml::escaped(value));
  }
  return with_head(text + "</configuration>\n");
}

bool is_as_generated(const std::string& bytes) {
  const std::string text = without_carriage_returns(bytes);
  constexpr std::string_view end_of_head = "-->\n";
  const std::size_t found = text.find(end_of_head);
  return found != text.npos && text == with_head(text.substr(found + end_of_head.size()));
}

}  // namespace sosie::traffic
