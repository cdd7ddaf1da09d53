// The choice of a transition where priorities or committed receivers rank them.
//
// A transition is blocked by every higher one that is enabled, whether or not that one's process is
// due. Priorities do not shorten a delay, so a blocked process draws again, as in a gap between its
// guards. Only where it cannot wait is the higher transition taken ahead of its drawn time.
//
// What is left of a delay after some moment is distributed like one that is drawn there. So a
// process skips the draws that would be blocked too, and plans again when the block may have ended.

#include <algorithm>
#include <ranges>

#include "engine/runtime/timed/race.hpp"

namespace sosie::engine {

// The branch of an edge is drawn later, so the edge has the rank of its highest branch.
Race::Rank Race::rank_of(std::uint32_t process, Offer offer) {
  const EdgeRow& edge = tables_.edges[edge_of(offer)];
  const auto rank_by = [&](const EdgeBranchRow& ending) {
    return rank_with(process, offer, edge.channel.exists() ? edge.channel : ending.channel);
  };
  return std::ranges::max(edge.endings | std::views::transform(rank_by));
}

Race::Rank Race::rank_with(std::uint32_t process, Offer offer, const SentChannel& sent) {
  Rank alone{network_state_.is_committed(process),
             {0, tables_.processes[process].source->priority}};
  if (!sent.exists()) {
    return alone;
  }
  const Cell channel = network_state_.channel_of(sent, offer, now_);
  if (!tables_.channel_priorities.empty()) {
    alone.priority.of_channel =
        tables_.channel_priorities[static_cast<std::size_t>(channel - tables_.first_variable)];
  }
  // A broadcast is one transition with all receivers, and a binary channel has one for each.
  const bool is_binary = tables_.edges[edge_of(offer)].is_binary;
  Rank best = alone;
  network_state_.for_each_receiver(channel, process, now_, [&](std::uint32_t receiver, Offers) {
    Rank joined = is_binary ? alone : best;
    joined.frees_committed |= network_state_.is_committed(receiver);
    joined.priority.of_process =
        std::max(joined.priority.of_process, tables_.processes[receiver].source->priority);
    best = std::max(best, joined);
  });
  return best;
}

void Race::add_candidate(const Move& move, const Rank& rank) {
  if (candidates_.empty() || rank > rank_of_candidates_) {
    candidates_.clear();
    rank_of_candidates_ = rank;
  }
  if (rank == rank_of_candidates_) {
    candidates_.push_back(move);
  }
}

bool Race::find_blockers() {
  const Rank of_due = rank_of_candidates_;
  for (const auto& [process, ceiling] : tables_.initiators) {
    if (ceiling <= of_due.priority) {
      break;
    }
    network_state_.actor = process;
    for (const Offer offer : network_state_.offers_of(process, now_)) {
      if (const Rank rank = rank_of(process, offer); rank > of_due) {
        add_candidate({process, offer}, rank);
      }
    }
  }
  return rank_of_candidates_ > of_due;
}

double Race::ranks_last_until(std::uint32_t process) {
  network_state_.actor = process;
  // The guards of receivers bear on a rank, also those of a broadcast.
  const Sample ranks = scanner_.look(now_, [&](double time) {
    for (const Offer offer : network_state_.offers_of(process, time)) {
      rank_of(process, offer);
    }
    return Word{0};
  });
  return std::min(ranks.stable_until, planner_.offers_last_until(process, now_));
}

bool Race::postpone_due() {
  const PartySet& waiting = due(PartyClass::uncommitted);
  const std::vector<std::uint32_t> blocked(waiting.members().begin(), waiting.members().end());
  for (const std::uint32_t process : blocked) {
    invalidate(process);
  }
  refresh();
  if (!waiting.empty() || tables_.has_curved_broadcast) {
    return waiting.empty();
  }
  const double end_of_blocker = ranks_last_until(candidates_.front().process);
  for (const std::uint32_t process : blocked) {
    const double end = std::min(end_of_blocker, ranks_last_until(process));
    PlannedEvent& planned_event = planned_events_[process];
    if (planned_event.kind == PlannedEvent::Kind::fire && planned_event.time < end) {
      planned_event = {PlannedEvent::Kind::review, end};
      schedule(process);
    } else if (planned_event.kind == PlannedEvent::Kind::fire && end < infinity) {
      // A copy of the run that draws this delay again must also draw it beyond the block.
      planned_event.start = std::max(planned_event.start, end);
    }
    // A transition may end the block early. A draw that was kept must then be made again too: it
    // was kept for being late, and only the early ones would get a second try.
    blocked_.insert(process);
  }
  caller_.set_time(now_);
  return true;
}

// The candidates of a process are adjacent. First a process is drawn, and then one of its offers.
void Race::fire_candidate() {
  std::span<const Move> chosen;
  std::size_t seen = 0;
  for (auto first = candidates_.begin(); first != candidates_.end();) {
    const auto end = std::find_if(first, candidates_.end(),
                                  [&](const Move& move) { return move.process != first->process; });
    if (any_of_count(as_stream(memory_[tables_.tie_stream]), ++seen) == 0) {
      chosen = {first, end};
    }
    first = end;
  }
  const std::uint32_t process = chosen.front().process;
  network_state_.actor = process;
  fire(process, chosen[any_of_count(network_state_.stream_of(process), chosen.size())].offer);
  while (!blocked_.empty()) {
    invalidate(blocked_.pop());
  }
}

void Race::fire_by_rank() {
  candidates_.clear();
  const auto consider = [&](std::uint32_t process) {
    network_state_.actor = process;
    const Offers offers = network_state_.offers_of(process, now_);
    if (offers.empty()) {
      invalidate(process);
    }
    for (const Offer offer : offers) {
      add_candidate({process, offer}, rank_of(process, offer));
    }
  };
  std::ranges::for_each(due(PartyClass::committed).members(), consider);
  std::ranges::for_each(due(PartyClass::uncommitted).members(), consider);
  if (committed_ > 0 && (candidates_.empty() || !rank_of_candidates_.frees_committed)) {
    fail_in_committed_state();
  }
  if (candidates_.empty() || (find_blockers() && committed_ == 0 && postpone_due())) {
    return;
  }
  fire_candidate();
}

}  // namespace sosie::engine
