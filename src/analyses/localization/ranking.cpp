// Ranks entities by a classic formula or, in the Bayesian method, by their posterior expected
// damage. That is the probability of a fault times its size, so a likely and large fault comes
// first.

#include "analyses/localization/ranking.hpp"

#include <algorithm>

#include "analyses/localization/formulas.hpp"
#include "analyses/localization/harms.hpp"

namespace sosie::localization {
namespace {

/// If passes and failures alone accuse some suspect, this takes the blame off those that only lower
/// the margin. They get the probability of a fault that passes and failures give them.
void clear_the_harmless(const std::vector<Harm>& harms, std::vector<Belief>& beliefs) {
  constexpr double harmless_share = 0.2;
  double greatest_harm = 0;
  for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
    if (beliefs[suspect].chance_by_verdicts >= accusing_probability) {
      greatest_harm = std::max(greatest_harm, harms[suspect].mean);
    }
  }
  constexpr double least_harm = 0.02;
  const double harmless = std::min(least_harm, harmless_share * greatest_harm);
  for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
    Belief& belief = beliefs[suspect];
    if (greatest_harm > 0 && harms[suspect].interval.high < harmless &&
        belief.chance_by_verdicts < belief.fault_chance) {
      belief.damage *= belief.chance_by_verdicts / belief.fault_chance;
      belief.fault_chance = belief.chance_by_verdicts;
    }
  }
}

void diagnose(const Spectra& spectra, Assessment assessment, double confidence,
              const Sampling& sampling, std::vector<Ranked>& ranking) {
  auto& [design, beliefs] = assessment;
  const std::vector<Harm> harms = harms_of(spectra, design, beliefs, confidence, sampling);
  if (harm_unit_of(spectra) == HarmUnit::probability) {
    clear_the_harmless(harms, beliefs);
  }
  for (std::size_t suspect = 0; suspect < beliefs.size(); ++suspect) {
    const Belief& belief = beliefs[suspect];
    const std::vector<EntityId>& entities = design.suspects[suspect].entities;
    for (const EntityId entity : entities) {
      Diagnosis diagnosis{belief.fault_chance / static_cast<double>(entities.size()),
                          harms[suspect].mean, harms[suspect].interval,
                          belief.fault_chance >= accusing_probability, entities};
      std::erase(diagnosis.together_with, entity);
      ranking[entity].score = belief.damage;
      ranking[entity].diagnosis = std::move(diagnosis);
    }
  }
}

}  // namespace

std::vector<Ranked> rank(const Spectra& spectra, Method method, double confidence,
                         const Sampling& sampling, std::optional<Assessment> known) {
  const Graph& graph = spectra.graph;
  std::vector<Ranked> ranking(graph.entities.size());
  for (const Record& record : spectra.records) {
    for (const EntityId member : record.members) {
      ++ranking[member].teams;
      ranking[member].runs += record.runs;
    }
  }
  if (method == Method::bayes && !known) {
    known = assess(spectra, sampling);
  }
  if (known) {
    diagnose(spectra, std::move(*known), confidence, sampling, ranking);
  }
  const std::vector<double> scores =
      method == Method::bayes ? std::vector<double>() : formula_scores(spectra, method);
  // Untried entities come last and Op2 can be negative, so they get a score that keeps the list in
  // descending order.
  const double lowest = scores.empty() ? 0 : std::min(0.0, std::ranges::min(scores));
  for (EntityId entity = 0; entity < ranking.size(); ++entity) {
    ranking[entity].entity = entity;
    if (!scores.empty()) {
      ranking[entity].score = ranking[entity].teams == 0 ? lowest : scores[entity];
    }
  }
  sort_ranking(graph, ranking);
  return ranking;
}

void sort_ranking(const Graph& graph, std::vector<Ranked>& ranking) {
  std::ranges::sort(ranking, {}, [&](const Ranked& ranked) {
    return std::tuple(ranked.teams == 0, -ranked.score, graph.is_link(ranked.entity),
                      ranked.entity);
  });
}

}  // namespace sosie::localization
