#pragma once

#include "analyses/localization/pair_table.hpp"

namespace sosie::localization {

/// How many faulty pairs of each sort are expected before any run.
constexpr std::array<double, sorts_of_pairs> expected_pairs = {0.2, 0.1, 0.05};

/// What the teams have shown about all pairs of one sort.
struct PairCoverage {
  double pairs = 0;
  double mean_teams = 0;
  /// The expected number of faulty pairs, as a share of that before any run.
  double doubt_left = 0;
};

struct PairOdds {
  std::vector<double> odds;  ///< that it is faulty, for each pair of the table
  std::array<PairCoverage, sorts_of_pairs> coverage = {};
};

/// The odds treat the teams as independent runs. They choose what to try, and accuse nobody.
PairOdds odds_of(const PairTable& table);

/// How far the teams with both are below the reference, in deviations of one run's performance.
double damage_of(const PairTable& table, const PairCells& cells);

}  // namespace sosie::localization
