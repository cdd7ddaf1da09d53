#pragma once

#include <deque>
#include <map>
#include <vector>

#include "runs/replay.hpp"

namespace sosie::engine {

/// Follows each message of a run to its fate.
class MessageLog {
 public:
  explicit MessageLog(const SystemOfSystems& sos) : sos_(sos) {}

  void clear();
  /// A message that is `under_way` waits for its receiver.
  void note_sent(MessageEvent message);
  /// The receiver has taken its next message of this type.
  void note_read(std::size_t receiver, std::size_t message, std::int64_t tick);
  /// The receiver has been taken out, before the turns of this tick.
  void note_absence(std::size_t receiver, std::int64_t tick);
  /// Gives all messages of a run that has ended with this tick.
  std::vector<MessageEvent> finish(std::int64_t last_tick);

 private:
  const SystemOfSystems& sos_;
  std::vector<MessageEvent> messages_;
  /// For each receiver and type, the indices of the messages that wait, in their mailbox's order.
  std::map<std::pair<std::size_t, std::size_t>, std::deque<std::size_t>> waiting_;
};

}  // namespace sosie::engine
