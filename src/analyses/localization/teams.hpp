#pragma once

#include <memory>

#include "model/graph.hpp"
#include "support/random.hpp"

namespace sosie::localization {

/// Builds one random team after another, each around the entities that it is asked to try.
class TeamBuilder {
 public:
  TeamBuilder() = default;
  TeamBuilder(const TeamBuilder&) = delete;
  TeamBuilder& operator=(const TeamBuilder&) = delete;
  virtual ~TeamBuilder() = default;

  /// Whether some teams have the entity and some do not.
  [[nodiscard]] virtual bool can_vary(EntityId entity) const = 0;
  /// About how many teams it takes to try every entity once.
  [[nodiscard]] virtual double teams_to_cover() const = 0;
  /// About how many entities one team can be built around.
  [[nodiscard]] virtual std::size_t capacity() const = 0;

  /// Arranges the next team to try the entity. Returns false if the team has no room for that.
  virtual bool focus_on(EntityId entity, random::Stream& stream) = 0;
  /// Completes the team at random and returns it. Later calls build a new team.
  virtual Team finish(random::Stream& stream) = 0;
};

/// Whether the model's `team` block allows more than one team.
bool draws_teams(const EntityTable& entity_table);

/// Teams that the model's `team` block could draw.
std::unique_ptr<TeamBuilder> block_teams(const EntityTable& entity_table);

/// Subgraphs with about this share of each kind of entity.
std::unique_ptr<TeamBuilder> subgraph_teams(const EntityTable& entity_table, const Graph& graph,
                                            double share);

/// The team of all constituents and their links, except the groups from which the `team` block
/// takes none.
Team whole_team(const EntityTable& entity_table);

/// The links of the entity table between these constituents, in ascending order.
std::vector<std::size_t> links_among(const EntityTable& entity_table,
                                     const std::vector<std::size_t>& members);

/// Builds `count` teams that try each entity about in proportion to its weight. Their other members
/// are random.
std::vector<Team> draw_teams(TeamBuilder& builder, const std::vector<double>& weights,
                             std::size_t count, random::Stream& stream);

}  // namespace sosie::localization
