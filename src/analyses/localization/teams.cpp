// Assigns entities to teams by systematic sampling. Each entity enters a queue a number of times in
// proportion to its weight, and each team takes the next entries that fit. Unlike independent
// draws, this tries entities of equal weight almost equally often: with one try for each link on
// average, independent draws would leave about a third of the links untried.

#include "analyses/localization/teams.hpp"

#include <algorithm>
#include <deque>

namespace sosie::localization {
namespace {

/// A team is taken to be full once this many entries of the queue have not fitted into it.
constexpr std::size_t most_misses = 24;

std::deque<EntityId> make_queue(const TeamBuilder& builder, const std::vector<double>& weights,
                                std::size_t teams, random::Stream& stream) {
  std::vector<EntityId> entities;
  double total = 0;
  for (EntityId entity = 0; entity < weights.size(); ++entity) {
    if (builder.can_vary(entity) && weights[entity] > 0) {
      entities.push_back(entity);
      total += weights[entity];
    }
  }
  // An entity in every team could not be compared with anything.
  const double most_entries = std::ceil(static_cast<double>(teams) / 2);
  const double entries_per_weight = static_cast<double>(teams * builder.capacity()) / total;
  random::shuffle(entities, stream);
  // Each entity's entries are spread evenly through the queue, so that every prefix is balanced
  // too.
  std::vector<std::pair<double, EntityId>> entries;
  double owed = random::unit(stream);
  for (const EntityId entity : entities) {
    owed += std::min(weights[entity] * entries_per_weight, most_entries);
    const auto count = static_cast<int>(owed);
    owed -= count;
    for (int entry = 0; entry < count; ++entry) {
      entries.emplace_back((entry + random::unit(stream)) / count, entity);
    }
  }
  std::ranges::sort(entries);
  std::deque<EntityId> queue;
  for (const auto& [place, entity] : entries) {
    queue.push_back(entity);
  }
  return queue;
}

}  // namespace

Team whole_team(const EntityTable& entity_table) {
  Team team;
  for (std::size_t member = 0; member < entity_table.constituents().size(); ++member) {
    if (entity_table.model().groups()[entity_table.constituents()[member].group].drawn != 0) {
      team.constituents.push_back(member);
    }
  }
  team.links = links_among(entity_table, team.constituents);
  return team;
}

std::vector<std::size_t> links_among(const EntityTable& entity_table,
                                     const std::vector<std::size_t>& members) {
  std::vector<std::size_t> links;
  for (const std::size_t member : members) {
    const auto add = [&](std::optional<std::size_t> link) {
      if (link && entity_table.links()[*link].from == member) {
        links.push_back(*link);
      }
    };
    const std::vector<EntityTable::Route>& routes = entity_table.routes_from(member);
    if (routes.size() > members.size()) {
      for (const std::size_t other : members) {
        add(entity_table.link_between(member, other));
      }
      continue;
    }
    for (const EntityTable::Route& route : routes) {
      if (std::ranges::binary_search(members, route.to)) {
        add(route.link);
      }
    }
  }
  std::ranges::sort(links);
  return links;
}

std::vector<Team> draw_teams(TeamBuilder& builder, const std::vector<double>& weights,
                             std::size_t count, random::Stream& stream) {
  std::deque<EntityId> queue = make_queue(builder, weights, count, stream);
  std::vector<Team> teams;
  teams.reserve(count);
  std::vector<EntityId> missed;
  while (teams.size() < count) {
    const std::size_t entries_left = queue.size();
    const std::size_t teams_left = count - teams.size();
    const std::size_t fair_share = (entries_left + teams_left - 1) / teams_left;
    for (std::size_t taken = 0; taken < fair_share && !queue.empty() && missed.size() < most_misses;
         queue.pop_front()) {
      if (builder.focus_on(queue.front(), stream)) {
        ++taken;
      } else {
        missed.push_back(queue.front());
      }
    }
    queue.insert(queue.begin(), missed.begin(), missed.end());
    missed.clear();
    teams.push_back(builder.finish(stream));
  }
  return teams;
}

}  // namespace sosie::localization
