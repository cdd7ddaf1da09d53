#include "subjects/traffic/metric.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

std::optional<Quantity> quantity_named(const std::string& text) {
  static const std::map<std::string, Quantity> names = {
      {"travel-time", Quantity::travel_time}, {"att", Quantity::travel_time},
      {"total-time", Quantity::total_time},   {"tst", Quantity::total_time},
      {"teleports", Quantity::teleports},     {"collisions", Quantity::collisions}};
  const auto found = names.find(replace_all(replace_all(lower_case(text), '_', "-"), ' ', "-"));
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

TypeTally tally_of(const RunResult& result, const std::string& vehicles) {
  TypeTally sum{.vehicle_class = "", .first_departure = infinity, .last_arrival = -infinity};
  for (const auto& [type, tally] : result.types) {
    if (tally.vehicles > 0 && is_among(vehicles, type, tally.vehicle_class)) {
      sum.vehicles += tally.vehicles;
      sum.stranded += tally.stranded;
      sum.travel_time += tally.travel_time;
      sum.first_departure = std::min(sum.first_departure, tally.first_departure);
      sum.last_arrival = std::max(sum.last_arrival, tally.last_arrival);
      sum.teleports += tally.teleports;
      sum.collisions += tally.collisions;
    }
  }
  return sum;
}

}  // namespace

std::string name_of(Quantity quantity) {
  constexpr std::array names = {"vehicles",  "total time", "travel time",
                                "teleports", "collisions", "stranded"};
  return names.at(static_cast<std::size_t>(quantity));
}

Metric Metric::named(const std::string& text) {
  const std::size_t colon = text.find(':');
  const std::optional<Quantity> named_quantity = quantity_named(text.substr(0, colon));
  if (colon == std::string::npos) {
    return named_quantity ? Metric{*named_quantity} : Metric{Quantity::travel_time, text};
  }
  if (!named_quantity) {
    throw InputError(
        fmt::format("--metric: `{}` is nothing that a run measures", text.substr(0, colon)),
        std::string(metric_hint));
  }
  return {*named_quantity, text.substr(colon + 1)};
}

std::string Metric::name() const {
  return name_of(quantity) + (vehicles == all_vehicles ? "" : " of " + vehicles);
}

std::optional<double> Metric::of(const RunResult& result) const {
  const TypeTally tally = tally_of(result, vehicles);
  switch (quantity) {
    case Quantity::vehicles:
      return static_cast<double>(tally.vehicles);
    case Quantity::teleports:
      return static_cast<double>(tally.teleports);
    case Quantity::collisions:
      return static_cast<double>(tally.collisions);
    case Quantity::stranded:
      return static_cast<double>(tally.stranded);
    case Quantity::total_time:
    case Quantity::travel_time:
      break;
  }
  if (tally.vehicles == 0) {
    return std::nullopt;
  }
  return quantity == Quantity::total_time ? tally.last_arrival - tally.first_departure
                                          : tally.travel_time / static_cast<double>(tally.vehicles);
}

}  // namespace sosie::traffic
