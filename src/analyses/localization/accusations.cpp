// Decides who is accused. Pairs come first, because the model of single faults explains a faulty
// pair as two weak culprits. The teams of the pairs that are found are then left out, and the rest
// are ranked again, which shows who does harm alone.
//
// With a model, each suspect must also pass a paired experiment on fresh runs. The suspects share
// its risk, so whatever the search has got wrong, a false accusation is no likelier than one minus
// the confidence: half of that is for single entities, and half for pairs.

#include "analyses/localization/accusations.hpp"

#include <algorithm>

#include "analyses/localization/pair_odds.hpp"
#include "analyses/localization/pair_search.hpp"
#include "analyses/localization/pair_significance.hpp"
#include "analyses/localization/team_confirmation.hpp"
#include "stats/mean.hpp"
#include "support/interrupted.hpp"

namespace sosie::localization {
namespace {

constexpr std::size_t most_accused_pairs = 10;
constexpr std::size_t most_refuted_pairs = 3;
constexpr double least_odds_to_confirm = 0.25;
/// A harm in probability is measured to within this.
constexpr double widest_half_width = 0.05;
constexpr double least_confirmed_harm = 0.005;
/// A harm h needs about this many pairs of runs, divided by h squared, to be confirmed surely.
constexpr double runs_for_unit_harm = 20;
constexpr Range confirming_runs{1000, 6000};
constexpr std::int64_t confirming_runs_of_pair = 2500;
constexpr std::int64_t confirming_runs_of_measure = 2000;

bool is_diagnosed(const Ranked& ranked) {
  return ranked.diagnosis.has_value();
}

/// Of each set of entities that were always together, the first, if they are likely to be faulty.
std::vector<Ranked> likely_faults(const std::vector<Ranked>& ranking) {
  std::vector<Ranked> likely;
  std::vector<EntityId> twins;
  for (const Ranked& ranked : ranking) {
    const std::optional<Diagnosis>& diagnosis = ranked.diagnosis;
    if (diagnosis && diagnosis->shared_probability() >= suspecting_probability &&
        std::ranges::find(twins, ranked.entity) == twins.end()) {
      likely.push_back(ranked);
      twins.insert(twins.end(), diagnosis->together_with.begin(), diagnosis->together_with.end());
    }
  }
  return likely;
}

std::vector<EntityId> suspects_in(const std::vector<Ranked>& ranking) {
  std::vector<EntityId> suspects;
  for (const Ranked& ranked : likely_faults(ranking)) {
    suspects.push_back(ranked.entity);
  }
  return suspects;
}

/// The entities that stand out, with the harms of the ranking.
std::vector<Accusation> single_suspects(const std::vector<Ranked>& ranking) {
  std::vector<Accusation> singles;
  for (const Ranked& ranked : likely_faults(ranking)) {
    if (ranked.diagnosis && ranked.diagnosis->stands_out) {
      singles.push_back(
          {{ranked.entity}, {}, ranked.diagnosis->harm, ranked.diagnosis->harm_interval});
    }
  }
  return singles;
}

std::vector<Pair> pairs_of(const std::vector<FoundPair>& found) {
  std::vector<Pair> pairs(found.size());
  std::ranges::transform(found, pairs.begin(), &FoundPair::pair);
  return pairs;
}

/// The greatest joint harm of the pairs that have the entity, or 0.
double joint_harm_of(EntityId entity, const std::vector<FoundPair>& found) {
  double harm = 0;
  for (const FoundPair& each : found) {
    if (std::ranges::count(each.accusation.entities, entity) > 0) {
      harm = std::max(harm, each.accusation.harm);
    }
  }
  return harm;
}

std::vector<EntityId> with_members(std::vector<EntityId> entities,
                                   const std::vector<FoundPair>& found) {
  for (const Pair& pair : pairs_of(found)) {
    entities.insert(entities.end(), pair.begin(), pair.end());
  }
  std::ranges::sort(entities);
  entities.erase(std::ranges::unique(entities).begin(), entities.end());
  return entities;
}

/// Diagnoses all entities again, from the teams that hold no faulty pair.
void rank_without(const std::vector<FoundPair>& found, Spectra spectra, double confidence,
                  const Sampling& sampling, std::vector<Ranked>& ranking) {
  const HarmUnit unit = harm_unit_of(spectra);
  for (const Pair& pair : pairs_of(found)) {
    std::erase_if(spectra.records, [&](const Record& record) { return holds(record, pair); });
  }
  std::vector<Ranked> again;
  // If only the pairs made runs fail, the rest could be ranked only in another unit.
  if (!spectra.records.empty() && harm_unit_of(spectra) == unit) {
    try {
      again = rank(spectra, Method::bayes, confidence, sampling);
    } catch (const Interrupted&) {
      again = rank(spectra, Method::bayes, confidence, {SamplingEffort::quick, sampling.stream});
    }
  }
  std::ranges::sort(again, {}, &Ranked::entity);
  for (Ranked& ranked : ranking) {
    ranked.score = again.empty() ? 0 : again[ranked.entity].score;
    ranked.diagnosis = again.empty() ? std::nullopt : again[ranked.entity].diagnosis;
  }
  sort_ranking(spectra.graph, ranking);
}

/// Accuses the pairs, gives their entities the pair's score and probability, and sorts everything.
void accuse_pairs(const std::vector<FoundPair>& found, const Graph& graph,
                  std::vector<Ranked>& ranking, Findings& findings) {
  for (const FoundPair& each : found) {
    findings.accusations.push_back(each.accusation);
    for (const EntityId entity : each.pair()) {
      Ranked& ranked = *std::ranges::find(ranking, entity, &Ranked::entity);
      Diagnosis diagnosis = ranked.diagnosis.value_or(Diagnosis{});
      diagnosis.probability = std::max(diagnosis.probability, each.probability);
      ranked.diagnosis = std::move(diagnosis);
      ranked.score = std::max(ranked.score, each.probability * each.damage);
    }
  }
  sort_ranking(graph, ranking);
  std::ranges::sort(findings.accusations, {}, [](const Accusation& accusation) {
    return std::pair(-accusation.harm, accusation.entities);
  });
}

std::vector<std::string> untested_pairs_in(const PairTable& table) {
  constexpr std::array<const char*, sorts_of_pairs> names = {
      "two constituents", "a constituent and a link", "two links"};
  const PairOdds odds = odds_of(table);
  std::vector<std::string> untested;
  for (std::size_t sort = 0; sort < sorts_of_pairs; ++sort) {
    const PairCoverage& coverage = odds.coverage.at(sort);
    constexpr double least_share_counted = 0.5;
    constexpr double much_doubt = 0.1;
    if (coverage.pairs < least_share_counted * table.possible_pairs(sort) ||
        (coverage.pairs > 0 && coverage.mean_teams < least_teams_of_pair &&
         coverage.doubt_left > much_doubt)) {
      untested.emplace_back(names.at(sort));
    }
  }
  return untested;
}

/// The experiments on the suspects of one job.
class TeamJudge {
 public:
  TeamJudge(PairedExperiments& experiments, TeamConfirmation confirmation, double confidence,
            Findings& findings)
      : experiments_(experiments),
        confirmation_(confirmation),
        confidence_(confidence),
        findings_(findings) {}

