#include "localize/ranking.hpp"

#include <algorithm>

#include "localize/formulas.hpp"
#include "localize/harms.hpp"
#include "localize/scale.hpp"

namespace sosie::localize {
namespace {

void diagnose(const Spectra& spectra, double confidence, std::uint64_t seed, int threads,
              std::vector<Ranked>& ranking) {
  const Design design = design_of(spectra);
  if (design.suspects.empty() || !outcomes_vary(spectra.records)) {
    return;
  }
  random::Stream stream = random::derive(seed, random::key_of("ranking"));
  const std::vector<Belief> beliefs =
      beliefs_of(spectra, design, {Effort::thorough, random::next(stream), threads});
  const std::vector<Harm> harms = harms_of(spectra, design, beliefs, confidence,
                                           {Effort::thorough, random::next(stream), threads});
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
                         std::uint64_t seed, int threads) {
  const Graph& graph = spectra.graph;
  std::vector<Ranked> ranking(graph.entities.size());
  for (const Record& record : spectra.records) {
    for (const EntityId member : record.members) {
      ++ranking[member].teams;
      ranking[member].runs += record.runs;
    }
  }
  if (method == Method::bayes) {
    diagnose(spectra, confidence, seed, threads, ranking);
  }
  const std::vector<double> scores =
      method == Method::bayes ? std::vector<double>() : formula_scores(spectra, method);
  // Op2 can be negative, and the scores are to fall all the way down the list.
  const double lowest = scores.empty() ? 0 : std::min(0.0, std::ranges::min(scores));
  for (EntityId entity = 0; entity < ranking.size(); ++entity) {
    ranking[entity].entity = entity;
    if (!scores.empty()) {
      ranking[entity].score = ranking[entity].teams == 0 ? lowest : scores[entity];
    }
  }
  std::ranges::sort(ranking, {}, [&](const Ranked& ranked) {
    return std::tuple(ranked.teams == 0, -ranked.score, graph.is_link(ranked.entity),
                      ranked.entity);
  });
  return ranking;
}

}  // namespace sosie::localize
