// Looks for faulty pairs by Thompson sampling. Half of the teams are each built around a pair that
// is drawn in proportion to its probability of a fault, so a pair that has failed a few times is
// soon tried often enough to tell. The other half are random, which tries many pairs at once.
//
// A pair that is nearly certain is set aside for confirmation. The search ends when little of the
// prior probability of a further pair is left, or when its runs are spent.

#include "analyses/localization/pair_search.hpp"

#include <algorithm>
#include <cmath>

#include "analyses/localization/substitution.hpp"

namespace sosie::localization {
namespace {

constexpr std::int64_t least_pair_budget = 3000;
constexpr std::int64_t greatest_pair_budget = 30000;
/// The default budget, as the number of times that a pair of constituents can be tried.
constexpr double tries_for_pair = 50;
constexpr std::int64_t least_pair_round = 120;
constexpr std::int64_t rounds_in_budget = 20;

constexpr double certain_odds = 100;
/// In so many teams, a pair is told from one that only shares part of its teams.
constexpr double least_teams_of_certain_pair = 40;
constexpr std::size_t most_found_pairs = 10;
constexpr double most_doubt_left = 0.03;

}  // namespace

PairSearch::PairSearch(const EntityTable& entity_table, std::vector<EntityId> suspects)
    : entity_table_(entity_table), suspects_(std::move(suspects)) {}

std::int64_t PairSearch::budget_for(const PairOdds& odds, std::size_t records) {
  const double teams = odds.coverage.front().mean_teams;
  const double wanted = teams > 0 ? tries_for_pair * static_cast<double>(records) / teams : 0;
  return std::llround(std::clamp<double>(wanted, least_pair_budget, greatest_pair_budget));
}

// Pairs with links are many and seldom meet. Once there is a suspect, only such a pair that is
// already in doubt is worth more runs.
bool PairSearch::is_clear(const PairOdds& odds) const {
  const bool has_suspects = !suspects_.empty() || !found_.empty();
  for (std::size_t sort = 0; sort < sorts_of_pairs; ++sort) {
    const bool is_sought = is_in_reach_.at(sort) && (sort == 0 || !has_suspects);
    if (odds.coverage.at(sort).doubt_left > (is_sought ? most_doubt_left : 1)) {
      return false;
    }
  }
  return true;
}

std::vector<Team> PairSearch::next_round(const Spectra& spectra,
                                         std::optional<std::int64_t> most_runs,
                                         random::Stream& stream) {
  while (found_.size() < most_found_pairs) {
    const PairTable table(spectra, suspects_, found_);
    if (table.pairs().empty()) {
      break;
    }
    const PairOdds odds = odds_of(table);
    if (!budget_) {
      budget_ = most_runs.value_or(budget_for(odds, spectra.records.size()));
      const double growth =
          1 + static_cast<double>(*budget_) / static_cast<double>(spectra.records.size());
      for (std::size_t sort = 0; sort < sorts_of_pairs; ++sort) {
        is_in_reach_.at(sort) =
            sort == 0 || growth * odds.coverage.at(sort).mean_teams >= least_teams_of_pair;
      }
    }
    const auto best = std::ranges::max_element(odds.odds);
    const PairCells& cells = table.pairs()[static_cast<std::size_t>(best - odds.odds.begin())];
    if (*best >= certain_odds && cells.both.teams >= least_teams_of_certain_pair) {
      found_.push_back(cells.pair);
      continue;
    }
    if (is_clear(odds)) {
      break;
    }
    // However large the budget is, a round at most doubles many records, so the search can end
    // early.
    const std::int64_t greatest_round = std::max<std::int64_t>(
        greatest_pair_budget / rounds_in_budget, std::ssize(spectra.records));
    const std::int64_t count =
        std::min(std::clamp(*budget_ / rounds_in_budget, least_pair_round, greatest_round),
                 *budget_ - runs_);
    if (count <= 0) {
      break;
    }
    runs_ += count;
    return draw_round(table, odds, count, stream);
  }
  return {};
}

std::vector<Team> PairSearch::draw_round(const PairTable& table, const PairOdds& odds,
                                         std::int64_t count, random::Stream& stream) const {
  std::vector<EntityId> avoided = suspects_;
  for (const Pair& pair : found_) {
    avoided.insert(avoided.end(), pair.begin(), pair.end());
  }
  std::ranges::sort(avoided);
  avoided.erase(std::ranges::unique(avoided).begin(), avoided.end());
  Substitution substitution(entity_table_, std::move(avoided));

  std::vector<double> cumulative;
  cumulative.reserve(odds.odds.size());
  double total = 0;
  for (const double each : odds.odds) {
    cumulative.push_back(total += each / (1 + each));
  }
  std::vector<Team> teams;
  for (std::int64_t number = 0; number < count; ++number) {
    std::vector<EntityId> held;
    const auto drawn = std::ranges::upper_bound(cumulative, total * random::unit(stream));
    if (number % 2 == 0 && drawn != cumulative.end()) {
      const Pair& pair = table.pairs()[static_cast<std::size_t>(drawn - cumulative.begin())].pair;
      held.assign(pair.begin(), pair.end());
    }
    if (std::optional<Team> team = substitution.team_with(held, stream)) {
      teams.push_back(std::move(*team));
    }
  }
  return teams;
}

}  // namespace sosie::localization