  [[nodiscard]] const std::vector<FoundPair>& found() const { return found_; }

  void confirm_pairs(const Spectra& spectra, const std::vector<EntityId>& suspects) {
    std::vector<Pair> refuted;
    while (found_.size() < most_accused_pairs && refuted.size() < most_refuted_pairs) {
      const PairTable table(spectra, suspects, pairs_of(found_));
      std::vector<double> odds = odds_of(table).odds;
      for (std::size_t position = 0; position < odds.size(); ++position) {
        odds[position] *= std::ranges::count(refuted, table.pairs()[position].pair) == 0 ? 1 : 0;
      }
      const auto best = std::ranges::max_element(odds);
      if (best == odds.end() || *best < least_odds_to_confirm) {
        findings_.untested_pairs = untested_pairs_in(table);
        return;
      }
      const PairCells& cells = table.pairs()[static_cast<std::size_t>(best - odds.begin())];
      if (!confirm_pair(table, cells, *best, suspects, found_.size() + refuted.size())) {
        refuted.push_back(cells.pair);
      }
    }
  }

  void confirm_singles(const std::vector<Ranked>& ranking) {
    std::vector<Accusation> singles = single_suspects(ranking);
    const std::vector<EntityId> avoided = with_members(suspects_in(ranking), found_);
    const std::size_t tries = singles.size() > 1 ? 2 : 1;
    std::int64_t left = std::ssize(singles);
    for (Accusation& single : singles) {
      const EntityId entity = single.entities.front();
      const double joint_harm = joint_harm_of(entity, found_);
      ConfirmationPlan plan = plan_for(runs_to_confirm(single.harm), 2 * left--);
      plan.suspects = tries * singles.size();
      plan.least_harm = std::max(plan.least_harm, notable_share_alone * joint_harm);
      Confirmation result = confirmation_.of_single(entity, avoided, plan);
      if (!result.is_confirmed && tries > 1 && joint_harm == 0) {
        // Where a system has reserves, a fault may do harm only beside other faults.
        const Confirmation beside_others =
            confirmation_.of_single(entity, with_members({}, found_), plan);
        result = beside_others.is_confirmed ? beside_others : result;
      }
      set_confirmation(single, result);
      if (result.is_confirmed || joint_harm == 0) {
        (result.is_confirmed ? findings_.accusations : findings_.unconfirmed).push_back(single);
      }
    }
  }

