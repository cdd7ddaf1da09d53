// Builds the design matrix of the regression, with a row for each record and a sparse column for
// each suspect. The effects of entities with identical columns cannot be separated, so such
// entities are merged into one suspect. Columns that overlap strongly are noted, so that the
// sampler can move between the explanations that they offer.

#include "analyses/localization/design_matrix.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace sosie::localization {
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
    // Entities that were tried only once or twice can have the same teams by chance. They are not
    // merged, since the sampler moves easily between suspects about which so little is known.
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

/// For each entity, its suspect if it has one.
std::vector<std::optional<std::size_t>> suspects_of_entities(const Graph& graph,
                                                             const std::vector<Suspect>& suspects) {
  std::vector<std::optional<std::size_t>> suspect_of(graph.entities.size());
  for (std::size_t suspect = 0; suspect < suspects.size(); ++suspect) {
    for (const EntityId entity : suspects[suspect].entities) {
      suspect_of[entity] = suspect;
    }
  }
  return suspect_of;
}

void find_fans(const Graph& graph, std::vector<Suspect>& suspects) {
  const auto suspect_of = suspects_of_entities(graph, suspects);
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> fans;
  for (std::size_t suspect = 0; suspect < suspects.size(); ++suspect) {
    const Entity& link = graph.entities[suspects[suspect].entities.front()];
    for (std::size_t side = 0; link.ends && side < 2; ++side) {
      if (const std::optional<std::size_t> end = suspect_of[(*link.ends)[side]]) {
        fans[{*end, link.kind}].push_back(suspect);
      }
    }
  }
  for (auto& [owner, links] : fans) {
    if (links.size() > 1) {
      suspects[owner.first].fans.push_back(std::move(links));
    }
  }
}

void find_rivals(const Graph& graph, std::vector<Suspect>& suspects) {
  const std::vector<std::optional<std::size_t>> suspect_of = suspects_of_entities(graph, suspects);
  for (Suspect& link : suspects) {
    const auto& ends = graph.entities[link.entities.front()].ends;
    for (std::size_t side = 0; ends && side < ends->size(); ++side) {
      const std::optional<std::size_t> end = suspect_of[(*ends)[side]];
      if (end && static_cast<double>(link.rows.size()) >=
                     rival_share * static_cast<double>(suspects[*end].rows.size())) {
        link.rivals.push_back(*end);
      }
    }
  }
}

// Two constituents that can replace each other add less together than the sum of their effects. If
// their link has peers, the typical effect of its kind absorbs that. A link without peers would be
// blamed for it, so it gets an interaction term: a suspect that stands for having both ends, and is
// never reported.
void add_interaction_terms(const Graph& graph, DesignMatrix& design) {
  const auto suspect_of = suspects_of_entities(graph, design.suspects);
  for (std::size_t group = 0; group < design.groups.size(); ++group) {
    const std::size_t link = design.groups[group].suspects.front();
    const auto& ends = graph.entities[design.suspects[link].entities.front()].ends;
    if (design.groups[group].suspects.size() > 1 || !ends || !suspect_of[(*ends)[0]] ||
        !suspect_of[(*ends)[1]]) {
      continue;
    }
    Suspect both;
    std::ranges::set_intersection(design.suspects[*suspect_of[(*ends)[0]]].rows,
                                  design.suspects[*suspect_of[(*ends)[1]]].rows,
                                  std::back_inserter(both.rows));
    both.rivals = {link};
    // It comes before the link, so that a chain starts with it as the explanation.
    design.groups.insert(design.groups.begin() + static_cast<std::ptrdiff_t>(group++),
                         {{design.suspects.size()}});
    design.suspects.push_back(std::move(both));
  }
}

}  // namespace

DesignMatrix design_of(const Spectra& spectra) {
  const Graph& graph = spectra.graph;
  DesignMatrix design{spectra.records.size(), find_suspects(spectra)};
  find_rivals(graph, design.suspects);
  find_fans(graph, design.suspects);
  std::map<std::size_t, std::size_t> group_of_kind;
  for (std::size_t suspect = 0; suspect < design.suspects.size(); ++suspect) {
    const std::size_t kind = graph.entities[design.suspects[suspect].entities.front()].kind;
    const auto [group, is_new] = group_of_kind.emplace(kind, design.groups.size());
    if (is_new) {
      design.groups.push_back({{}, graph.kinds[kind].is_symmetric});
    }
    design.groups[group->second].suspects.push_back(suspect);
  }
  add_interaction_terms(graph, design);
  return design;
}

}  // namespace sosie::localization
