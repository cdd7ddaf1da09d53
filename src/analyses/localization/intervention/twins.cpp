#include "analyses/localization/intervention/twins.hpp"

#include <algorithm>

namespace sosie::localization {
namespace {

bool is_accused_in(const Findings& findings, EntityId entity) {
  return std::ranges::any_of(findings.accusations, [&](const Accusation& accusation) {
    return std::ranges::count(accusation.entities, entity) > 0;
  });
}

}  // namespace

std::vector<EntityId> twins_in(const Accusation& accusation, const std::vector<Ranked>& ranking) {
  if (accusation.entities.size() != 1) {
    return {};
  }
  const auto ranked = std::ranges::find(ranking, accusation.entities.front(), &Ranked::entity);
  if (!ranked->diagnosis || ranked->diagnosis->together_with.empty()) {
    return {};
  }
  std::vector<EntityId> twins = ranked->diagnosis->together_with;
  twins.push_back(ranked->entity);
  return twins;
}

void narrow_to_accused_twins(std::vector<Accusation>& of_teams, std::vector<Ranked>& ranking,
                             Findings& findings) {
  std::vector<Accusation> kept;
  for (Accusation& accusation : of_teams) {
    std::vector<EntityId> twins = twins_in(accusation, ranking);
    std::erase_if(twins, [&](EntityId twin) { return !is_accused_in(findings, twin); });
    if (twins.size() <= 1) {
      accusation.entities = twins.empty() ? accusation.entities : twins;
      kept.push_back(std::move(accusation));
    }
  }
  separate_accused_from_twins(findings, ranking);
  std::erase_if(findings.accusations, [&](const Accusation& accusation) {
    return std::ranges::count(kept, accusation.entities, &Accusation::entities) > 0;
  });
  of_teams = std::move(kept);
}

void separate_accused_from_twins(const Findings& findings, std::vector<Ranked>& ranking) {
  const auto is_accused = [&](EntityId entity) { return is_accused_in(findings, entity); };
  for (Ranked& ranked : ranking) {
    if (!ranked.diagnosis) {
      continue;
    }
    if (is_accused(ranked.entity)) {
      ranked.diagnosis->probability = ranked.diagnosis->shared_probability();
      ranked.diagnosis->together_with.clear();
    } else if (std::ranges::any_of(ranked.diagnosis->together_with, is_accused)) {
      ranked.diagnosis.reset();
      ranked.score = 0;
    }
  }
}

}  // namespace sosie::localization
