#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/setup.hpp"

namespace sosie {

/// An index into `Graph::entities`.
using EntityId = std::uint32_t;

struct Entity {
  std::string name;
  std::size_t kind = 0;
  /// The two ends of a link, if both are entities of the graph.
  std::optional<std::array<EntityId, 2>> ends = {};
  bool is_directed = false;
};

/// A set of entities that are expected to do the same job, and so can be compared with each other.
struct EntityKind {
  std::string name;
  bool holds_links = false;
  std::size_t size = 0;
  /// False if the members differ in the links that they have, as the two ends of a chain differ
  /// from its middle.
  bool is_symmetric = true;
};

/// A collaboration graph: constituents, and the links between them.
struct Graph {
  std::vector<Entity> entities;
  std::vector<EntityKind> kinds;

  [[nodiscard]] bool is_link(EntityId entity) const {
    return kinds[entities[entity].kind].holds_links;
  }
};

/// The graph of a model. The constituents come first and then the links, each in the order of the
/// entity table.
Graph graph_of(const EntityTable& entity_table);

std::vector<std::string> names_of(const Graph& graph, const std::vector<EntityId>& entities);

/// The ids that `graph_of` gives to the constituents and links of a team, in ascending order.
std::vector<EntityId> entities_of(const EntityTable& entity_table, const Team& team);

}  // namespace sosie
