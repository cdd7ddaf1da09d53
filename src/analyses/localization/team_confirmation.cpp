// Confirms suspects in a model with a `team` block. Each pair of runs has a new random team that
// holds the suspects, and the same team with unsuspected peers in their places. The two share their
// random numbers, and so differ only by the substitution. The mean difference is the harm.
//
// For a pair, this is a two-by-two factorial experiment: teams with both, and with each alone, are
// compared with teams that have neither.

#include "analyses/localization/team_confirmation.hpp"

#include <algorithm>

#include "analyses/localization/pair_significance.hpp"
#include "analyses/localization/substitution.hpp"
#include "support/limits.hpp"

namespace sosie::localization {
namespace {

/// A substitution that fails this often in a row is taken to be impossible.
constexpr int most_failed_teams = 50;
/// So that chance seldom makes an entity of a true pair look harmful alone, that test has this many
/// times less risk.
constexpr std::size_t caution_about_alone = 10;

/// Lists of teams in which those at one position differ only by substitutions.
using MatchedTeams = std::vector<std::vector<Team>>;

/// `draw` gives one team for each list, or nothing if it has failed.
template <typename Draw>
MatchedTeams draw_matched(std::size_t lists, std::int64_t count, const Draw& draw) {
  MatchedTeams matched(lists);
  std::int64_t members = 0;
  int failures = 0;
  while (std::ssize(matched.front()) < count && members < limits::team_members &&
         failures < most_failed_teams) {
    std::vector<Team> teams = draw();
    failures = teams.empty() ? failures + 1 : 0;
    for (std::size_t list = 0; list < teams.size(); ++list) {
      members += std::ssize(teams[list].constituents) + std::ssize(teams[list].links);
      matched[list].push_back(std::move(teams[list]));
    }
  }
  return matched;
}

/// Teams with both, with only the first, with only the second, and with neither.
std::vector<Team> draw_factorial(Substitution& substitution, EntityId first, EntityId second,
                                 random::Stream& stream) {
  const std::optional<Team> both = substitution.team_with({first, second}, stream);
  if (!both) {
    return {};
  }
  const std::optional<Team> only_first = substitution.without(*both, second, {{first}}, stream);
  const std::optional<Team> only_second = substitution.without(*both, first, {{second}}, stream);
  if (!only_first || !only_second) {
    return {};
  }
  // If a team leaves out only one of a group, it cannot lack both. The teams with only the first
  // then stand for those with neither.
  const std::optional<Team> neither =
      substitution.without(*only_first, first, {.absent = {second}}, stream);
  return {*both, *only_first, *only_second, neither.value_or(*only_first)};
}

/// The links between two constituents. A faulty one would make its ends look like a pair.
std::vector<EntityId> links_of_pair(const EntityTable& entity_table,
                                    const std::vector<EntityId>& pair) {
  std::vector<EntityId> links;
  const std::size_t constituents = entity_table.constituents().size();
  if (std::ranges::max(pair) < constituents) {
    for (const std::size_t link :
         links_among(entity_table, {std::ranges::min(pair), std::ranges::max(pair)})) {
      links.push_back(static_cast<EntityId>(constituents + link));
    }
  }
  return links;
}

}  // namespace

void set_confirmation(Accusation& accusation, const Confirmation& confirmation) {
  accusation.confirmation = confirmation;
  accusation.harm = confirmation.harm;
  accusation.interval = confirmation.interval;
}

Confirmation TeamConfirmation::compare(const std::vector<Team>& with_suspects,
                                       const std::vector<Team>& with_peers, ConfirmationPlan plan) {
  // The runs of one experiment have consecutive numbers, so no team is used twice.
  plan.most_runs = std::min<std::int64_t>(plan.most_runs, std::ssize(with_suspects));
  const auto version_of = [&](const std::vector<Team>& teams) {
    Version version = as_it_is_;
    version.request.team_of_run = [&teams](std::int64_t run) -> const Team& {
      return teams[static_cast<std::size_t>(run) % teams.size()];
    };
    return version;
  };
  return experiments_.confirm(version_of(with_suspects), version_of(with_peers), plan);
}

Confirmation TeamConfirmation::of_single(EntityId entity, const std::vector<EntityId>& avoided,
                                         ConfirmationPlan plan) {
  Substitution substitution(entity_table_, avoided);
  const std::int64_t count = experiments_.is_interrupted() ? 0 : plan.most_runs;
  const MatchedTeams teams = draw_matched(2, count, [&]() -> std::vector<Team> {
    const std::optional<Team> with = substitution.team_with({entity}, stream_);
    if (!with) {
      return {};
    }
    const std::optional<Team> without = substitution.without(*with, entity, {}, stream_);
    return without ? std::vector{*with, *without} : std::vector<Team>();
  });
  return compare(teams[0], teams[1], plan);
}

void TeamConfirmation::of_pair(Accusation& pair, const std::vector<EntityId>& avoided,
                               ConfirmationPlan plan) {
  std::vector<EntityId> all_avoided = links_of_pair(entity_table_, pair.entities);
  std::erase_if(all_avoided, [&](EntityId link) {
    return !entity_table_.is_paired(link - entity_table_.constituents().size());
  });
  all_avoided.insert(all_avoided.end(), avoided.begin(), avoided.end());
  Substitution substitution(entity_table_, std::move(all_avoided));
  const std::int64_t count = experiments_.is_interrupted() ? 0 : plan.most_runs;
  const MatchedTeams teams = draw_matched(4, count, [&] {
    return draw_factorial(substitution, pair.entities[0], pair.entities[1], stream_);
  });
  Confirmation joint = compare(teams[0], teams[3], plan);

  plan.least_harm = most_share_alone * joint.harm;
  plan.measures_harm = false;
  plan.suspects = caution_about_alone;
  for (std::size_t side = 0; side < 2 && joint.is_confirmed; ++side) {
    const Confirmation& alone = pair.alone.emplace_back(compare(teams[1 + side], teams[3], plan));
    // If the runs run out first, it is enough that the two harms cannot add up to the joint one.
    joint.is_confirmed = alone.harm < plan.least_harm && alone.interval.high < joint.harm / 2;
  }
  pair.harm = joint.harm;
  joint.is_confirmed = joint.is_confirmed && !is_each_a_fault(pair);
  set_confirmation(pair, joint);
  const auto holds_first = [&](const Team& team) {
    return substitution.holds(team, pair.entities[0]);
  };
  if (joint.is_confirmed && std::ranges::any_of(teams[3], holds_first)) {
    // Without teams that lack both, the two were only compared with each other.
    pair.alone.clear();
  }
}

}  // namespace sosie::localization
