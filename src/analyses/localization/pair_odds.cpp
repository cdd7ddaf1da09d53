// Posterior odds that a pair is faulty, from a Bayes factor of its contingency table.
//
// Without a fault, teams with both entities lose only what each of the two costs alone. With one,
// their performance is lower than the reference by one of a few amounts. The prior
// odds are divided among all pairs of a sort, so the more pairs there are, the more evidence one of
// them needs.

#include "analyses/localization/pair_odds.hpp"

#include <algorithm>
#include <cmath>

#include "stats/normal.hpp"

namespace sosie::localization {
namespace {

/// A size of fault, in deviations of one run's performance, and its prior probability.
struct PairDamage {
  double size;
  double share;
};

/// From a pass rate of 0.84 they take 0.10, 0.22, 0.50 and 0.79.
constexpr std::array<PairDamage, 4> pair_damages = {
    {{0.35, 0.1}, {0.7, 0.3}, {1.4, 0.3}, {2.6, 0.3}}};
/// The entities of a faulty pair often look faulty themselves.
constexpr double odds_ratio_of_suspect = 10;
/// Keeps odds finite, and still in order, however strong the evidence is.
constexpr double greatest_exact_log_factor = 300;

/// A cell's mean, drawn toward `centre` by one run, so that an empty cell has one.
double smoothed(const Cell& cell, double centre) {
  return (cell.sum + centre) / (cell.weight + 1);
}

/// The likelihood of a pair's outcomes: binomial for passes, and normal for a measure.
class PairLikelihood {
 public:
  PairLikelihood(const PairTable& table, const PairCells& cells)
      : cells_(cells), is_binomial_(table.has_probabilities()), deviation_(table.deviation()) {
    const Cell reference = cells.reference();
    typical_ = is_binomial_ ? smoothed(reference, 0.5) : reference.mean();
    level_ = level_of(typical_);
    expected_ = typical_;
    for (const Cell& only : cells.only) {
      const double alone = std::min(typical_, smoothed(only, typical_));
      expected_ = is_binomial_ ? expected_ * alone / typical_ : expected_ + alone - typical_;
      const double error = deviation_ * std::sqrt(1 / (only.weight + 1) + 1 / reference.weight);
      least_alone_ = std::max(least_alone_, typical_ - alone - 2 * error);
    }
  }

  [[nodiscard]] double bayes_factor() const {
    double factor = 0;
    for (const auto& [damage, share] : pair_damages) {
      const double faulty = mean_at(level_ - damage);
      if (faulty >= expected_ || least_alone_ > most_share_alone * (typical_ - faulty)) {
        continue;
      }
      const double log_factor = log_likelihood(faulty) - log_likelihood(expected_);
      factor += share * std::exp(std::min(log_factor, greatest_exact_log_factor)) *
                (1 + std::max(0.0, log_factor - greatest_exact_log_factor));
    }
    return factor;
  }

  [[nodiscard]] double damage() const { return level_ - level_of(smoothed(cells_.both, typical_)); }

 private:
  [[nodiscard]] double level_of(double mean) const {
    return is_binomial_ ? stats::normal_quantile(mean) : mean / deviation_;
  }

  [[nodiscard]] double mean_at(double level) const {
    return is_binomial_ ? stats::normal_cdf(level) : level * deviation_;
  }

  /// It leaves out terms that do not depend on the mean.
  [[nodiscard]] double log_likelihood(double mean) const {
    const Cell& both = cells_.both;
    if (is_binomial_) {
      return both.sum * std::log(mean) + (both.weight - both.sum) * std::log1p(-mean);
    }
    return both.teams == 0 ? 0 : -both.weight * std::pow((both.mean() - mean) / deviation_, 2) / 2;
  }

  const PairCells& cells_;
  bool is_binomial_;
  double deviation_;
  double typical_ = 0;
  double level_ = 0;
  double expected_ = 0;     ///< of the teams with both, if the pair is not faulty
  double least_alone_ = 0;  ///< a lower bound on the greater of the two harms alone
};

}  // namespace

PairOdds odds_of(const PairTable& table) {
  PairOdds result;
  for (const PairCells& cells : table.pairs()) {
    ++result.coverage.at(cells.links).pairs;
  }
  for (const PairCells& cells : table.pairs()) {
    PairCoverage& coverage = result.coverage.at(cells.links);
    const bool can_compare = table.deviation() > 0 && cells.reference().teams > 0;
    const double factor = can_compare ? PairLikelihood(table, cells).bayes_factor() : 0;
    const double ratio = factor * std::pow(odds_ratio_of_suspect, cells.suspects);
    result.odds.push_back(ratio * expected_pairs.at(cells.links) /
                          table.possible_pairs(cells.links));
    coverage.doubt_left += ratio / coverage.pairs;
    coverage.mean_teams += cells.both.teams / coverage.pairs;
  }
  return result;
}

double damage_of(const PairTable& table, const PairCells& cells) {
  return PairLikelihood(table, cells).damage();
}

}  // namespace sosie::localization
