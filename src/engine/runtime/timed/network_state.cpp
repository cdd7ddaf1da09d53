#include "engine/runtime/timed/network_state.hpp"

namespace sosie::engine {

NetworkState::NetworkState(const RaceTables& tables, const Scanner& scanner, const Caller& caller)
    : positions(tables.processes.size()),
      tables_(tables),
      scanner_(scanner),
      memory_(caller.memory()),
      task_frame_(caller.task_frame()),
      offers_(task_frame_ + tables.offset_of(TaskFrameList::offers)),
      receptions_(task_frame_ + tables.offset_of(TaskFrameList::receptions)) {
  for (const RateGroup& rate_group : tables.rate_groups) {
    positions.push_back({0, rate_group.is_flow ? PartyClass::flow : PartyClass::steady_rates});
  }
}

void NetworkState::read_locations() {
  for (std::size_t process = 0; process < tables_.processes.size(); ++process) {
    const ProcessRow& row = tables_.processes[process];
    const std::uint32_t location =
        row.first_location + static_cast<std::uint32_t>(memory_[row.location_cell]);
    positions[process] = {location, class_in(tables_.locations[location].kind)};
  }
}

Offers NetworkState::with_receivers(Offers offers, std::uint32_t process, double time) {
  std::size_t count = 0;
  for (const Offer offer : offers) {
    const EdgeRow& edge = tables_.edges[edge_of(offer)];
    bool has_receiver = !edge.is_binary;
    if (edge.is_binary) {
      for_each_receiver(channel_of(edge.channel, offer, time), process, time,
                        [&](std::uint32_t, Offers) { has_receiver = true; });
    }
    if (has_receiver) {
      offers_[count++] = offer;
    }
  }
  return {offers_, count};
}

}  // namespace sosie::engine
