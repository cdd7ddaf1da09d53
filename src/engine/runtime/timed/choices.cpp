// The random choices within one transition of a race. The choice among the enabled edges of a
// process is uniform, and so is that among the receivers of a binary channel that have the highest
// priority. The branch of an edge is drawn by weight.

#include <algorithm>
#include <cmath>

#include "engine/runtime/timed/race.hpp"

namespace sosie::engine {

Offer Race::any_of(std::uint32_t process, Offers offers) {
  return offers[any_of_count(network_state_.stream_of(process), offers.size())];
}

Offer Race::choose_offer(std::uint32_t process) {
  network_state_.actor = process;
  const Offers offers = network_state_.offers_of(process, now_);
  return offers.empty() ? no_offer : any_of(process, offers);
}

const EdgeBranchRow& Race::draw_ending(std::uint32_t process, Offer offer) {
  network_state_.actor = process;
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

}  // namespace sosie::engine
