// Puts a peer in the place of one member of a team, and leaves the rest as it is.
//
// Every change exchanges two constituents of one group. If one of them is outside the team, it
// takes over the other's slot and partners. If both are inside, they swap their partners under
// `links one_to_one`, which replaces a link and keeps both its ends. A `team` block treats the
// members of a group alike, so it could have drawn the new team too.

#include "analyses/localization/substitution.hpp"

#include <algorithm>

namespace sosie::localization {
namespace {

constexpr int substitution_tries = 32;

}  // namespace

Substitution::Substitution(const EntityTable& entity_table, std::vector<EntityId> avoided)
    : entity_table_(entity_table),
      builder_(block_teams(entity_table)),
      avoided_(std::move(avoided)) {}

bool Substitution::holds(const Team& team, EntityId entity) const {
  const std::size_t constituents = entity_table_.constituents().size();
  return entity < constituents ? std::ranges::binary_search(team.constituents, entity)
                               : std::ranges::binary_search(team.links, entity - constituents);
}

std::ptrdiff_t Substitution::count_avoided(const Team& team) const {
  return std::ranges::count_if(avoided_, [&](EntityId entity) { return holds(team, entity); });
}

/// Those that are not avoided, or if there are none, all.
std::vector<std::size_t> Substitution::peers_of(std::size_t constituent, const Team& team,
                                                bool in_team) const {
  const std::size_t group = entity_table_.constituents()[constituent].group;
  std::vector<std::size_t> peers = entity_table_.selected({group, {}});
  std::erase_if(peers, [&](std::size_t peer) {
    return peer == constituent || std::ranges::binary_search(team.constituents, peer) != in_team;
  });
  const auto is_avoided = [&](std::size_t peer) {
    return std::ranges::find(avoided_, peer) != avoided_.end();
  };
  if (!std::ranges::all_of(peers, is_avoided)) {
    std::erase_if(peers, is_avoided);
  }
  return peers;
}

Team Substitution::exchanged(const Team& team, std::size_t first, std::size_t second) const {
  const auto image = [&](std::size_t member) {
    if (member == first) {
      return second;
    }
    return member == second ? first : member;
  };
  Team changed{team.constituents, {}};
  std::ranges::transform(changed.constituents, changed.constituents.begin(), image);
  std::ranges::sort(changed.constituents);
  changed.links = links_among(entity_table_, changed.constituents);
  std::erase_if(changed.links, [&](std::size_t link) {
    if (!entity_table_.is_paired(link)) {
      return false;
    }
    const EntityTable::Link& ends = entity_table_.links()[link];
    const auto before = entity_table_.link_between(image(ends.from), image(ends.to));
    return !before || !std::ranges::binary_search(team.links, *before);
  });
  return changed;
}

std::optional<Team> Substitution::random_change(const Team& team, EntityId entity, bool may_rewire,
                                                random::Stream& stream) const {
  std::size_t member = entity;
  bool rewires = false;
  if (entity >= entity_table_.constituents().size()) {
    const std::size_t link = entity - entity_table_.constituents().size();
    const EntityTable::Link& ends = entity_table_.links()[link];
    member = random::unit(stream) < 0.5 ? ends.from : ends.to;
    rewires = may_rewire && entity_table_.is_paired(link);
  }
  const std::vector<std::size_t> peers = peers_of(member, team, rewires);
  if (peers.empty()) {
    return std::nullopt;
  }
  return exchanged(team, member, peers[random::position(stream, peers.size())]);
}

std::optional<Team> Substitution::without(const Team& team, EntityId entity,
                                          const Conditions& conditions,
                                          random::Stream& stream) const {
  const bool is_avoided = std::ranges::find(avoided_, entity) != avoided_.end();
  const std::ptrdiff_t others = count_avoided(team) - (is_avoided ? 1 : 0);
  std::optional<Team> best;
  for (int count = 0; count < substitution_tries; ++count) {
    std::optional<Team> changed =
        random_change(team, entity, 2 * count < substitution_tries, stream);
    const auto is_held = [&](EntityId other) { return changed && holds(*changed, other); };
    if (!changed || is_held(entity) || !std::ranges::all_of(conditions.kept, is_held) ||
        std::ranges::any_of(conditions.absent, is_held)) {
      continue;
    }
    // Losing another suspect as well would add its harm to that of the entity.
    const auto distance = [&](const Team& one) { return std::abs(count_avoided(one) - others); };
    if (distance(*changed) == 0) {
      return changed;
    }
    if (!best || distance(*changed) < distance(*best)) {
      best = std::move(changed);
    }
  }
  return best;
}

Team Substitution::cleared(Team team, const std::vector<EntityId>& kept,
                           random::Stream& stream) const {
  for (const EntityId entity : avoided_) {
    if (!holds(team, entity) || std::ranges::find(kept, entity) != kept.end()) {
      continue;
    }
    std::optional<Team> changed = without(team, entity, {kept}, stream);
    if (changed && count_avoided(*changed) < count_avoided(team)) {
      team = std::move(*changed);
    }
  }
  return team;
}

std::optional<Team> Substitution::team_with(const std::vector<EntityId>& held,
                                            random::Stream& stream) {
  // Links have the higher numbers. They go first, since their ends may need matching slots.
  std::vector<EntityId> order = held;
  std::ranges::sort(order, std::greater{});
  for (int count = 0; count < substitution_tries; ++count) {
    std::ranges::for_each(order, [&](EntityId entity) { builder_->focus_on(entity, stream); });
    Team team = builder_->finish(stream);
    if (std::ranges::all_of(held, [&](EntityId entity) { return holds(team, entity); })) {
      return cleared(std::move(team), held, stream);
    }
  }
  return std::nullopt;
}

}  // namespace sosie::localization
