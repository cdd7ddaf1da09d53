#pragma once

#include "analyses/localization/pair_odds.hpp"
#include "analyses/localization/teams.hpp"

namespace sosie::localization {

/// A sort of pair has been tested once its pairs were in this many teams on average.
constexpr double least_teams_of_pair = 8;

/// Chooses the teams that look for faulty pairs, in a model with a `team` block.
class PairSearch {
 public:
  /// The suspects are those of the search for single faults.
  PairSearch(const EntityTable& entity_table, std::vector<EntityId> suspects);

  /// The teams to run next, given all records so far. It is empty when the search is over.
  /// `most_runs` limits all its runs together; without it, the number of pairs does.
  std::vector<Team> next_round(const Spectra& spectra, std::optional<std::int64_t> most_runs,
                               random::Stream& stream);

 private:
  static std::int64_t budget_for(const PairOdds& odds, std::size_t records);
  [[nodiscard]] bool is_clear(const PairOdds& odds) const;
  std::vector<Team> draw_round(const PairTable& table, const PairOdds& odds, std::int64_t count,
                               random::Stream& stream) const;

  const EntityTable& entity_table_;
  std::vector<EntityId> suspects_;
  std::vector<Pair> found_;
  std::optional<std::int64_t> budget_;
  std::int64_t runs_ = 0;
  /// Whether the budget is enough to test each sort of pair.
  std::array<bool, sorts_of_pairs> is_in_reach_ = {};
};

}  // namespace sosie::localization
