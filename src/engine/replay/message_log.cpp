// The fates of messages. A mailbox holds only contents, so the log keeps a queue of indices beside
// each, under the same rules: by tick of arrival and then in the order sent. When the run takes a
// message from a mailbox, that is the front of the queue.

#include "engine/replay/message_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::engine {
namespace {

constexpr std::int64_t most_logged_messages = 2'000'000;

}  // namespace

void MessageLog::clear() {
  messages_.clear();
  waiting_.clear();
}

void MessageLog::note_sent(MessageEvent message) {
  if (std::ssize(messages_) == most_logged_messages) {
    throw InputError(
        fmt::format("this run is too long to list its messages: it has sent {} by tick {}",
                    with_commas(most_logged_messages), with_commas(message.sent)));
  }
  if (message.fate == MessageEvent::Fate::under_way) {
    std::deque<std::size_t>& queue = waiting_[{message.receiver, message.message}];
    const auto due_of = [&](std::size_t index) { return messages_[index].due; };
    queue.insert(std::ranges::upper_bound(queue, message.due, {}, due_of), messages_.size());
  }
  messages_.push_back(std::move(message));
}

void MessageLog::note_read(std::size_t receiver, std::size_t message, std::int64_t tick) {
  std::deque<std::size_t>& queue = waiting_[{receiver, message}];
  while (!queue.empty()) {
    MessageEvent& oldest = messages_[queue.front()];
    queue.pop_front();
    if (oldest.due == tick || sos_.messages[message].kept) {
      oldest.fate = MessageEvent::Fate::read;
      oldest.read = tick;
      return;
    }
  }
}

void MessageLog::note_absence(std::size_t receiver, std::int64_t tick) {
  const auto first = waiting_.lower_bound({receiver, 0});
  const auto end = waiting_.lower_bound({receiver + 1, 0});
  for (auto mailbox = first; mailbox != end; ++mailbox) {
    for (const std::size_t index : mailbox->second) {
      if (messages_[index].due >= tick) {
        messages_[index].fate = MessageEvent::Fate::undelivered;
      }
    }
  }
  waiting_.erase(first, end);
}

std::vector<MessageEvent> MessageLog::finish(std::int64_t last_tick) {
  for (MessageEvent& message : messages_) {
    if (message.fate == MessageEvent::Fate::under_way && message.due <= last_tick) {
      message.fate = MessageEvent::Fate::unread;
    }
  }
  return std::exchange(messages_, {});
}

}  // namespace sosie::engine
