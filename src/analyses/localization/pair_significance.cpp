// Tests the pairs of a table of spectra, where no fresh runs can confirm a suspect.
//
// The test is a permutation test: could the teams that hold both entities be this bad if they were
// a random choice among all teams? It assumes nothing about the distribution of outcomes, so it
// suits rare failures, measures, and teams that do badly for reasons of their own. Its p-value is
// approximated by the likelihood ratio of a logistic regression of membership on outcome, which is
// the exponent of the double saddlepoint approximation. A Bonferroni correction divides the risk
// among all pairs.
//
// In a very small table, and where each pair is one team, no permutation is unlikely enough. There
// a pair also counts if a wide gap lies between its teams and all the others.
//
// A single fault also makes its pairs bad. So the teams with only one of the two entities must be
// nearly as good as those with neither.

#include "analyses/localization/pair_significance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analyses/localization/pair_odds.hpp"
#include "stats/student.hpp"

namespace sosie::localization {
namespace {

/// The greatest probability that a table without a faulty pair yields one.
constexpr double risk_of_false_pair = 0.04;
/// Only this many of the pairs with the greatest odds are tested.
constexpr std::size_t most_tested_pairs = 40;
constexpr int newton_steps = 40;

using Teams = std::vector<TeamOutcome>;

Cell total_of(const Teams& teams) {
  Cell total;
  for (const TeamOutcome& team : teams) {
    total += {1, team.weight, team.weight * team.value};
  }
  return total;
}

/// How bad a team was, and whether it holds the pair.
struct Shortfall {
  double size = 0;
  double holds_pair = 0;
};

std::vector<Shortfall> shortfalls_of(const Teams& with_pair, const Teams& others) {
  Cell all = total_of(with_pair);
  all += total_of(others);
  std::vector<Shortfall> shortfalls;
  double squares = 0;
  for (const Teams* teams : {&with_pair, &others}) {
    for (const TeamOutcome& team : *teams) {
      const double size = std::sqrt(team.weight) * (all.mean() - team.value);
      shortfalls.push_back({size, teams == &with_pair ? 1.0 : 0.0});
      squares += size * size / all.teams;
    }
  }
  for (Shortfall& shortfall : shortfalls) {
    shortfall.size = squares > 0 ? shortfall.size / std::sqrt(squares) : 0;
  }
  return shortfalls;
}

struct LogisticFit {
  double intercept = 0;
  double slope = 0;

  [[nodiscard]] double log_likelihood(const std::vector<Shortfall>& shortfalls) const {
    double sum = 0;
    for (const auto& [size, holds_pair] : shortfalls) {
      const double logit = intercept + slope * size;
      sum += holds_pair * logit - std::max(logit, 0.0) - std::log1p(std::exp(-std::fabs(logit)));
    }
    return sum;
  }

