#pragma once

#include "subjects/traffic/protocol.hpp"

namespace sosie::traffic {

enum class Quantity : std::uint8_t {
  vehicles,
  total_time,
  travel_time,
  teleports,
  collisions,
  stranded
};

constexpr std::array<Quantity, 6> quantities = {Quantity::vehicles,    Quantity::total_time,
                                                Quantity::travel_time, Quantity::teleports,
                                                Quantity::collisions,  Quantity::stranded};

/// The name of a quantity, with spaces between its words.
std::string name_of(Quantity quantity);

/// A number that a run yields, about some of its vehicles.
struct Metric {
  Quantity quantity = Quantity::travel_time;
  std::string vehicles{all_vehicles};

  /// Parses a text such as `travel-time`, `teleports:bus` or just `ambulance`. Throws `InputError`
  /// for an unknown quantity.
  static Metric named(const std::string& text);

  [[nodiscard]] std::string name() const;
  /// The metric's value in a run. It is empty if it is a time and the run has no such vehicles.
  [[nodiscard]] std::optional<double> of(const RunResult& result) const;
};

/// How to write a metric.
constexpr std::string_view metric_hint =
    "write travel-time, total-time, teleports or collisions, perhaps with a type or class of "
    "vehicles, as in travel-time:ambulance";

}  // namespace sosie::traffic
