// Hill climbing on sets of reversals. From a replay that fails, it tries single reversals, and then
// groups: all events of one stream, of one line, and of the tier. If none mends the run, it joins
// those that make the run fail later or by less, and goes on from there with that replay's events.
// So it also deals with a run that fails again for another reason.
//
// A reversal can bring up events that the run did not have, such as the loss of a reply to a
// message that is no longer lost. Such follow-ups are reversed along with it.
//
// Where no reversal helps without another, there is nothing to climb, and reversing everything may
// fail as well, since an unlikely event can be a lucky one. Then it tries all but one group, all
// small sets, and random sets.

#include "analyses/explanation/tier_search.hpp"

#include <algorithm>
#include <iterator>
#include <list>
#include <numeric>
#include <set>

namespace sosie::explanation {
namespace {

constexpr int most_follow_up_rounds = 24;

/// Whether a new event is likely to stand in the way of the move, as those of the move did.
bool is_follow_up(const ChanceEvent& event, const Reversals& move) {
  return is_unlikely(event) || std::ranges::any_of(move, [&](const Reversal& reversal) {
           const ChanceEvent& other = *reversal.event;
           const bool are_losses =
               event.site.kind == ChanceKind::loss && other.site.kind == ChanceKind::loss;
           return (are_losses || have_same_origin(event, other)) && event.value == other.value;
         });
}

}  // namespace

TierSearch::TierSearch(Setup setup, const ScoredReplay& failing)
    : setup_(std::move(setup)), start_(position_of({}, failing)) {}

TierSearch::Position TierSearch::position_of(Reversals reversals,
                                             const ScoredReplay& replay) const {
  Reversals candidates;
  for (const ChanceEvent& event : replay.events) {
    if (setup_.preference.tier_of(event) <= setup_.tier && setup_.is_allowed(event)) {
      candidates.push_back({std::make_shared<const ChanceEvent>(event)});
    }
  }
  candidates = complement_of(reversals, candidates);
  setup_.preference.sort(candidates);
  return {std::move(reversals), replay.score, std::move(candidates)};
}

bool TierSearch::has_candidates() const {
  return !start_.candidates.empty() &&
         setup_.preference.tier_of(*start_.candidates.back().event) == setup_.tier;
}

std::int64_t TierSearch::limit_for(double share) const {
  const std::int64_t cost = setup_.replays.cost();
  return cost + 1 + static_cast<std::int64_t>(share * static_cast<double>(last_cost_ - cost));
}

bool TierSearch::may_go_on(std::int64_t limit) const {
  return !is_done_ && setup_.replays.cost() < std::min(limit, last_cost_);
}

Score TierSearch::try_move(const Position& from, const Reversals& move) {
  const Reversals reversals = joined(from.reversals, move);
  const Score score = setup_.replays.score(reversals);
  if (score.passes()) {
    is_done_ = setup_.offer(reversals) || is_done_;
  } else if (score.is_better_than(from.score)) {
    improvements_.push_back({move, score});
  }
  return score;
}

void TierSearch::climb(std::int64_t budget) {
  last_cost_ = setup_.replays.cost() + budget;
  is_done_ = false;
  climb_from_start(true);
}

void TierSearch::climb_from_start(bool takes_groups) {
  Position position = start_;
  while (may_go_on(last_cost_)) {
    improvements_.clear();
    try_singles(position);
    if (takes_groups && !is_done_) {
      try_groups(position);
    }
    if (is_done_ || improvements_.empty()) {
      return;
    }
    Reversals reversals = joined(position.reversals, combine_improvements(position));
    if (may_go_on(last_cost_)) {
      const ScoredReplay replay = setup_.replays.in_slice(reversals, {.has_events = true});
      position = position_of(std::move(reversals), replay);
    }
  }
}

void TierSearch::try_singles(const Position& from) {
  const std::int64_t limit = limit_for(0.5);
  // The earlier tiers have had their turn, so they come last.
  const auto own = std::ranges::partition_point(from.candidates, [&](const Reversal& candidate) {
    return setup_.preference.tier_of(*candidate.event) < setup_.tier;
  });
  Reversals singles = single_reversals({own, from.candidates.end()});
  std::ranges::move(single_reversals({from.candidates.begin(), own}), std::back_inserter(singles));
  try_best_teams(from, singles, limit);
  for (auto single = singles.begin(); single != singles.end() && may_go_on(limit); ++single) {
    try_move(from, {*single});
  }
}

/// Tries the best replacement for each member, beginning with the one that helps the most. That is
/// the most likely to remove a member that is to blame.
void TierSearch::try_best_teams(const Position& from, const Reversals& singles,
                                std::int64_t limit) {
  std::list<Improvement> teams;
  for (const Reversal& single : singles) {
    if (single.event->site.kind == ChanceKind::team && may_go_on(limit)) {
      teams.push_back({{single}, setup_.replays.score(joined(from.reversals, {single}))});
    }
  }
  teams.sort();
  std::set<ChanceSite> tried;
  for (const Improvement& team : teams) {
    if (!is_done_ && tried.insert(team.move.front().event->site).second) {
      try_move(from, team.move);
    }
  }
}

void TierSearch::try_groups(const Position& from) {
  Moves wide = moves_by_origin(from.candidates);
  const Moves narrow = moves_by_stream(wide);
  wide.push_back(from.candidates);
  // Each group that passes may shrink to another set, and a later one to a smaller set.
  for (const Reversals& move : wide) {
    if (setup_.replays.cost() < last_cost_) {
      try_move(from, move);
    }
  }
  std::int64_t limit = limit_for(0.3);
  for (auto move = narrow.begin(); move != narrow.end() && may_go_on(limit); ++move) {
    try_move(from, *move);
  }
  limit = limit_for(0.4);
  for (auto move = wide.rbegin(); move != wide.rend() && may_go_on(limit); ++move) {
    try_with_follow_ups(from, *move, limit);
  }
}

Reversals TierSearch::new_candidates(const Position& from, const Reversals& move) {
  Reversals reversals = joined(from.reversals, move);
  const ScoredReplay replay = setup_.replays.in_slice(reversals, {.has_events = true});
  return complement_of(from.candidates, position_of(std::move(reversals), replay).candidates);
}

void TierSearch::try_with_follow_ups(const Position& from, Reversals move, std::int64_t limit) {
  for (int round = 0; round < most_follow_up_rounds && may_go_on(limit); ++round) {
    Reversals follow_ups = new_candidates(from, move);
    std::erase_if(follow_ups,
                  [&](const Reversal& other) { return !is_follow_up(*other.event, move); });
    if (follow_ups.empty()) {
      return;
    }
    move = joined(std::move(move), follow_ups);
    if (try_move(from, move).passes()) {
      return;
    }
  }
}

/// Takes the best move, and adds each other one that makes it better still.
Reversals TierSearch::combine_improvements(const Position& from) {
  std::list<Improvement> moves(improvements_.begin(), improvements_.end());
  moves.sort();
  Improvement best = moves.front();
  for (auto next = std::next(moves.begin()); next != moves.end() && may_go_on(last_cost_); ++next) {
    Reversals both = joined(best.move, next->move);
    const Score score = try_move(from, both);
    if (score.passes()) {
      // Its offer has been refused, and a larger set would be no better.
      last_cost_ = setup_.replays.cost();
    } else if (score.is_better_than(best.score)) {
      best = {std::move(both), score};
    }
    improvements_.clear();
  }
  return best.move;
}

void TierSearch::try_combinations(std::int64_t budget) {
  const std::int64_t last_cost = setup_.replays.cost() + budget;
  is_done_ = false;
  // A group that helps on the whole may hold reversals that do harm, and a climb never drops any.
  last_cost_ = setup_.replays.cost() + budget / 4;
  climb_from_start(false);
  last_cost_ = last_cost;
  try_singles_with_follow_ups();
  try_complements();
  if (try_all_small_sets()) {
    return;
  }
  random::Stream stream = random::key_of("reversals");
  for (std::int64_t tries = 0; tries < budget && may_go_on(last_cost_); ++tries) {
    try_move(start_, random_move(start_.candidates, stream));
    improvements_.clear();
  }
}

void TierSearch::try_singles_with_follow_ups() {
  const std::int64_t limit = limit_for(0.3);
  for (const Reversal& first : single_reversals(start_.candidates)) {
    if (!may_go_on(limit)) {
      return;
    }
    // An ordinary new event can stand in the way too, but only few of them can be tried.
    constexpr std::size_t most_seconds = 8;
    const Reversals seconds = single_reversals(new_candidates(start_, {first}));
    for (std::size_t at = 0; at < std::min(seconds.size(), most_seconds) && !is_done_; ++at) {
      try_move(start_, {first, seconds[at]});
    }
    if (!seconds.empty()) {
      try_with_follow_ups(start_, {first}, limit);
    }
  }
}

void TierSearch::try_complements() {
  const std::int64_t limit = limit_for(0.2);
  const Moves wide = moves_by_origin(start_.candidates);
  for (const Moves& moves : {wide, moves_by_stream(wide)}) {
    for (auto move = moves.begin(); move != moves.end() && may_go_on(limit); ++move) {
      try_move(start_, complement_of(*move, start_.candidates));
    }
  }
}

/// Returns whether all sets have been tried.
bool TierSearch::try_all_small_sets() {
  const std::int64_t limit = limit_for(0.6);
  // A set that has been tried before costs no replay, but must not come for free without end.
  std::int64_t tries_left = 4 * (limit - setup_.replays.cost());
  const Reversals singles = single_reversals(start_.candidates);
  for (std::size_t size = 1; size <= start_.candidates.size(); ++size) {
    std::vector<std::size_t> positions(size);
    std::iota(positions.begin(), positions.end(), 0);
    do {
      if (!may_go_on(limit) || --tries_left < 0) {
        return false;
      }
      Reversals move;
      for (const std::size_t position : positions) {
        move.push_back(singles[position]);
      }
      try_move(start_, move);
    } while (next_combination(positions, singles.size()));
  }
  return true;
}

}  // namespace sosie::explanation
