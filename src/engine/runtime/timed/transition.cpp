// Who wins among those that are due, and what the transition does.

#include <algorithm>
#include <cmath>

#include "engine/program/layout.hpp"
#include "engine/runtime/timed/race.hpp"
#include "support/limits.hpp"

namespace sosie::engine {

void Race::fire_any(const PartySet& due) {
  if (due.empty()) {
    return;
  }
  const std::vector<std::uint32_t>& members = due.members();
  const std::uint32_t process =
      members[any_of_count(as_stream(memory_[tables_.tie_stream]), members.size())];
  board_.actor = tables_.processes[process].source;
  if (const std::optional<Offer> only = appointments_[process].only_offer) {
    fire(process, *only);
    return;
  }
  const Offers offers = board_.offers_of(process, now_);
  if (offers.empty()) {
    // Its time has fallen where no guard holds.
    disturb({process});
    return;
  }
  const Offer chosen = offers[any_of_count(board_.stream_of(process), offers.size())];
  fire(process, chosen);
}

Race::Rank Race::rank_of(std::uint32_t process, const Offer& offer) {
  Rank rank{board_.is_committed(process), 0, tables_.processes[process].source->priority};
  const SentChannel& sent = tables_.edges[offer.edge].channel;
  if (!sent.exists()) {
    return rank;
  }
  const Cell channel = board_.channel_of(sent, offer, now_);
  if (!tables_.channel_priorities.empty()) {
    rank.of_channel =
        tables_.channel_priorities[static_cast<std::size_t>(channel - tables_.first_variable)];
  }
  board_.for_each_receiver(channel, process, now_, [&](std::uint32_t receiver, Offers) {
    rank.frees_committed |= board_.is_committed(receiver);
    rank.of_process = std::max(rank.of_process, tables_.processes[receiver].source->priority);
  });
  return rank;
}

void Race::fire_by_rank() {
  candidates_.clear();
  Rank best;
  const auto consider = [&](std::uint32_t process) {
    board_.actor = tables_.processes[process].source;
    const Offers offers = board_.offers_of(process, now_);
    if (offers.empty()) {
      disturb({process});
    }
    for (const Offer& offer : offers) {
      const Rank rank = rank_of(process, offer);
      if (candidates_.empty() || rank > best) {
        candidates_.clear();
        best = rank;
      }
      if (rank == best) {
        candidates_.push_back({process, offer});
      }
    }
  };
  std::ranges::for_each(due_committed_.members(), consider);
  std::ranges::for_each(due_.members(), consider);
  if (committed_ > 0 && !best.frees_committed) {
    complain_of_committed();
  }
  // The offers of a process stand together. First one of the processes is drawn, then of its own.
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
  if (!chosen.empty()) {
    const std::uint32_t process = chosen.front().process;
    board_.actor = tables_.processes[process].source;
    const Offer offer = chosen[any_of_count(board_.stream_of(process), chosen.size())].offer;
    fire(process, offer);
  }
}

Race::Move Race::move_of(std::uint32_t process, const Offer& offer) {
  const EdgeRow& edge = tables_.edges[offer.edge];
  const std::vector<EndingRow>& endings = edge.endings;
  if (endings.size() == 1 && endings.front().weight > 0 && edge.weights == no_task) {
    return {process, offer, endings.data()};
  }
  board_.actor = tables_.processes[process].source;
  if (edge.weights != no_task) {
    board_.run(edge.weights, offer, now_);
  }
  const Word* const list = caller_.desk() + Desk::list;
  const auto weight_at = [&](std::size_t at) {
    return edge.weights == no_task ? endings[at].weight : as_real(list[at]);
  };
  double total = 0;
  for (std::size_t at = 0; at < endings.size(); ++at) {
    total += weight_at(at);
  }
  if (total <= 0 || !std::isfinite(total)) {
    complain(edge.source->span, total <= 0 ? "no branch after this edge has a weight above 0"
                                           : "the weights after this edge have no finite sum");
  }
  double point = total * random::unit(board_.stream_of(process));
  std::size_t chosen = 0;
  for (std::size_t at = 0; at < endings.size() && point >= 0; ++at) {
    chosen = weight_at(at) > 0 ? at : chosen;
    point -= weight_at(at);
  }
  return {process, offer, &endings[chosen]};
}

void Race::add_receivers(const Move& sender) {
  const EdgeRow& edge = tables_.edges[sender.offer.edge];
  const SentChannel& sent = edge.channel.exists() ? edge.channel : sender.ending->channel;
  if (!sent.exists()) {
    return;
  }
  const bool needs_committed =
      edge.is_binary && committed_ > 0 && !board_.is_committed(sender.process);
  board_.for_each_receiver(
      board_.channel_of(sent, sender.offer, now_), sender.process, now_,
      [&](std::uint32_t receiver, Offers offers) {
        if (!needs_committed || board_.is_committed(receiver)) {
          moves_.push_back(
              move_of(receiver, offers[any_of_count(board_.stream_of(receiver), offers.size())]));
        }
      });
  if (edge.is_binary && moves_.size() > 2) {
    if (tables_.has_priorities) {
      const auto priority_of = [&](const Move& move) {
        return tables_.processes[move.process].source->priority;
      };
      const int highest =
          priority_of(std::ranges::max(std::span(moves_).subspan(1), {}, priority_of));
      moves_.erase(std::remove_if(moves_.begin() + 1, moves_.end(),
                                  [&](const Move& move) { return priority_of(move) < highest; }),
                   moves_.end());
    }
    moves_[1] = moves_[1 + any_of_count(board_.stream_of(sender.process), moves_.size() - 1)];
    moves_.resize(2);
  }
}

// All guards and weights are read before the first update.
void Race::fire(std::uint32_t process, const Offer& offer) {
  const Move own = move_of(process, offer);
  moves_.clear();
  moves_.push_back(own);
  add_receivers(own);
  for (const Move& move : moves_) {
    if (move.ending->update != no_task) {
      board_.actor = tables_.processes[move.process].source;
      board_.run(move.ending->update, move.offer, now_);
    }
    enter(move.process, move.ending->target);
  }
  for (const Waiter& waiter : tables_.restless) {
    disturb(waiter);
  }
  if (++memory_[cells::steps] % limits::zeno_transitions == 0) {
    require_progress();
  }
}

}  // namespace sosie::engine
