#pragma once

#include <functional>
#include <vector>

#include "analyses/explanation/moves.hpp"
#include "analyses/explanation/preference.hpp"

namespace sosie::explanation {

/// Looks for sets of reversals that mend a run, among the events of one tier and of those before
/// it. The sets are not minimal.
class TierSearch {
 public:
  struct Setup {
    Replays& replays;
    const Preference& preference;
    std::size_t tier = 0;
    /// Whether an event may be a cause at all.
    std::function<bool(const ChanceEvent&)> is_allowed;
    /// Takes a set that mends the run, and says whether the search has what it needs.
    std::function<bool(const Reversals&)> offer;
  };

  /// `failing` is the run without reversals, with its events.
  TierSearch(Setup setup, const ScoredReplay& failing);

  /// Whether the tier has any events of its own.
  [[nodiscard]] bool has_candidates() const;
  // Each of these makes about `budget` replays at most.
  void climb(std::int64_t budget);
  /// For runs in which no reversal helps without another.
  void try_combinations(std::int64_t budget);

 private:
  /// A replay that still fails, and what could be reversed next.
  struct Position {
    Reversals reversals;
    Score score;
    Reversals candidates;
  };

  struct Improvement {
    Reversals move;
    Score score;

    /// The better comes first.
    bool operator<(const Improvement& other) const { return score.is_better_than(other.score); }
  };

  [[nodiscard]] Position position_of(Reversals reversals, const ScoredReplay& replay) const;
  /// The cost of the replays once this share of the remaining budget is spent.
  [[nodiscard]] std::int64_t limit_for(double share) const;
  [[nodiscard]] bool may_go_on(std::int64_t limit) const;

  void climb_from_start(bool takes_groups);
  Score try_move(const Position& from, const Reversals& move);
  void try_singles(const Position& from);
  void try_best_teams(const Position& from, const Reversals& singles, std::int64_t limit);
  void try_groups(const Position& from);
  void try_with_follow_ups(const Position& from, Reversals move, std::int64_t limit);
  [[nodiscard]] Reversals new_candidates(const Position& from, const Reversals& move);
  Reversals combine_improvements(const Position& from);

  void try_singles_with_follow_ups();
  void try_complements();
  bool try_all_small_sets();

  Setup setup_;
  Position start_;
  std::vector<Improvement> improvements_;
  std::int64_t last_cost_ = 0;
  bool is_done_ = false;
};

}  // namespace sosie::explanation
