#include "engine/runtime/timed/board.hpp"

#include <utility>

namespace sosie::engine {

Board::Board(const RaceTables& tables, const Scanner& scanner, const Caller& caller)
    : locations(tables.processes.size()),
      tables_(tables),
      scanner_(scanner),
      memory_(caller.memory()),
      desk_(caller.desk()),
      offers_(tables.longest_list),
      receptions_(tables.longest_list) {}

std::span<Offer> Board::collect(TaskId task, const LocationRow& location, double time,
                                std::vector<Offer>& offers) const {
  const auto count = static_cast<std::size_t>(scanner_.run(task, time));
  const Word* const list = desk_ + Desk::list;
  for (std::size_t at = 0; at < count; ++at) {
    const auto entry = static_cast<std::uint64_t>(list[at]);
    offers[at] = {location.first_edge + static_cast<std::uint32_t>(entry >> Desk::selection_bits),
                  static_cast<std::uint32_t>(entry % (1U << Desk::selection_bits))};
  }
  return {offers.data(), count};
}

Offers Board::work_out_offers(std::uint32_t process, double time) {
  const LocationRow& location = location_of(process);
  std::span<Offer> offers(offers_.data(), location.fixed_offers.size());
  if (location.offers.task == no_task) {
    std::ranges::copy(location.fixed_offers, offers.begin());
  } else {
    offers = collect(location.offers.task, location, time, offers_);
  }
  if (!location.has_binary_edge) {
    return offers;
  }
  const auto unheard = std::ranges::remove_if(offers, [&](const Offer& offer) {
    const EdgeRow& edge = tables_.edges[offer.edge];
    bool is_heard = !edge.is_binary;
    if (edge.is_binary) {
      for_each_receiver(channel_of(edge.channel, offer, time), process, time,
                        [&](std::uint32_t, Offers) { is_heard = true; });
    }
    return !is_heard;
  });
  return offers.first(offers.size() - unheard.size());
}

Offers Board::receptions_of(const Listener& listener, Cell channel, double time) {
  if (listener.task == no_task) {
    receptions_.front() = {listener.sure_edge};
    return {receptions_.data(), 1};
  }
  const Automaton* const sender = std::exchange(actor, tables_.processes[listener.process].source);
  desk_[Desk::channel] = channel;
  const Offers offers =
      collect(listener.task, tables_.locations[listener.location], time, receptions_);
  actor = sender;
  return offers;
}

}  // namespace sosie::engine
