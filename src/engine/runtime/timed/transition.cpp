// One transition of a race. A tie among due processes is broken uniformly, and so is the choice
// among the winner's enabled edges. Its branch is drawn by weight, and the receivers join. Then the
// updates run, the sender's first.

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
  const std::span members = due.members();
  const std::uint32_t process =
      members[any_of_count(as_stream(memory_[tables_.tie_stream]), members.size())];
  network_state_.actor = process;
  if (const Offer only = planned_events_[process].only_offer; only != no_offer) {
    fire(process, only);
    return;
  }
  const Offers offers = network_state_.offers_of(process, now_);
  if (offers.empty()) {
    // Its drawn time lies in a gap between its guards, so it draws again.
    invalidate({process});
    return;
  }
  fire(process, offers[any_of_count(network_state_.stream_of(process), offers.size())]);
}

const EdgeBranchRow& Race::draw_ending(std::uint32_t process, Offer offer) {
  const EdgeRow& edge = tables_.edges[edge_of(offer)];
  const std::vector<EdgeBranchRow>& endings = edge.endings;
  if (edge.weights != no_task) {
    network_state_.run(edge.weights, offer, now_);
  }
  const Word* const list = caller_.task_frame() + tables_.offset_of(TaskFrameList::weights);
  const auto weight_at = [&](std::size_t at) {
    return edge.weights == no_task ? endings[at].weight : as_real(list[at]);
  };
  double total = 0;
  for (std::size_t at = 0; at < endings.size(); ++at) {
    total += weight_at(at);
  }
  if (total <= 0 || !std::isfinite(total)) {
    fail(edge.source->span, total <= 0 ? "no branch after this edge has a weight above 0"
                                       : "the weights after this edge have no finite sum");
  }
  double point = total * random::unit(network_state_.stream_of(process));
  std::size_t chosen = 0;
  for (std::size_t at = 0; at < endings.size() && point >= 0; ++at) {
    chosen = weight_at(at) > 0 ? at : chosen;
    point -= weight_at(at);
  }
  return endings[chosen];
}

inline void Race::choose_ending(Move& move) {
  const EdgeRow& edge = tables_.edges[edge_of(move.offer)];
  move.ending = edge.is_plain ? edge.endings.data() : &draw_ending(move.process, move.offer);
}

void Race::choose_receiver() {
  const std::span receivers = std::span(moves_).subspan(1, move_count_ - 1);
  // A pair has the higher of its two priorities.
  const int of_sender = tables_.processes[moves_[0].process].source->priority;
  const auto priority_of = [&](const Move& move) {
    return std::max(of_sender, tables_.processes[move.process].source->priority);
  };
  const int highest = priority_of(std::ranges::max(receivers, {}, priority_of));
  const auto lower = std::ranges::remove_if(
      receivers, [&](const Move& move) { return priority_of(move) < highest; });
  moves_[1] = receivers[any_of_count(network_state_.stream_of(moves_[0].process),
                                     receivers.size() - lower.size())];
  move_count_ = 2;
}

inline void Race::add_receivers(const Move& sender) {
  const EdgeRow& edge = tables_.edges[edge_of(sender.offer)];
  const SentChannel& sent = edge.channel.exists() ? edge.channel : sender.ending->channel;
  if (!sent.exists()) {
    return;
  }
  const bool needs_committed =
      edge.is_binary && committed_ > 0 && !network_state_.is_committed(sender.process);
  network_state_.for_each_receiver(
      network_state_.channel_of(sent, sender.offer, now_), sender.process, now_,
      [&](std::uint32_t receiver, Offers offers) {
        if (!needs_committed || network_state_.is_committed(receiver)) {
          Move& move = moves_[move_count_++];
          move.process = receiver;
          move.offer = offers[any_of_count(network_state_.stream_of(receiver), offers.size())];
        }
      });
  if (edge.is_binary && move_count_ > 2) {
    choose_receiver();
  }
  for (Move& move : std::span(moves_).subspan(1, move_count_ - 1)) {
    network_state_.actor = move.process;
    choose_ending(move);
  }
}

inline void Race::run_hook(TaskId task) {
  if (task != no_task) {
    network_state_.actor = NetworkState::no_actor;
    scanner_.run(task, now_);
  }
}

// All guards and weights are read before the first update.
void Race::fire(std::uint32_t process, Offer offer) {
  move_count_ = 1;
  moves_.front().process = process;
  moves_.front().offer = offer;
  choose_ending(moves_.front());
  add_receivers(moves_.front());
  run_hook(tables_.before_update);
  for (const Move& move : std::span(moves_).first(move_count_)) {
    if (move.ending->update != no_task) {
      network_state_.actor = move.process;
      network_state_.run(move.ending->update, move.offer, now_);
    }
    enter(move.process, move.ending->target);
    if (move.ending->may_break_invariant) {
      unchecked_.insert(move.process);
    }
  }
  run_hook(tables_.after_update);
  for (const Waiter& waiter : tables_.clock_dependent_rates) {
    invalidate(waiter);
  }
  if (++memory_[cells::steps] % limits::zeno_transitions == 0) {
    require_progress();
  }
}

}  // namespace sosie::engine