  [[nodiscard]] LogisticFit newton_step(const std::vector<Shortfall>& shortfalls) const {
    std::array<double, 2> gradient = {};
    std::array<double, 3> curvature = {};
    for (const auto& [size, holds_pair] : shortfalls) {
      const double chance = 1 / (1 + std::exp(-intercept - slope * size));
      const double variance = chance * (1 - chance);
      gradient[0] += holds_pair - chance;
      gradient[1] += (holds_pair - chance) * size;
      curvature[0] += variance;
      curvature[1] += variance * size;
      curvature[2] += variance * size * size;
    }
    const double determinant = curvature[0] * curvature[2] - curvature[1] * curvature[1];
    if (determinant <= 0) {
      return {};
    }
    return {(curvature[2] * gradient[0] - curvature[1] * gradient[1]) / determinant,
            (curvature[0] * gradient[1] - curvature[1] * gradient[0]) / determinant};
  }
};

/// No choice of teams is less likely than one among all that are possible.
double least_log_p_value(const Teams& with_pair, const Teams& others) {
  double least = 0;
  for (std::size_t team = 1; team <= with_pair.size(); ++team) {
    least -= std::log1p(static_cast<double>(others.size()) / static_cast<double>(team));
  }
  return least;
}

/// The logarithm of the one-sided p-value.
double log_p_value(const Teams& with_pair, const Teams& others) {
  const std::vector<Shortfall> shortfalls = shortfalls_of(with_pair, others);
  const auto chosen = static_cast<double>(with_pair.size());
  const auto rest = static_cast<double>(others.size());
  LogisticFit fit{std::log(chosen / rest)};
  const double at_random = fit.log_likelihood(shortfalls);
  double best = at_random;
  double length = 1;
  for (int count = 0; count < newton_steps; ++count) {
    const LogisticFit step = fit.newton_step(shortfalls);
    const LogisticFit next{fit.intercept + length * step.intercept,
                           fit.slope + length * step.slope};
    const double reached = next.log_likelihood(shortfalls);
    length = reached > best ? 1 : length / 2;
    if (reached > best) {
      fit = next;
      best = reached;
    }
  }
  return fit.slope > 0 ? std::max(at_random - best, least_log_p_value(with_pair, others)) : 0;
}

/// The variance of the teams' weighted mean, by the sandwich estimator.
double variance_of_mean(const Teams& teams, bool are_probabilities) {
  const Cell total = total_of(teams);
  double variance = 0;
  double runs = 0;
  for (const TeamOutcome& team : teams) {
    variance += std::pow(team.weight * (team.value - total.mean()) / total.weight, 2);
    runs += team.runs;
  }
  variance *= total.teams / std::max(total.teams - 1, 1.0);
  if (!are_probabilities) {
    return variance;
  }
  // Runs that all ended alike show no variance. This is that of Agresti and Coull.
  const double centre = (total.mean() * runs + 2) / (runs + 4);
  return std::max(variance, centre * (1 - centre) / (runs + 4));
}

/// By how much `worse` is below `better`, with Student's interval on the smaller number of teams.
Confirmation contrast_of(const Teams& worse, const Teams& better, const PairTable& table,
                         double confidence) {
  Confirmation result{total_of(worse).mean(), total_of(better).mean()};
  result.harm = result.mended - result.as_it_is;
  result.is_approximate = true;
  double variance = variance_of_mean(worse, table.has_probabilities());
  const double variance_of_better = variance_of_mean(better, table.has_probabilities());
  auto teams = static_cast<double>(std::min(worse.size(), better.size()));
  if (worse.size() == 1) {
    // One team shows no spread, and is taken to have that of the others.
    teams = static_cast<double>(better.size());
    variance = std::max(variance, variance_of_better * teams);
  }
  const double error = std::sqrt(variance + variance_of_better);
  const double reach = error * stats::student_factor(std::max(teams - 1, 1.0), 1 - confidence);
  result.interval = Range{result.harm - reach, result.harm + reach}.intersected(
      table.has_probabilities() ? Range{-1, 1} : Range{});
  return result;
}

Teams joined_teams(Teams first, const Teams& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Whether the pair's teams are outliers in a table that is too small for the permutation test.
bool lies_apart(const Teams& with_pair, const Teams& others, double tests, bool are_probabilities) {
  constexpr double greatest_permutation_p_value = 0.15;
  constexpr std::size_t least_other_teams = 6;
  const bool is_whole_team = with_pair.size() == 1 && with_pair.front().size == 2;
  if (others.size() < least_other_teams ||
      (!is_whole_team &&
       tests * std::exp(least_log_p_value(with_pair, others)) > greatest_permutation_p_value)) {
    return false;
  }
  const auto [worst, best] = std::ranges::minmax(others, {}, &TeamOutcome::value);
  const double highest = std::ranges::max(with_pair, {}, &TeamOutcome::value).value;
  // This is Student's prediction interval for the mean of further teams.
  const auto count = static_cast<double>(others.size());
  const double error = std::sqrt(variance_of_mean(others, are_probabilities) *
                                     (1 + count / static_cast<double>(with_pair.size())) +
                                 variance_of_mean(with_pair, are_probabilities));
  return worst.value - highest > best.value - worst.value &&
         total_of(others).mean() - total_of(with_pair).mean() >
             error * stats::student_factor(count - 1, risk_of_false_pair / tests);
}

/// The p-value is corrected for `tests` pairs.
std::optional<FoundPair> test_pair(const PairTable& table, const PairCells& cells, double tests,
                                   double confidence) {
  const auto [neither, only_first, only_second, both] = table.teams_of(cells.pair);
  if (both.empty() || only_first.empty() || only_second.empty()) {
    return std::nullopt;
  }
  const Teams others = joined_teams(joined_teams(neither, only_first), only_second);
  double p_value = tests * std::exp(log_p_value(both, others));
  if (p_value > risk_of_false_pair) {
    if (!lies_apart(both, others, tests, table.has_probabilities())) {
      return std::nullopt;
    }
    p_value = risk_of_false_pair;
  }
  const Teams& reference = neither.size() < 2 ? others : neither;
  const Confirmation joint = contrast_of(both, reference, table, confidence);
  FoundPair found{accusation_of(table, cells.pair), 1 / (1 + p_value), damage_of(table, cells)};
  found.accusation.harm = joint.harm;
  found.accusation.interval = joint.interval;
  for (const Teams* only : {&only_first, &only_second}) {
    const Confirmation alone = contrast_of(*only, reference, table, confidence);
    if (alone.harm >= most_share_alone * joint.harm ||
        contrast_of(both, *only, table, 1 - risk_of_false_pair).interval.low <= 0) {
      return std::nullopt;
    }
    found.accusation.alone.push_back(alone);
  }
  if (joint.interval.low <= 0 || is_each_a_fault(found.accusation)) {
    return std::nullopt;
  }
  return found;
}

}  // namespace

Accusation accusation_of(const PairTable& table, const Pair& pair) {
  Accusation accusation{{pair.begin(), pair.end()}};
  for (const Pair& other : table.alternatives_to(pair)) {
    accusation.alternatives.emplace_back(other.begin(), other.end());
  }
  return accusation;
}

bool is_each_a_fault(const Accusation& pair) {
  return std::ranges::all_of(pair.alone, [&](const Confirmation& alone) {
    return alone.interval.low > 0 && alone.harm >= notable_share_alone * pair.harm;
  });
}

std::optional<FoundPair> clearest_pair(const PairTable& table, double confidence) {
  const PairOdds odds = odds_of(table);
  double expected_in_all = 0;
  for (std::size_t sort = 0; sort < sorts_of_pairs; ++sort) {
    expected_in_all += odds.coverage.at(sort).pairs > 0 ? expected_pairs.at(sort) : 0;
  }
  std::vector<std::size_t> order(table.pairs().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t pair) { return std::pair(-odds.odds[pair], pair); });
  order.resize(std::min(order.size(), most_tested_pairs));

  std::optional<FoundPair> clearest;
  for (const std::size_t position : order) {
    const PairCells& cells = table.pairs()[position];
    const double tests =
        table.possible_pairs(cells.links) * expected_in_all / expected_pairs.at(cells.links);
    std::optional<FoundPair> found =
        odds.odds[position] > 0 ? test_pair(table, cells, tests, confidence) : std::nullopt;
    if (found && (!clearest || found->probability > clearest->probability)) {
      clearest = std::move(found);
    }
  }
  return clearest;
}

}  // namespace sosie::localization
