// Exact permutation tests, and Holm's step-down correction.
//
// Under the null hypothesis, every choice of which pooled values form the first sample is equally
// likely. For the Mann-Whitney test, dynamic programming counts the choices that give each rank
// sum. It uses the observed midranks, scaled to whole numbers, so the p-value is exact with ties
// too.

#include "stats/rank_tests.hpp"

#include <algorithm>
#include <numeric>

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

/// The midranks of the values, scaled to whole numbers without a common divisor.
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

/// For each sum, the number of ways to choose `size` of the ranks that add up to it.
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

double ways_to_choose(std::int64_t chosen, std::int64_t among) {
  if (chosen > among) {
    return 0;
  }
  double ways = 1;
  for (std::int64_t taken = 1; taken <= chosen; ++taken) {
    ways *= static_cast<double>(among - chosen + taken) / static_cast<double>(taken);
  }
  return ways;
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

double least_mann_whitney(std::int64_t first, std::int64_t second) {
  return std::min(1.0, 2 / ways_to_choose(first, first + second));
}

double fisher_upper_tail(std::int64_t successes, std::int64_t runs, std::int64_t other_successes,
                         std::int64_t other_runs) {
  const std::int64_t all = successes + other_successes;
  double ways = 0;
  for (std::int64_t count = successes; count <= std::min(runs, all); ++count) {
    ways += ways_to_choose(count, all) * ways_to_choose(runs - count, runs + other_runs - all);
  }
  return ways / ways_to_choose(runs, runs + other_runs);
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
