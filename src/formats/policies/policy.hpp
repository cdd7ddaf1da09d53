#pragma once

#include <array>

#include "formats/policies/formula.hpp"

namespace sosie::traffic {

enum class Relation : std::uint8_t { greater, greater_equal, equal, less_equal, less };
constexpr std::array<std::string_view, 5> relation_names = {"G", "GE", "E", "LE", "L"};

/// Where an operation sets its light.
enum class Reach : std::uint8_t { edges, all, route };

/// Stands in the place of a type or class of vehicles.
constexpr std::string_view all_vehicles = "all";

/// When a policy fires, and what it then does.
struct PolicyRule {
  std::string vehicles{all_vehicles};
  /// Whether it watches the whole network, or else the edges that the two sides name.
  bool watches_all = false;
  Term left = {};
  Relation relation = Relation::greater;
  Term right = {};
  std::int64_t hold = 0;  ///< ticks for which the formula must have held

  Reach reach = Reach::edges;
  std::vector<std::string> edges = {};
  std::int64_t edges_ahead = 0;  ///< how many edges of a route it reaches; 0 for all
  Term duration = {};
  char light = 'g';
};

struct Policy {
  /// Where its values are written. The span of a value that is left out has no source.
  struct Places {
    Span id, priority, vehicles, watched, relation, hold, reach, edges_ahead, light;
    std::vector<Span> edges;
    std::vector<Span> edge_elements;
  };

  std::string id;
  std::int64_t priority = 0;
  PolicyRule rule = {};
  Places places = {};
  std::string meaning = {};  ///< the fingerprint of its rule
};

using Policies = std::vector<Policy>;

/// Throws `InputError`.
Policies read_policies(const Source& source);

/// Decides by the root element. A SUMO scenario and an unknown .xml file count too, for their
/// reader to refuse.
bool is_policy_file(const std::string& path);

/// A fingerprint that two rules, or two sets of policies, share only if they act alike in all
/// traffic.
std::string meaning_of(const PolicyRule& rule);
std::string meaning_of(const Policies& policies);
/// Hashes the meaning with `StableHash`, for the keys of stores.
std::string store_key_of(const Policies& policies);

}  // namespace sosie::traffic
