#include "stats/rank_tests.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stats/binomial.hpp"

namespace sosie::stats {
namespace {

using Ranks = std::vector<std::size_t>;

/// The positions of the values, from the least to the greatest.
std::vector<std::size_t> order_of(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t at) { return values[at]; });
  return order;
}

/// Whole numbers in proportion to the mean ranks.
Ranks ranks_of(std::span<const double> values) {
  const std::vector<std::size_t> order = order_of(values);
  Ranks ranks(values.size());
  std::size_t divisor = 0;
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && values[order[end]] == values[order[first]]) {
      ++end;
    }
    for (std::size_t at = first; at < end; ++at) {
      ranks[order[at]] = first + end + 1;
    }
    divisor = std::gcd(divisor, first + end + 1);
  }
  for (std::size_t& rank : ranks) {
    rank /= divisor;
  }
  return ranks;
}

std::size_t sum_of(std::span<const std::size_t> ranks) {
  return std::accumulate(ranks.begin(), ranks.end(), std::size_t{0});
}

/// For each sum, the number of ways to choose so many of the ranks with it.
std::vector<double> count_choices(Ranks ranks, std::size_t size) {
  std::ranges::sort(ranks);
  std::vector ways(size + 1, std::vector<double>(sum_of(std::span(ranks).last(size)) + 1));
  ways[0][0] = 1;
  for (std::size_t seen = 1; seen <= ranks.size(); ++seen) {
    const std::size_t rank = ranks[seen - 1];
    for (std::size_t chosen = std::min(seen, size); chosen > 0; --chosen) {
      const std::size_t highest = sum_of(std::span(ranks).first(seen).last(chosen));
      for (std::size_t sum = rank; sum <= highest; ++sum) {
        ways[chosen][sum] += ways[chosen - 1][sum - rank];
      }
    }
  }
  return std::move(ways[size]);
}

/// The probability that the ranks which win a toss add up to at most `limit`.
double tail_of_tosses(Ranks ranks, std::size_t limit) {
  std::ranges::sort(ranks);
  std::vector<double> before(limit + 1);
  std::vector<double> after(limit + 1);
  before[0] = 1;
  std::size_t reach = 0;
  for (const std::size_t rank : ranks) {
    reach = std::min(reach + rank, limit);
    for (std::size_t sum = 0; sum < std::min(rank, reach + 1); ++sum) {
      after[sum] = before[sum] / 2;
    }
    for (std::size_t sum = rank; sum <= reach; ++sum) {
      after[sum] = (before[sum] + before[sum - rank]) / 2;
    }
    std::swap(before, after);
  }
  return std::accumulate(before.begin(), before.end(), 0.0);
}

}  // namespace

double mann_whitney(std::span<const double> first, std::span<const double> second) {
  if (first.empty() || second.empty() || std::ranges::equal(first, second)) {
    return 1;
  }
  std::vector<double> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  const Ranks ranks = ranks_of(all);
  const std::vector<double> ways = count_choices(ranks, first.size());
  const auto observed =
      ways.begin() + static_cast<std::ptrdiff_t>(sum_of(std::span(ranks).first(first.size())));
  const double below = std::accumulate(ways.begin(), observed, 0.0);
  const double above = std::accumulate(observed + 1, ways.end(), 0.0);
  return std::min(1.0, 2 * (std::min(below, above) + *observed) / (below + *observed + above));
}

double wilcoxon(std::span<const double> differences) {
  std::vector<double> sizes;
  std::vector<bool> is_positive;
  for (const double difference : differences) {
    if (difference != 0) {
      sizes.push_back(std::abs(difference));
      is_positive.push_back(difference > 0);
    }
  }
  const Ranks ranks = ranks_of(sizes);
  const std::size_t total = sum_of(ranks);
  std::size_t positive = 0;
  double squares = 0;
  for (std::size_t at = 0; at < ranks.size(); ++at) {
    positive += is_positive[at] ? ranks[at] : 0;
    squares += std::pow(static_cast<double>(ranks[at]), 2);
  }
  const std::size_t smaller = std::min(positive, total - positive);
  if (total == ranks.size()) {
    return std::min(1.0,
                    2 * binomial_cdf(static_cast<std::int64_t>(smaller), std::ssize(ranks), 0.5));
  }
  const double bound =
      2 * std::exp(-std::pow(static_cast<double>(total - 2 * smaller), 2) / (2 * squares));
  const double work = static_cast<double>(ranks.size()) * static_cast<double>(smaller);
  const double most_work = bound < 1e-12 ? 1e6 : 4e9;
  return std::min(1.0, work > most_work ? bound : 2 * tail_of_tosses(ranks, smaller));
}

double least_mann_whitney(std::int64_t runs) {
  double least = 2;
  for (std::int64_t run = 1; run <= runs; ++run) {
    least *= static_cast<double>(run) / static_cast<double>(runs + run);
  }
  return std::min(1.0, least);
}

double least_wilcoxon(std::int64_t runs) {
  return std::min(1.0, std::exp2(static_cast<double>(1 - runs)));
}

std::vector<double> holm(std::span<const double> p_values, std::size_t family) {
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  for (const std::size_t at : order_of(p_values)) {
    highest = std::max(highest, static_cast<double>(family--) * p_values[at]);
    adjusted[at] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace sosie::stats
