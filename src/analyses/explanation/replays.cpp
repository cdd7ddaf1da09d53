#include "analyses/explanation/replays.hpp"

#include <algorithm>
#include <set>

#include "support/interrupted.hpp"
#include "support/random.hpp"

namespace sosie::explanation {
namespace {

constexpr std::int64_t cost_of_logging = 8;

/// A sum, so that the order of the reversals does not matter.
std::uint64_t hash_of_reversals(const Reversals& reversals) {
  std::uint64_t sum = 0;
  for (const Reversal& reversal : reversals) {
    const ChanceSite& site = reversal.event->site;
    std::uint64_t hash = random::derive(site.stream, static_cast<std::uint64_t>(site.kind));
    hash = random::derive(hash, static_cast<std::uint64_t>(site.tick));
    hash = random::derive(hash, static_cast<std::uint64_t>(site.rank));
    for (const Word word : reversal.value()) {
      hash = random::derive(hash, static_cast<std::uint64_t>(word));
    }
    sum += hash;
  }
  return sum;
}

}  // namespace

Reversal Reversal::with_value(ChanceValue other) const {
  ChanceEvent copy = *event;
  copy.alternatives = {std::move(other)};
  return {std::make_shared<const ChanceEvent>(std::move(copy))};
}

Reversals joined(Reversals reversals, const Reversals& more) {
  std::set<ChanceSite> free_sites;
  for (const Reversal& reversal : more) {
    free_sites.insert(reversal.event->site);
  }
  for (const Reversal& reversal : reversals) {
    free_sites.erase(reversal.event->site);
  }
  for (const Reversal& reversal : more) {
    if (free_sites.erase(reversal.event->site) > 0) {
      reversals.push_back(reversal);
    }
  }
  return reversals;
}

Score Replays::score(const Reversals& reversals) {
  const auto known = scores_.find(hash_of_reversals(reversals));
  return known != scores_.end() ? known->second : in_slice(reversals, {}).score;
}

ScoredReplay Replays::in_slice(const Reversals& reversals, ReplayLogs logs) {
  Replay replay = make(run_.slice, reversals, logs);
  // The margin reads more than the goal does, and for longer, so the fault may be the margin's.
  if (replay.end == RunEnd::failed && run_.objective.has_margin()) {
    replay = make(run_.whole, reversals, logs);
  }
  ScoredReplay result = scored(std::move(replay));
  scores_[hash_of_reversals(reversals)] = result.score;
  return result;
}

ScoredReplay Replays::in_whole(const Reversals& reversals, ReplayLogs logs) {
  return scored(make(run_.whole, reversals, logs));
}

Replay Replays::make(Replayer& replayer, const Reversals& reversals, ReplayLogs logs) {
  std::vector<Override> overrides;
  overrides.reserve(reversals.size());
  for (const Reversal& reversal : reversals) {
    overrides.push_back({reversal.event->site, reversal.value()});
  }
  Replay replay = replayer.replay(run_.run, overrides, logs);
  if (replay.end == RunEnd::abandoned) {
    throw Interrupted();
  }
  ++count_;
  cost_ += logs.has_events ? cost_of_logging : 1;
  if (run_.on_replay) {
    run_.on_replay();
  }
  return replay;
}

ScoredReplay Replays::scored(Replay replay) {
  if (replay.end != RunEnd::complete) {
    ++undecided_;
    return {};
  }
  const Score score = score_of(run_.objective, replay.outcomes);
  undecided_ += score.verdict == Score::Verdict::undecided ? 1 : 0;
  std::erase_if(replay.events,
                [&](const ChanceEvent& event) { return event.site.tick > score.steps; });
  return {score, std::move(replay.is_used), std::move(replay.events), std::move(replay.team)};
}

}  // namespace sosie::explanation