 private:
  [[nodiscard]] bool is_in_probability() const {
    return experiments_.unit() == HarmUnit::probability;
  }

  [[nodiscard]] std::int64_t runs_to_confirm(double harm) const {
    const double runs = runs_for_unit_harm / std::pow(std::max(harm, least_confirmed_harm), 2);
    return is_in_probability()
               ? std::llround(std::clamp(runs, confirming_runs.low, confirming_runs.high))
               : confirming_runs_of_measure;
  }

  /// Each side of the experiment gets at most one of `shares` equal parts of the runs left.
  [[nodiscard]] ConfirmationPlan plan_for(std::int64_t runs, std::int64_t shares) const {
    return {.confidence = confidence_,
            .least_harm = is_in_probability() ? least_confirmed_harm : 0,
            .most_runs = std::min(runs, experiments_.runs_left() / shares),
            .widest = is_in_probability() ? widest_half_width : infinity};
  }

  bool confirm_pair(const PairTable& table, const PairCells& cells, double odds,
                    const std::vector<EntityId>& suspects, std::size_t tried_before) {
    constexpr std::int64_t sides_of_pair = 6;
    ConfirmationPlan plan = plan_for(confirming_runs_of_pair, sides_of_pair);
    // The number of pairs is not known beforehand. These shares of the risk add up to at most 1.
    plan.suspects = (tried_before + 1) * (tried_before + 2);
    if (cells.both.teams > 0) {
      const double seen = cells.reference().mean() - cells.both.mean();
      plan.least_harm = std::max(plan.least_harm, most_share_alone * seen);
    }
    Accusation pair = accusation_of(table, cells.pair);
    confirmation_.of_pair(pair, with_members(suspects, found_), plan);
    if (pair.confirmation && pair.confirmation->is_confirmed) {
      // A confirmation is evidence of at least the inverse of its risk.
      const double updated = odds * 2 * static_cast<double>(plan.suspects) / (1 - confidence_);
      found_.push_back({std::move(pair), updated / (1 + updated), damage_of(table, cells)});
      return true;
    }
    const bool does_harm_alone = std::ranges::any_of(
        pair.alone, [](const Confirmation& alone) { return alone.interval.low > 0; });
    if (odds / (1 + odds) >= accusing_probability && !does_harm_alone) {
      findings_.unconfirmed.push_back(std::move(pair));
    }
    return false;
  }

