#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Exact tests on ranks. Equal values share their mean rank, and the p-value is twice the smaller
/// tail of the distribution over all permutations, given those ties.
namespace sosie::stats {

/// The Mann-Whitney U test of two samples. Its work grows with the fourth power of their size.
double mann_whitney(std::span<const double> first, std::span<const double> second);

/// The least p-value that `mann_whitney` can give for samples of these sizes.
double least_mann_whitney(std::int64_t first, std::int64_t second);

/// Fisher's exact test, one-sided: the probability of at least `successes` in the first sample,
/// given the total of both. Its work grows with the square of `runs`.
double fisher_upper_tail(std::int64_t successes, std::int64_t runs, std::int64_t other_successes,
                         std::int64_t other_runs);

/// Holm's adjusted p-values in a family of `family` tests. Tests without an entry count as p = 1.
std::vector<double> holm(std::span<const double> p_values, std::size_t family);

}  // namespace sosie::stats
