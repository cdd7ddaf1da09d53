// Dealing from a shuffled deck, rather than drawing with replacement, tries entities of equal
// weight equally often. Random teams leave a third of the links untried where dealt ones try them
// all.

#include "analyses/localization/teams.hpp"

#include <algorithm>
#include <deque>

namespace sosie::localization {
namespace {

/// After so many cards in a row that do not fit, a team is taken to be full.
constexpr std::size_t most_misses = 24;

std::deque<EntityId> make_deck(const TeamBuilder& builder, const std::vector<double>& weights,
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
  const double most_cards = std::ceil(static_cast<double>(teams) / 2);
  const double cards_per_weight = static_cast<double>(teams * builder.capacity()) / total;
  random::shuffle(entities, stream);
  // Each entity's cards are spread evenly through the deck, so that any first part of it is fair.
  std::vector<std::pair<double, EntityId>> cards;
  double owed = random::unit(stream);
  for (const EntityId entity : entities) {
    owed += std::min(weights[entity] * cards_per_weight, most_cards);
    const auto count = static_cast<int>(owed);
    owed -= count;
    for (int card = 0; card < count; ++card) {
      cards.emplace_back((card + random::unit(stream)) / count, entity);
    }
  }
  std::ranges::sort(cards);
  std::deque<EntityId> deck;
  for (const auto& [place, entity] : cards) {
    deck.push_back(entity);
  }
  return deck;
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

std::vector<Team> deal_teams(TeamBuilder& builder, const std::vector<double>& weights,
                             std::size_t count, random::Stream& stream) {
  std::deque<EntityId> deck = make_deck(builder, weights, count, stream);
  std::vector<Team> teams;
  teams.reserve(count);
  std::vector<EntityId> missed;
  while (teams.size() < count) {
    const std::size_t cards_left = deck.size();
    const std::size_t teams_left = count - teams.size();
    const std::size_t fair_share = (cards_left + teams_left - 1) / teams_left;
    for (std::size_t dealt = 0; dealt < fair_share && !deck.empty() && missed.size() < most_misses;
         deck.pop_front()) {
      if (builder.focus_on(deck.front(), stream)) {
        ++dealt;
      } else {
        missed.push_back(deck.front());
      }
    }
    deck.insert(deck.begin(), missed.begin(), missed.end());
    missed.clear();
    teams.push_back(builder.finish(stream));
  }
  return teams;
}

}  // namespace sosie::localization
