// Testing by betting. If X and Y have one distribution, g(Y) - g(X) has the mean 0 for every score
// g, whatever their joint distribution is. So where a score into [0, 1] and a stake in [-1, 1] are
// chosen from earlier pairs alone, the product of 1 + stake * (g(Y) - g(X)) is a nonnegative
// martingale, and so is the average of several such products. By Ville's inequality it ever reaches
// 1 / p with a probability of at most p.
//
// Equal pairs are left out: they add the same to both distributions.

#include "stats/paired_tests.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "stats/binomial.hpp"

namespace sosie::stats {
namespace {

struct UnequalPair {
  double first = 0;
  double second = 0;
};

using UnequalPairs = std::span<const UnequalPair>;
/// Maps a value into [0, 1].
using Score = std::function<double(double)>;

/// Scores a value by its rank among the earlier values, which is robust against outliers.
Score rank_score(UnequalPairs earlier) {
  std::vector<double> values;
  for (const auto& [first, second] : earlier) {
    values.insert(values.end(), {first, second});
  }
  std::ranges::sort(values);
  const auto rank_of = [](const std::vector<double>& sorted, double value) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    return static_cast<double>((first - sorted.begin()) + (last - sorted.begin()));
  };
  const double least = rank_of(values, values.front());
  const double width = rank_of(values, values.back()) - least;
  return [=, sorted = std::move(values)](double value) {
    return std::clamp((rank_of(sorted, value) - least) / width, 0.0, 1.0);
  };
}

/// Scores 1 from a threshold on, and 0 below it. The threshold is the one that maximises McNemar's
/// statistic on the earlier pairs. This also detects a change in the spread or in a tail.
Score threshold_score(UnequalPairs earlier) {
  struct Border {
    double value = 0;
    /// When the threshold moves past this value: the change in the number of pairs that straddle
    /// the threshold, and in the sum of their directions.
    double across = 0;
    double direction = 0;
  };
  std::vector<Border> borders;
  for (const auto& [first, second] : earlier) {
    const double direction = second > first ? 1 : -1;
    borders.push_back({std::min(first, second), 1, direction});
    borders.push_back({std::max(first, second), -1, -direction});
  }
  std::ranges::sort(borders, {}, &Border::value);
  double across = 0;
  double direction = 0;
  double greatest = -1;
  double threshold = 0;
  for (std::size_t at = 0; at + 1 < borders.size(); ++at) {
    across += borders[at].across;
    direction += borders[at].direction;
    const double below = borders[at].value;
    const double above = borders[at + 1].value;
    if (below < above && across > 0 && direction * direction / across > greatest) {
      greatest = direction * direction / across;
      const double middle = std::midpoint(below, above);
      threshold = middle > below ? middle : above;
    }
  }
  return [threshold](double value) { return value >= threshold ? 1.0 : 0.0; };
}

/// Scores a value linearly over the range of the earlier finite values, which detects a change in
/// the mean.
Score linear_score(UnequalPairs earlier) {
  double low = infinity;
  double high = -infinity;
  for (const auto& [first, second] : earlier) {
    for (const double value : {first, second}) {
      low = std::isfinite(value) ? std::min(low, value) : low;
      high = std::isfinite(value) ? std::max(high, value) : high;
    }
  }
  const double width = high - low;
  if (width <= 0 || !std::isfinite(width)) {
    return threshold_score(earlier);
  }
  return [=](double value) { return std::clamp((value - low) / width, 0.0, 1.0); };
}

/// The wealth from betting with one kind of score.
struct Martingale {
  Score (*choose_score)(UnequalPairs) = nullptr;
  Score score = {};
  double stake = 0;
  double wealth = 1;

  /// Fits the score and the stake to the earlier pairs. `count` is the number of pairs in all.
  void refit(UnequalPairs earlier, std::size_t count) {
    // The stake is the best one for an effect of this many standard errors, which is about the
    // least that is significant.
    constexpr double standard_errors = 4;
    // With few pairs, only a full stake can reach significance. With more, one loss must not take
    // the wealth to 0.
    constexpr std::size_t few = 20;
    const double highest_stake = count <= few ? 1 : 0.9;
    score = choose_score(earlier);
    double sum = 0;
    double squares = 0;
    for (const auto& [first, second] : earlier) {
      const double gain = score(second) - score(first);
      sum += gain;
      squares += gain * gain;
    }
    const double deviation =
        std::sqrt(squares * static_cast<double>(count) / static_cast<double>(earlier.size()));
    stake = sum == 0 ? 0 : std::copysign(std::min(highest_stake, standard_errors / deviation), sum);
  }

  void bet_on(const UnequalPair& pair) {
    wealth *= 1 + stake * (score(pair.second) - score(pair.first));
  }
};

}  // namespace

double mcnemar(std::int64_t only_first, std::int64_t only_second) {
  return std::min(
      1.0, 2 * binomial_cdf(std::min(only_first, only_second), only_first + only_second, 0.5));
}

double betting_test(std::span<const double> first, std::span<const double> second) {
  std::vector<UnequalPair> pairs;
  for (std::size_t at = 0; at < first.size(); ++at) {
    if (first[at] != second[at]) {
      pairs.push_back({first[at], second[at]});
    }
  }
  constexpr double near_overflow = 1e305;
  std::array martingales = {Martingale{rank_score}, Martingale{threshold_score},
                            Martingale{linear_score}};
  double greatest = 1;
  // Refitting at geometrically growing intervals keeps the work at O(n log n).
  std::size_t next_refit = 1;
  for (std::size_t at = 1; at < pairs.size() && greatest < near_overflow; ++at) {
    double wealth = 0;
    for (Martingale& martingale : martingales) {
      if (at == next_refit) {
        martingale.refit(std::span(pairs).first(at), pairs.size());
      }
      martingale.bet_on(pairs[at]);
      wealth += martingale.wealth;
    }
    next_refit += at == next_refit ? 1 + at / 4 : 0;
    greatest = std::max(greatest, wealth / static_cast<double>(martingales.size()));
  }
  return 1 / greatest;
}

double least_paired_p_value(std::int64_t pairs) {
  return std::min(1.0, std::exp2(static_cast<double>(1 - pairs)));
}

}  // namespace sosie::stats
