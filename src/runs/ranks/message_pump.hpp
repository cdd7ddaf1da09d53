#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "runs/ranks/transport.hpp"

namespace sosie::ranks {

struct RankMessage {
  /// The leader sends those up to `quit`. Each `start` or `call` gets any number of replies, and
  /// then an `end` or an `error`. `gone` answers `quit`, and nothing follows it.
  enum class Kind : std::uint8_t { start, call, cancel, quit, reply, end, error, gone };

  /// The receiver of a message that is sent, and the sender of one that has come.
  int rank = 0;
  Kind kind = Kind::call;
  /// Tells the calls apart.
  std::uint64_t ticket = 0;
  std::string text = {};
};

/// A thread that sends and receives over a transport for all other threads. It polls with short
/// pauses, since a wait within MPI would keep a core busy.
class MessagePump {
 public:
  /// `deliver` is called on that thread.
  MessagePump(Transport& transport, std::function<void(RankMessage)> deliver);
  MessagePump(const MessagePump&) = delete;
  MessagePump& operator=(const MessagePump&) = delete;
  /// Sends the remaining messages before it returns.
  ~MessagePump();

  void send(RankMessage message);

 private:
  void work();

  Transport& transport_;
  std::function<void(RankMessage)> deliver_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::vector<RankMessage> outgoing_;
  bool is_closing_ = false;
  std::jthread thread_;
};

}  // namespace sosie::ranks
