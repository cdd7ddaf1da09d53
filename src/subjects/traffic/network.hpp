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

  /// False for an edge inside a junction, such as one where pedestrians wait.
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
  /// The absolute paths of all files that SUMO has read.
  std::vector<std::string> files = {};

  /// The position of each approach, by the name of its edge.
  [[nodiscard]] std::map<std::string, std::size_t> approach_numbers() const;
};

/// Whether `vehicles`, as a policy names them, include those of this type and class.
bool is_among(std::string_view vehicles, std::string_view type, std::string_view vehicle_class);

/// A network, under the name of its test.
using NamedNetwork = std::pair<std::string, const Network*>;

/// Throws `InputError` for an edge that one of the networks lacks, or for vehicles that none of
/// them can have. Returns warnings about parts of the policies that can have no effect.
std::vector<Diagnostic> check_against(const Policies& policies,
                                      const std::vector<NamedNetwork>& networks);

}  // namespace sosie::traffic
