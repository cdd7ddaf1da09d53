#include "runs/ranks/message_pump.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace sosie::ranks {
namespace {

constexpr std::chrono::microseconds shortest_pause{50};
constexpr std::chrono::microseconds longest_pause{1000};

/// The ticket and the kind come last, so that the text need not move.
std::string serialized(RankMessage message) {
  const std::size_t length = message.text.size();
  message.text.resize(length + sizeof(message.ticket));
  std::memcpy(&message.text[length], &message.ticket, sizeof(message.ticket));
  message.text.push_back(static_cast<char>(message.kind));
  return std::move(message.text);
}

RankMessage deserialized(Transport::Packet packet) {
  RankMessage message{packet.sender, static_cast<RankMessage::Kind>(packet.bytes.back())};
  const std::size_t length = packet.bytes.size() - 1 - sizeof(message.ticket);
  std::memcpy(&message.ticket, &packet.bytes[length], sizeof(message.ticket));
  message.text = std::move(packet.bytes);
  message.text.resize(length);
  return message;
}

}  // namespace

MessagePump::MessagePump(Transport& transport, std::function<void(RankMessage)> deliver)
    : transport_(transport), deliver_(std::move(deliver)), thread_([this] { work(); }) {}

MessagePump::~MessagePump() {
  const std::scoped_lock lock(mutex_);
  is_closing_ = true;
  has_work_.notify_one();
}

void MessagePump::send(RankMessage message) {
  const std::scoped_lock lock(mutex_);
  outgoing_.push_back(std::move(message));
  has_work_.notify_one();
}

void MessagePump::work() {
  std::chrono::microseconds pause = shortest_pause;
  for (bool is_last_round = false; !is_last_round;) {
    std::unique_lock lock(mutex_);
    has_work_.wait_for(lock, pause, [&] { return is_closing_ || !outgoing_.empty(); });
    is_last_round = is_closing_;
    std::vector<RankMessage> messages = std::exchange(outgoing_, {});
    lock.unlock();

    pause = messages.empty() ? std::min(2 * pause, longest_pause) : shortest_pause;
    for (RankMessage& message : messages) {
      const int receiver = message.rank;
      transport_.send(receiver, serialized(std::move(message)));
    }
    while (std::optional<Transport::Packet> packet = transport_.receive()) {
      deliver_(deserialized(std::move(*packet)));
      pause = shortest_pause;
    }
  }
}

}  // namespace sosie::ranks
