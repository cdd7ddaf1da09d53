// Parts say something about the whole only if peers can stand in for each other: they are linked
// alike, hold no places of their own, and the goal survives the loss of one.
//
// A suspect from parts is then confirmed by an exchange in the largest parts there are: the system
// without one of its peers, against the system without the suspect. Both have equal values
// throughout, so only behaviour can make a difference. The suspect must do worse than each of
// several peers, so that one peer which is needed more than the others does not accuse it.

#include "analyses/localization/intervention/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analyses/localization/teams.hpp"

namespace sosie::localization {
namespace {

constexpr std::size_t peers_to_compare = 3;
constexpr std::size_t members_to_leave_out = 16;
constexpr std::int64_t runs_for_each_kind = 320;

Version without_entity(Version version, const EntityTable& entity_table, EntityId entity) {
  Team team = whole_team(entity_table);
  const std::size_t constituents = entity_table.constituents().size();
  if (entity < constituents) {
    std::erase(team.constituents, entity);
    team.links = links_among(entity_table, team.constituents);
  } else {
    std::erase(team.links, entity - constituents);
  }
  version.request.setup.team = std::move(team);
  return version;
}

std::vector<EntityId> members_in_random_order(const Graph& graph, std::size_t kind,
                                              std::uint64_t seed) {
  std::vector<EntityId> members;
  for (EntityId entity = 0; entity < graph.entities.size(); ++entity) {
    if (graph.entities[entity].kind == kind) {
      members.push_back(entity);
    }
  }
  random::Stream stream = random::derive(seed, random::key_of("peers"));
  random::shuffle(members, stream);
  return members;
}

/// Whether no run meets the goal, or even ends, without one member of the kind.
bool needs_every_member(const Interventions& interventions, const EntityTable& entity_table,
                        std::size_t kind, std::int64_t runs) {
  PairedExperiments& experiments = interventions.experiments;
  const Version whole = interventions.version_with({});
  std::vector<EntityId> members =
      members_in_random_order(interventions.graph, kind, whole.request.seed);
  members.resize(std::min(members.size(), members_to_leave_out));
  const std::int64_t each = runs / std::ssize(members);
  return std::ranges::none_of(members, [&](EntityId member) {
    try {
      const std::vector<double> scores = experiments.scores(
          without_entity(whole, entity_table, member), experiments.fresh_runs(each), each);
      return experiments.unit() != HarmUnit::probability || std::ranges::count(scores, 1.0) > 0;
    } catch (const VersionFailure&) {
      return false;
    }
  });
}

/// The suspect, or the constituent that it was always with. Empty if one of them is accused.
std::optional<EntityId> open_suspect(const Ranked& ranked, const std::set<EntityId>& accused) {
  if (!ranked.diagnosis || !ranked.diagnosis->stands_out || accused.contains(ranked.entity)) {
    return std::nullopt;
  }
  const bool is_first_and_open = std::ranges::all_of(
      ranked.diagnosis->together_with,
      [&](EntityId twin) { return twin > ranked.entity && !accused.contains(twin); });
  return is_first_and_open ? std::optional(ranked.entity) : std::nullopt;
}

std::optional<Confirmation> exchange_with_peers(const Interventions& interventions,
                                                const EntityTable& entity_table,
                                                const Version& typical, EntityId suspect,
                                                const std::vector<EntityId>& peers,
                                                ConfirmationPlan plan) {
  std::optional<Confirmation> first;
  const Version mended = without_entity(typical, entity_table, suspect);
  for (const EntityId peer : peers) {
    try {
      const Confirmation next = interventions.experiments.confirm(
          without_entity(typical, entity_table, peer), mended, plan);
      first = first.value_or(next);
      first->is_confirmed = next.is_confirmed;
      if (!next.is_confirmed) {
        break;
      }
      plan.measures_harm = false;
    } catch (const VersionFailure&) {
      continue;  // the model cannot do without one of the two
    }
  }
  return first;
}

}  // namespace

std::optional<std::string> objection_to_parts(const Graph& graph,
                                              const std::vector<ValueColumn>& columns) {
  for (const EntityKind& kind : graph.kinds) {
    if (!kind.holds_links && !kind.is_symmetric) {
      return fmt::format("the members of `{}` have different links", kind.name);
    }
  }
  for (const ValueColumn& column : columns) {
    if (!column.is_varied &&
        2 * std::ranges::count(column.values, column.mode()) <= std::ssize(column.values)) {
      return fmt::format("`{}` gives members places of their own", column.title);
    }
  }
  return std::nullopt;
}

std::optional<std::string> objection_from_runs(const Interventions& interventions,
                                               const EntityTable& entity_table) {
  const PairedExperiments& experiments = interventions.experiments;
  const Graph& graph = interventions.graph;
  const std::optional<GoalValue>& whole = interventions.findings.whole;
  constexpr double least_pass_rate = 0.1;
  constexpr std::int64_t share_of_runs = 20;
  if (experiments.runs_left() < share_of_runs * runs_for_each_kind || !whole ||
      (experiments.unit() == HarmUnit::probability &&
       std::fabs(whole->estimate - experiments.value_of_score(0)) < least_pass_rate)) {
    return std::nullopt;
  }
  std::optional<std::string> objection;
  for (std::size_t kind = 0; kind < graph.kinds.size(); ++kind) {
    if (graph.kinds[kind].holds_links || graph.kinds[kind].size < 2 ||
        experiments.runs_left() < 2 * runs_for_each_kind) {
      continue;
    }
    if (needs_every_member(interventions, entity_table, kind, runs_for_each_kind)) {
      objection = fmt::format("the goal needs every member of `{}`", graph.kinds[kind].name);
    } else if (experiments.objective().has_margin()) {
      return std::nullopt;  // margins still rank this kind, and its suspects can be confirmed
    }
  }
  return experiments.is_interrupted() ? std::nullopt : objection;
}

void confirm_suspects_of_parts(const Interventions& interventions, const EntityTable& entity_table,
                               const Version& typical, const std::vector<bool>& may_differ,
                               const std::vector<Ranked>& ranking) {
  const Graph& graph = interventions.graph;
  Findings& findings = interventions.findings;
  std::set<EntityId> accused;
  for (const Accusation& accusation : findings.accusations) {
    accused.insert(accusation.entities.begin(), accusation.entities.end());
  }
  std::vector<EntityId> suspects;
  for (const Ranked& ranked : ranking) {
    const std::optional<EntityId> suspect = open_suspect(ranked, accused);
    if (suspect && may_differ[graph.entities[*suspect].kind]) {
      suspects.push_back(*suspect);
    }
  }
  auto experiments_left = static_cast<std::int64_t>(suspects.size() * peers_to_compare);
  for (const EntityId suspect : suspects) {
    std::vector<EntityId> peers =
        members_in_random_order(graph, graph.entities[suspect].kind, typical.request.seed);
    std::erase_if(peers, [&](EntityId peer) { return std::ranges::count(suspects, peer) > 0; });
    peers.resize(std::min(peers.size(), peers_to_compare));
    constexpr double least_probability = 0.01;
    ConfirmationPlan plan{interventions.confidence, suspects.size()};
    plan.least_harm =
        interventions.experiments.unit() == HarmUnit::probability ? least_probability : 0;
    plan.most_runs = std::min(interventions.most_runs,
                              interventions.experiments.runs_left() / (2 * experiments_left));
    experiments_left -= static_cast<std::int64_t>(peers_to_compare);
    if (const std::optional<Confirmation> found =
            exchange_with_peers(interventions, entity_table, typical, suspect, peers, plan)) {
      Accusation accusation{{suspect}, found, found->harm, found->interval};
      accusation.measured_in = MeasuredIn::parts;
      (found->is_confirmed ? findings.accusations : findings.unconfirmed)
          .push_back(std::move(accusation));
    } else {
      interventions.add_unjudged(
          {suspect},
          "it stands out in parts, but no peer could be exchanged for it to confirm that");
    }
  }
}

}  // namespace sosie::localization
