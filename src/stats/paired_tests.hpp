#pragma once

#include <cstdint>
#include <span>

/// Two-sided tests of whether both members of independent pairs have the same distribution. They
/// are valid however the two members depend on each other. Wilcoxon's signed-rank test is not: a
/// uniform digit and its successor modulo 10 have the same distribution, but differ by +1 nine
/// times in ten.
namespace sosie::stats {

/// The p-value of McNemar's exact test for pass-or-fail outcomes. The arguments count the pairs in
/// which only the first member passes, and those in which only the second does.
double mcnemar(std::int64_t only_first, std::int64_t only_second);

/// The p-value of a test by betting, for numeric outcomes. They may be infinite, but not NaN. The
/// order of the pairs must not depend on their values.
double betting_test(std::span<const double> first, std::span<const double> second);

/// A lower bound on the p-value that either test can give with this number of pairs.
double least_paired_p_value(std::int64_t pairs);

}  // namespace sosie::stats
