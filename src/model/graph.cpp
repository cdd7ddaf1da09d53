// Builds the collaboration graph of a model and sorts its entities into kinds.
//
// Constituents get their kind from their declaration, and links from the kinds of their ends. A
// kind of constituent is symmetric if all members have the same in-degree and out-degree for each
// kind of link. A kind of link is symmetric if the kinds at its ends are.

#include "model/graph.hpp"

#include <map>

namespace sosie {
namespace {

/// Each group is a kind. Groups with a single member share one kind with the other such groups of
/// their system, unless the `team` block draws from them.
void add_constituents(const EntityTable& entity_table, Graph& graph) {
  const Model& model = entity_table.model();
  std::map<std::size_t, std::size_t> kind_of_system;
  for (const Group& group : model.groups()) {
    const bool is_single = group.size == 1 && !group.drawn;
    std::size_t kind = graph.kinds.size();
    if (is_single) {
      kind = kind_of_system.emplace(group.system, kind).first->second;
    }
    if (kind < graph.kinds.size()) {
      graph.kinds[kind].name = model.sos().systems[group.system].name;
    } else if (group.size > 0) {
      graph.kinds.push_back({group.name});
    }
    for (std::size_t index = 0; index < group.size; ++index) {
      graph.entities.push_back({entity_table.constituent_name(graph.entities.size()), kind});
    }
  }
}

void add_links(const EntityTable& entity_table, Graph& graph) {
  std::map<std::string, std::size_t> kinds;
  for (std::size_t link = 0; link < entity_table.links().size(); ++link) {
    const auto [from, to, rule] = entity_table.links()[link];
    const auto [first, second] = std::pair(graph.entities[from].kind, graph.entities[to].kind);
    const std::string name = entity_table.model().sos().links[rule].two_way
                                 ? graph.kinds[std::min(first, second)].name + "<->" +
                                       graph.kinds[std::max(first, second)].name
                                 : graph.kinds[first].name + "->" + graph.kinds[second].name;
    const auto [known, is_new] = kinds.emplace(name, graph.kinds.size());
    if (is_new) {
      graph.kinds.push_back({name, true});
    }
    graph.entities.push_back({entity_table.link_name(link),
                              known->second,
                              {{from, to}},
                              !entity_table.model().sos().links[rule].two_way});
  }
}

void find_asymmetries(const EntityTable& entity_table, Graph& graph) {
  // For each kind of link, how many leave a constituent and how many arrive.
  using Degrees = std::map<std::size_t, std::array<int, 2>>;
  const std::size_t constituents = entity_table.constituents().size();
  std::vector<Degrees> degrees(constituents);
  for (std::size_t link = 0; link < entity_table.links().size(); ++link) {
    const auto [from, to, rule] = entity_table.links()[link];
    const std::size_t kind = graph.entities[constituents + link].kind;
    ++degrees[from][kind][0];
    ++degrees[to][kind][entity_table.model().sos().links[rule].two_way ? 0 : 1];
  }
  std::vector<const Degrees*> first_degrees(graph.kinds.size());
  for (std::size_t at = 0; at < graph.entities.size(); ++at) {
    const Entity& entity = graph.entities[at];
    bool& is_symmetric = graph.kinds[entity.kind].is_symmetric;
    if (entity.ends) {
      for (const EntityId end : *entity.ends) {
        is_symmetric &= graph.kinds[graph.entities[end].kind].is_symmetric;
      }
    } else if (first_degrees[entity.kind] == nullptr) {
      first_degrees[entity.kind] = &degrees[at];
    } else {
      is_symmetric &= *first_degrees[entity.kind] == degrees[at];
    }
  }
}

}  // namespace

Graph graph_of(const EntityTable& entity_table) {
  Graph graph;
  add_constituents(entity_table, graph);
  add_links(entity_table, graph);
  for (const Entity& entity : graph.entities) {
    ++graph.kinds[entity.kind].size;
  }
  find_asymmetries(entity_table, graph);
  return graph;
}

std::vector<std::string> names_of(const Graph& graph, const std::vector<EntityId>& entities) {
  std::vector<std::string> names;
  names.reserve(entities.size());
  for (const EntityId entity : entities) {
    names.push_back(graph.entities[entity].name);
  }
  return names;
}

std::vector<EntityId> entities_of(const EntityTable& entity_table, const Team& team) {
  std::vector<EntityId> entities;
  entities.reserve(team.constituents.size() + team.links.size());
  for (const std::size_t constituent : team.constituents) {
    entities.push_back(static_cast<EntityId>(constituent));
  }
  for (const std::size_t link : team.links) {
    entities.push_back(static_cast<EntityId>(entity_table.constituents().size() + link));
  }
  return entities;
}

}  // namespace sosie
