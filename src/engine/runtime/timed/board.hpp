#pragma once

#include <span>

#include "engine/runtime/timed/scanner.hpp"

namespace sosie::engine {

using Offers = std::span<const Offer>;

/// Where each process is, and which edges it could take.
class Board {
 public:
  Board(const RaceTables& tables, const Scanner& scanner, const Caller& caller);

  /// For each process, its position among all locations.
  std::vector<std::uint32_t> locations;
  /// The process whose expressions are being worked out, for messages.
  const Automaton* actor = nullptr;

  [[nodiscard]] const LocationRow& location_of(std::uint32_t process) const {
    return tables_.locations[locations[process]];
  }
  [[nodiscard]] bool is_committed(std::uint32_t process) const {
    return location_of(process).kind == Location::Kind::committed;
  }
  [[nodiscard]] random::Stream& stream_of(std::uint32_t process) const {
    return as_stream(memory_[tables_.processes[process].stream]);
  }

  /// Its internal and sending edges that are enabled. They last until the next call.
  Offers offers_of(std::uint32_t process, double time) {
    const LocationRow& location = location_of(process);
    return location.offers.task == no_task && !location.has_binary_edge
               ? Offers(location.fixed_offers)
               : work_out_offers(process, time);
  }

  /// Runs a task of an edge.
  Word run(TaskId task, const Offer& offer, double time) const {
    desk_[Desk::selection] = offer.selection;
    return scanner_.run(task, time);
  }

  [[nodiscard]] Cell channel_of(const SentChannel& channel, const Offer& offer, double time) const {
    return channel.task == no_task ? channel.cell : run(channel.task, offer, time);
  }

  /// Calls `visit(process, offers)` for all others that can receive, in the order of the system.
  template <typename Visitor>
  void for_each_receiver(Cell channel, std::uint32_t sender, double time, const Visitor& visit) {
    for (const Listener& listener :
         tables_.listeners[static_cast<std::size_t>(channel - tables_.first_variable)]) {
      if (locations[listener.process] == listener.location && listener.process != sender) {
        if (const Offers offers = receptions_of(listener, channel, time); !offers.empty()) {
          visit(listener.process, offers);
        }
      }
    }
  }

 private:
  Offers work_out_offers(std::uint32_t process, double time);
  Offers receptions_of(const Listener& listener, Cell channel, double time);
  /// What the task lists goes into `offers`, which is long enough.
  std::span<Offer> collect(TaskId task, const LocationRow& location, double time,
                           std::vector<Offer>& offers) const;

  const RaceTables& tables_;
  const Scanner& scanner_;
  Word* memory_;
  Word* desk_;
  std::vector<Offer> offers_;
  std::vector<Offer> receptions_;
};

}  // namespace sosie::engine
