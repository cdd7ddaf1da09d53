#pragma once

#include <span>

#include "engine/runtime/timed/scanner.hpp"

namespace sosie::engine {

using Offers = std::span<const Offer>;

/// Where each process is, and which edges it could take.
class NetworkState {
 public:
  NetworkState(const RaceTables& tables, const Scanner& scanner, const Caller& caller);

  struct Position {
    std::uint32_t location = 0;  ///< among all locations
    PartyClass party_class = PartyClass::uncommitted;
  };

  /// One for each party.
  std::vector<Position> positions;
  /// The process whose expressions are being worked out, for messages.
  std::uint32_t actor = no_actor;
  static constexpr std::uint32_t no_actor = std::numeric_limits<std::uint32_t>::max();

  /// Sets `positions` from the cells of the processes.
  void read_locations();

  [[nodiscard]] const LocationRow& location_of(std::uint32_t process) const {
    return tables_.locations[positions[process].location];
  }
  [[nodiscard]] bool is_committed(std::uint32_t process) const {
    return positions[process].party_class == PartyClass::committed;
  }
  [[nodiscard]] random::Stream& stream_of(std::uint32_t process) const {
    return as_stream(memory_[tables_.processes[process].stream]);
  }

  /// Lists the enabled internal and sending edges of a process. The list lasts until the next call.
  Offers offers_of(std::uint32_t process, double time) {
    const LocationRow& location = location_of(process);
    const TaskId task = location.offers.task;
    const Offers guarded = task == no_task ? location.fixed_offers : listed(task, offers_, time);
    return location.has_binary_edge ? with_receivers(guarded, process, time) : guarded;
  }

  /// Runs a task of an edge.
  Word run(TaskId task, Offer offer, double time) const {
    task_frame_[TaskFrame::selection] = offer & (selections_in_an_offer - 1);
    return scanner_.run(task, time);
  }

  [[nodiscard]] Cell channel_of(const SentChannel& channel, Offer offer, double time) const {
    return channel.task.id == no_task ? channel.cell : run(channel.task.id, offer, time);
  }

  /// Calls `visit(process, offers)` for all others that can receive, in the order of the system.
  /// `run(task)` must run a `DirectTask` at the time in question, and give its answer.
  template <typename Run, typename Visitor>
  [[gnu::always_inline]] void for_each_receiver_by(const Run& run_task, Cell channel,
                                                   std::uint32_t sender, const Visitor& visit) {
    for (const Listener& listener :
         tables_.listeners[static_cast<std::size_t>(channel - tables_.first_variable)]) {
      if (positions[listener.process].location != listener.location || listener.process == sender) {
        continue;
      }
      Offers offers(&listener.sure_offer, 1);
      if (listener.task.id != no_task) {
        actor = listener.process;
        task_frame_[TaskFrame::channel] = channel;
        offers = {receptions_, static_cast<std::size_t>(run_task(listener.task))};
        actor = sender;
      }
      if (!offers.empty()) {
        visit(listener.process, offers);
      }
    }
  }

  template <typename Visitor>
  void for_each_receiver(Cell channel, std::uint32_t sender, double time, const Visitor& visit) {
    for_each_receiver_by([&](const DirectTask& task) { return scanner_.run(task.id, time); },
                         channel, sender, visit);
  }

 private:
  Offers listed(TaskId task, const Word* list, double time) const {
    return {list, static_cast<std::size_t>(scanner_.run(task, time))};
  }

  /// Removes the edges on binary channels that have no receiver.
  Offers with_receivers(Offers offers, std::uint32_t process, double time);

  const RaceTables& tables_;
  const Scanner& scanner_;
  Word* memory_;
  Word* task_frame_;
  Word* offers_;
  const Word* receptions_;
};

}  // namespace sosie::engine
