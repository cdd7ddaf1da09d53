#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "analyses/explanation/score.hpp"
#include "runs/replay.hpp"

namespace sosie::explanation {

using SharedEvent = std::shared_ptr<const ChanceEvent>;

/// An event that is given one of its other values.
struct Reversal {
  SharedEvent event;
  std::size_t alternative = 0;

  [[nodiscard]] const ChanceValue& value() const { return event->alternatives[alternative]; }
  [[nodiscard]] Reversal with_value(ChanceValue other) const;
};

/// No two of them have the same site.
using Reversals = std::vector<Reversal>;

/// Adds those of `more` whose sites are still free.
Reversals joined(Reversals reversals, const Reversals& more);

/// The ways to replay one run.
struct ReplayedRun {
  std::int64_t run = 0;
  const localization::Objective& objective;
  /// It runs the goal's slice, for all goals of the objective.
  Replayer& slice;
  /// It runs the whole model, for the goal without its margin.
  Replayer& whole;
  /// Called after each replay.
  std::function<void()> on_replay = {};
};

struct ScoredReplay {
  Score score;
  std::vector<bool> is_used = {};
  /// The events that come no later than the goal's verdict, since no other can change it.
  std::vector<ChanceEvent> events = {};
  Team team = {};  ///< empty unless it was drawn
};

/// Makes the replays of one search, counts them, and remembers their scores. All functions throw
/// `Interrupted` if a replay is abandoned.
class Replays {
 public:
  explicit Replays(const ReplayedRun& run) : run_(run) {}

  /// Makes no replay if these reversals have been tried before.
  Score score(const Reversals& reversals);
  ScoredReplay in_slice(const Reversals& reversals, ReplayLogs logs);
  ScoredReplay in_whole(const Reversals& reversals, ReplayLogs logs);

  [[nodiscard]] std::int64_t count() const { return count_; }
  /// Those of them that have ended in a fault, or were cut off.
  [[nodiscard]] std::int64_t undecided() const { return undecided_; }
  /// The count in which budgets are given. A replay that logs its events counts several times.
  [[nodiscard]] std::int64_t cost() const { return cost_; }

 private:
  Replay make(Replayer& replayer, const Reversals& reversals, ReplayLogs logs);
  [[nodiscard]] ScoredReplay scored(Replay replay);

  const ReplayedRun& run_;
  /// By a hash of the reversals. A collision could only mislead the search, since what it finds is
  /// confirmed by replays that are made anew.
  std::unordered_map<std::uint64_t, Score> scores_;
  std::int64_t count_ = 0;
  std::int64_t undecided_ = 0;
  std::int64_t cost_ = 0;
};

}  // namespace sosie::explanation