  PairedExperiments& experiments_;
  TeamConfirmation confirmation_;
  double confidence_;
  Findings& findings_;
  std::vector<FoundPair> found_;
};

/// The mean outcome of the records. Each counts once, since the runs of one team may be related.
std::optional<GoalValue> mean_of_records(const Spectra& spectra, double confidence) {
  const bool are_measures = spectra.outcomes == Spectra::Outcomes::measures;
  stats::Moments moments;
  double runs = 0;
  for (const Record& record : spectra.records) {
    moments.add(are_measures ? record.margin : record.probability());
    runs += spectra.outcomes == Spectra::Outcomes::probabilities ? 0 : record.runs;
  }
  if (moments.count() == 0 || !std::isfinite(moments.mean())) {
    return std::nullopt;
  }
  const Range support = are_measures ? Range{} : Range{0, 1};
  return GoalValue{
      moments.mean(),
      moments.variance() > 0 ? stats::mean_interval(moments, support, 1 - confidence) : support,
      std::llround(runs), true};
}

std::vector<Unjudged> unjudged_in(const Spectra& spectra, const std::vector<Ranked>& ranking) {
  std::vector<Unjudged> unjudged = {{{}, "in every team"}, {{}, "never tried"}};
  for (const Ranked& ranked : ranking) {
    if (ranked.teams == 0 || ranked.teams == std::ssize(spectra.records)) {
      unjudged[ranked.teams == 0 ? 1 : 0].entities.push_back(ranked.entity);
    }
  }
  std::erase_if(unjudged, [](const Unjudged& group) { return group.entities.empty(); });
  return unjudged;
}

/// An entity that was always with a member of a pair may be the cause in that member's place. Adds
/// those pairs to the alternatives, and returns the entities.
std::vector<EntityId> add_alternatives_with_twins(const std::vector<Ranked>& ranking,
                                                  std::vector<FoundPair>& found) {
  std::vector<EntityId> twins;
  for (FoundPair& each : found) {
    for (std::size_t side = 0; side < 2; ++side) {
      const Ranked& member = *std::ranges::find(ranking, each.pair().at(side), &Ranked::entity);
      const Diagnosis diagnosis = member.diagnosis.value_or(Diagnosis{});
      for (const EntityId twin : diagnosis.together_with) {
        each.accusation.alternatives.emplace_back(each.accusation.entities)[side] = twin;
        twins.push_back(twin);
      }
    }
  }
  return twins;
}

/// The teams without the pairs would clear these entities, though they say nothing about them.
void leave_twins_unjudged(const std::vector<EntityId>& twins, std::vector<Ranked>& ranking,
                          Findings& findings) {
  Unjudged group{{}, "always with a member of an accused pair"};
  for (Ranked& ranked : ranking) {
    const bool stands_out = ranked.diagnosis && ranked.diagnosis->stands_out;
    if (!stands_out && std::ranges::count(twins, ranked.entity) > 0) {
      ranked.diagnosis.reset();
      ranked.score = 0;
      group.entities.push_back(ranked.entity);
    }
  }
  if (!group.entities.empty()) {
    findings.unjudged.push_back(std::move(group));
  }
}

}  // namespace

void judge_teams(PairedExperiments& experiments, const Version& as_it_is,
                 const EntityTable& entity_table, const Spectra& spectra, double confidence,
                 const Sampling& sampling, std::vector<Ranked>& ranking, Findings& findings) {
  if (std::ranges::none_of(ranking, is_diagnosed)) {
    return;
  }
  experiments.score_by(harm_unit_of(spectra));
  const random::Stream stream = random::derive(sampling.stream, random::key_of("confirmation"));
  TeamJudge judge(experiments, {experiments, as_it_is, entity_table, stream}, confidence, findings);
  judge.confirm_pairs(spectra, suspects_in(ranking));
  if (!judge.found().empty()) {
    rank_without(judge.found(), spectra, confidence, sampling, ranking);
  }
  judge.confirm_singles(ranking);
  accuse_pairs(judge.found(), spectra.graph, ranking, findings);
}

void judge_spectra(const Spectra& spectra, double confidence, const Sampling& sampling,
                   std::vector<Ranked>& ranking, Findings& findings) {
  findings.whole = mean_of_records(spectra, confidence);
  findings.unjudged = unjudged_in(spectra, ranking);
  if (std::ranges::none_of(ranking, is_diagnosed)) {
    return;
  }
  const std::vector<EntityId> suspects = suspects_in(ranking);
  std::vector<FoundPair> found;
  while (found.size() < most_accused_pairs) {
    const PairTable table(spectra, suspects, pairs_of(found));
    std::optional<FoundPair> next = clearest_pair(table, confidence);
    if (!next) {
      findings.untested_pairs = untested_pairs_in(table);
      break;
    }
    found.push_back(std::move(*next));
  }
  if (!found.empty()) {
    const std::vector<EntityId> twins = add_alternatives_with_twins(ranking, found);
    rank_without(found, spectra, confidence, sampling, ranking);
    leave_twins_unjudged(twins, ranking, findings);
  }
  for (const Accusation& single : single_suspects(ranking)) {
    const double joint_harm = joint_harm_of(single.entities.front(), found);
    if (joint_harm == 0 || single.interval.low > notable_share_alone * joint_harm) {
      findings.accusations.push_back(single);
    }
  }
  accuse_pairs(found, spectra.graph, ranking, findings);
}

}  // namespace sosie::localization
