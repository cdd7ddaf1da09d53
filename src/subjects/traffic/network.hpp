#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/policies/policy.hpp"
#include "support/diagnostic.hpp"

namespace sosie::traffic {

/// An edge that ends at a traffic light.
struct Approach {
  std::string edge;
  std::size_t junction = 0;

  /// Where pedestrians wait, it is one of the edges inside a junction.
  [[nodiscard]] bool is_road() const { return !edge.starts_with(':'); }
};

/// One light may control several junctions, and several approaches may share one of its signals.
struct Light {
  std::string id;
  /// For each letter of its state, the approaches that obey it.
  std::vector<std::vector<std::size_t>> signals = {};
  std::vector<std::string> phases = {};  ///< the states of its own program
};

struct VehicleType {
  std::string vehicle_class;
  double length = 0;
  double top_speed = 0;
  double acceleration = 0;
};

/// What SUMO says of a scenario once it has loaded it.
struct Network {
  std::string sumo_version;
  double tick_seconds = 1;
  std::set<std::string> edges;
  std::map<std::string, VehicleType> types;
  std::vector<Approach> approaches;
  std::vector<Light> lights;
  std::size_t junctions = 0;
  /// All that it has read, with absolute paths.
  std::vector<std::string> files = {};

  /// By their edges.
  [[nodiscard]] std::map<std::string, std::size_t> approach_numbers() const;
};

/// Whether `vehicles`, as a policy names them, include those of this type and class.
bool is_among(std::string_view vehicles, std::string_view type, std::string_view vehicle_class);

/// A network, under the name of its test.
using NamedNetwork = std::pair<std::string, const Network*>;

/// Throws `InputError` for an edge that one of the networks lacks, or vehicles that none can have.
/// Returns warnings about what can have no effect.
std::vector<Diagnostic> check_against(const Policies& policies,
                                      const std::vector<NamedNetwork>& networks);

}  // namespace sosie::traffic
