#pragma once

#include <optional>

#include "analyses/localization/teams.hpp"

namespace sosie::localization {

/// Builds teams that a `team` block could draw and that differ only in chosen entities.
class Substitution {
 public:
  /// Teams hold as few of the `avoided` entities as they can, unless they are asked for.
  Substitution(const EntityTable& entity_table, std::vector<EntityId> avoided);

  /// A random team with these entities. It is empty if none was found.
  std::optional<Team> team_with(const std::vector<EntityId>& held, random::Stream& stream);

  /// What a team must still hold after a substitution, and what it must not gain.
  struct Conditions {
    std::vector<EntityId> kept = {};
    std::vector<EntityId> absent = {};
  };
  /// The team with a random peer in the place of an entity. It is empty if none was found.
  std::optional<Team> without(const Team& team, EntityId entity, const Conditions& conditions,
                              random::Stream& stream) const;

  [[nodiscard]] bool holds(const Team& team, EntityId entity) const;

 private:
  /// Takes the avoided entities out of a team as far as it can, apart from those that are `kept`.
  Team cleared(Team team, const std::vector<EntityId>& kept, random::Stream& stream) const;
  [[nodiscard]] std::ptrdiff_t count_avoided(const Team& team) const;
  [[nodiscard]] std::vector<std::size_t> peers_of(std::size_t constituent, const Team& team,
                                                  bool in_team) const;
  [[nodiscard]] Team exchanged(const Team& team, std::size_t first, std::size_t second) const;
  std::optional<Team> random_change(const Team& team, EntityId entity, bool may_rewire,
                                    random::Stream& stream) const;

  const EntityTable& entity_table_;
  std::unique_ptr<TeamBuilder> builder_;
  std::vector<EntityId> avoided_;
};

}  // namespace sosie::localization
