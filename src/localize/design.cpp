#include "localize/design.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace sosie::localize {
namespace {

/// A link that is in this share of an end's teams can be mistaken for that end.
constexpr double rival_share = 0.3;

std::vector<Suspect> find_suspects(const Spectra& spectra) {
  const Graph& graph = spectra.graph;
  std::vector<Rows> rows(graph.entities.size());
  for (std::uint32_t row = 0; row < spectra.records.size(); ++row) {
    for (const EntityId member : spectra.records[row].members) {
      rows[member].push_back(row);
    }
  }
  std::vector<EntityId> order(graph.entities.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](EntityId entity) {
    return std::tuple<const Rows&, bool, EntityId>(rows[entity], graph.is_link(entity), entity);
  });
  std::vector<Suspect> suspects;
  for (const EntityId entity : order) {
    if (rows[entity].empty() || rows[entity].size() == spectra.records.size()) {
      continue;
    }
    // Two links that have each been tried once or twice meet by chance. They stay apart, since the
    // sampler moves easily between suspects about which so little is known.
    constexpr double least_runs_to_merge = 4;
    const auto add_runs = [&](double runs, std::uint32_t row) {
      return runs + spectra.records[row].runs;
    };
    const bool is_twin = !suspects.empty() && suspects.back().rows == rows[entity] &&
                         (spectra.outcomes == Spectra::Outcomes::probabilities ||
                          std::accumulate(rows[entity].begin(), rows[entity].end(), 0.0,
                                          add_runs) >= least_runs_to_merge);
    if (is_twin) {
      suspects.back().entities.push_back(entity);
    } else {
      suspects.push_back({{entity}, std::move(rows[entity])});
    }
  }
  std::ranges::sort(suspects, {}, [&](const Suspect& suspect) {
    return std::pair(graph.is_link(suspect.entities.front()), suspect.entities.front());
  });
  return suspects;
}

void find_rivals(const Graph& graph, std::vector<Suspect>& suspects) {
  std::map<EntityId, std::size_t> suspect_of;
  for (std::size_t suspect = 0; suspect < suspects.size(); ++suspect) {
    for (const EntityId entity : suspects[suspect].entities) {
      suspect_of[entity] = suspect;
    }
  }
  for (Suspect& link : suspects) {
    const auto& ends = graph.entities[link.entities.front()].ends;
    for (std::size_t side = 0; ends && side < ends->size(); ++side) {
      const auto end = suspect_of.find((*ends)[side]);
      if (end != suspect_of.end() &&
          static_cast<double>(link.rows.size()) >=
              rival_share * static_cast<double>(suspects[end->second].rows.size())) {
        link.rivals.push_back(end->second);
      }
    }
  }
}

}  // namespace

Design design_of(const Spectra& spectra) {
  const Graph& graph = spectra.graph;
  Design design{spectra.records.size(), find_suspects(spectra)};
  find_rivals(graph, design.suspects);
  std::map<std::size_t, std::size_t> group_of_kind;
  for (std::size_t suspect = 0; suspect < design.suspects.size(); ++suspect) {
    const std::size_t kind = graph.entities[design.suspects[suspect].entities.front()].kind;
    const auto [group, is_new] = group_of_kind.emplace(kind, design.groups.size());
    if (is_new) {
      design.groups.push_back({{}, graph.kinds[kind].is_symmetric});
    }
    design.groups[group->second].suspects.push_back(suspect);
  }
  return design;
}

}  // namespace sosie::localize
