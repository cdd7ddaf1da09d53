// The other ranks' side of remote calls. Each call gets a thread and a flag that cancels it, so the
// main thread stays free to receive messages.

#include "runs/ranks/follower.hpp"

#include <deque>
#include <future>
#include <map>

#include "runs/ranks/message_pump.hpp"
#include "support/error.hpp"
#include "support/packing.hpp"

namespace sosie::ranks {
namespace {

class Follower {
 public:
  Follower(Transport& transport, const std::function<Offer(const std::string&)>& offer_for)
      : offer_for_(offer_for), pump_(transport, [this](RankMessage message) {
          const std::scoped_lock lock(mutex_);
          messages_.push_back(std::move(message));
          has_message_.notify_one();
        }) {}

  void run() {
    for (RankMessage message = next(); message.kind != RankMessage::Kind::quit; message = next()) {
      take(std::move(message));
    }
    for (auto& [ticket, task] : tasks_) {
      task.stop = true;
    }
    tasks_.clear();
    offer_ = {};
    pump_.send({0, RankMessage::Kind::gone});
  }

 private:
  struct Task {
    std::atomic<bool> stop = false;
    /// It waits for its thread when it is destroyed.
    std::future<void> end;
  };

  RankMessage next() {
    std::unique_lock lock(mutex_);
    has_message_.wait(lock, [&] { return !messages_.empty(); });
    RankMessage message = std::move(messages_.front());
    messages_.pop_front();
    return message;
  }

  void take(RankMessage message) {
    std::erase_if(tasks_, [](const auto& entry) {
      return entry.second.end.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (message.kind == RankMessage::Kind::start) {
      answer(message.ticket, [&](const Say& say) {
        offer_ = offer_for_(message.text);
        say(std::to_string(offer_.threads));
      });
    } else if (message.kind == RankMessage::Kind::call) {
      Task& task = tasks_[message.ticket];
      task.end = std::async(std::launch::async, [this, &task, call = std::move(message)] {
        answer(call.ticket, [&](const Say& say) { offer_.service(call.text, say, task.stop); });
      });
    } else if (const auto cancelled = tasks_.find(message.ticket); cancelled != tasks_.end()) {
      cancelled->second.stop = true;
    }
  }

  void answer(std::uint64_t ticket, const std::function<void(const Say&)>& work) {
    try {
      work([&](std::string reply) {
        pump_.send({0, RankMessage::Kind::reply, ticket, std::move(reply)});
      });
      pump_.send({0, RankMessage::Kind::end, ticket});
    } catch (const InputError& error) {
      pump_.send({0, RankMessage::Kind::error, ticket, packed(error.diagnostic())});
    } catch (const std::exception& error) {
      pump_.send({0, RankMessage::Kind::error, ticket, packed(Diagnostic(error.what()))});
    }
  }

  const std::function<Offer(const std::string&)>& offer_for_;
  Offer offer_;
  std::mutex mutex_;
  std::condition_variable has_message_;
  std::deque<RankMessage> messages_;
  MessagePump pump_;
  std::map<std::uint64_t, Task> tasks_;
};

}  // namespace

void follow(Transport& transport, const std::function<Offer(const std::string&)>& offer_for) {
  Follower(transport, offer_for).run();
}

}  // namespace sosie::ranks
