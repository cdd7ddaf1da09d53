#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Exact tests on ranks. Equal values share their mean rank, and the p-value is twice the smaller
/// tail of the distribution over all permutations, given those ties.
namespace sosie::stats {

/// The Mann-Whitney U test of two samples. Its work grows with the fourth power of their size.
double mann_whitney(std::span<const double> first, std::span<const double> second);

/// Wilcoxon's signed-rank test of paired differences, without those that are 0. If all others have
/// one size, it is the sign test, and so McNemar's exact test for outcomes that pass or fail.
///
/// Where counting takes long, it gives Hoeffding's upper bound instead: if that is below 1e-12, or
/// beyond some 2,000 differences of unequal size.
double wilcoxon(std::span<const double> differences);

/// The least p-values that the two tests can give with so many runs of each version.
double least_mann_whitney(std::int64_t runs);
double least_wilcoxon(std::int64_t runs);

/// Holm's adjusted p-values, for a family of so many tests. Those left out count as 1.
std::vector<double> holm(std::span<const double> p_values, std::size_t family);

}  // namespace sosie::stats
