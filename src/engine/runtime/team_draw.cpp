// Sampling a team without replacement. The first steps of a Fisher-Yates shuffle draw the members
// of a group. They are then undone, so each draw starts from the same order and costs time only for
// the members that it draws.

#include "engine/runtime/team_draw.hpp"

#include <algorithm>
#include <numeric>

#include "support/random.hpp"

namespace sosie::engine {

TeamDraw::TeamDraw(const EntityTable& entity_table, const std::optional<Team>& given)
    : entity_table_(entity_table),
      is_given_link_(entity_table.links().size()),
      rank_(entity_table.constituents().size(), not_drawn),
      urn_(entity_table.constituents().size()) {
  std::iota(urn_.begin(), urn_.end(), 0);
  for (const Group& group : entity_table.model().groups()) {
    group_keys_.push_back(random::key_of("team " + group.name));
  }
  if (given) {
    give(*given);
  }
}

Team TeamDraw::team() const {
  Team team{members_, {}};
  std::vector<EntityTable::Route> routes;
  for (const std::size_t member : members_) {
    routes_from(member, routes);
    for (const EntityTable::Route& route : routes) {
      if (entity_table_.links()[route.link].from == member) {
        team.links.push_back(route.link);
      }
    }
  }
  return team;
}

std::optional<std::size_t> TeamDraw::place_of(std::size_t constituent) const {
  if (rank_[constituent] == not_drawn) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(rank_[constituent]);
}

void TeamDraw::exchange(std::size_t member, std::size_t other) {
  if (rank_[other] == not_drawn) {
    members_.erase(std::ranges::lower_bound(members_, member));
    members_.insert(std::ranges::lower_bound(members_, other), other);
  }
  std::swap(rank_[member], rank_[other]);
}

void TeamDraw::clear() {
  for (const std::size_t member : members_) {
    rank_[member] = not_drawn;
  }
  for (const std::size_t link : given_links_) {
    is_given_link_[link] = false;
  }
  members_.clear();
}

void TeamDraw::give(const Team& team) {
  clear();
  is_given_ = true;
  members_ = team.constituents;
  given_links_ = team.links;
  for (const std::size_t member : members_) {
    rank_[member] = 0;
  }
  for (const std::size_t link : given_links_) {
    is_given_link_[link] = true;
  }
}

void TeamDraw::transfer(Archive& archive) {
  if (!archive.is_restoring()) {
    archive.list(members_);
    return;
  }
  for (const std::size_t member : members_) {
    rank_[member] = not_drawn;
  }
  archive.list(members_);
  for (const std::size_t member : members_) {
    rank_[member] = 0;
  }
}

void TeamDraw::draw(std::uint64_t run_key) {
  if (is_given_) {
    return;
  }
  clear();
  const std::span<const Group> groups = entity_table_.model().groups();
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (const std::optional<std::size_t> count = groups[group].drawn) {
      draw_group(group, *count, run_key);
      continue;
    }
    for (std::size_t index = 0; index < groups[group].size; ++index) {
      rank_[members_.emplace_back(entity_table_.first_of(group) + index)] = 0;
    }
  }
}

void TeamDraw::draw_group(std::size_t group, std::size_t count, std::uint64_t run_key) {
  random::Stream stream = random::derive(run_key, group_keys_[group]);
  std::size_t* const urn = urn_.data() + entity_table_.first_of(group);
  const std::size_t size = entity_table_.model().groups()[group].size;
  swaps_.clear();
  for (std::size_t rank = 0; rank < count; ++rank) {
    const auto left = static_cast<std::int64_t>(size - rank);
    swaps_.push_back(rank + static_cast<std::size_t>(random::below(stream, left)));
    std::swap(urn[rank], urn[swaps_.back()]);
    rank_[members_.emplace_back(urn[rank])] = static_cast<std::int64_t>(rank);
  }
  for (std::size_t rank = count; rank-- > 0;) {
    std::swap(urn[rank], urn[swaps_[rank]]);
  }
  std::sort(members_.end() - static_cast<std::ptrdiff_t>(count), members_.end());
}

bool TeamDraw::includes(std::size_t link) const {
  if (is_given_) {
    return is_given_link_[link];
  }
  const EntityTable::Link& ends = entity_table_.links()[link];
  return !entity_table_.is_paired(link) || rank_[ends.from] == rank_[ends.to];
}

void TeamDraw::routes_from(std::size_t member, std::vector<EntityTable::Route>& routes) const {
  routes.clear();
  const std::vector<EntityTable::Route>& declared = entity_table_.routes_from(member);
  if (declared.size() <= 4 * members_.size()) {
    for (const EntityTable::Route& route : declared) {
      if (rank_[route.to] != not_drawn && includes(route.link)) {
        routes.push_back(route);
      }
    }
    return;
  }
  for (const std::size_t other : members_) {
    const std::optional<std::size_t> link = entity_table_.link_between(member, other);
    if (link && includes(*link)) {
      routes.push_back({static_cast<std::uint32_t>(other), static_cast<std::uint32_t>(*link)});
    }
  }
}

}  // namespace sosie::engine
