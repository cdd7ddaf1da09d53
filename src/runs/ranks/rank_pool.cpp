// The leader's side of remote calls. Each call has a ticket, by which the message pump sorts the
// replies into the mailbox of the thread that waits for them.

#include "runs/ranks/rank_pool.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "support/packing.hpp"

namespace sosie::ranks {
namespace {

constexpr std::chrono::milliseconds stop_poll_interval{5};

/// Calls a function when its scope is left, in whichever way.
template <typename Work>
class AtExit {
 public:
  explicit AtExit(Work work) : work_(std::move(work)) {}
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;
  ~AtExit() { work_(); }

 private:
  Work work_;
};

}  // namespace

RankPool::RankPool(Transport& transport)
    : ranks_(transport.size()),
      pump_(transport, [this](RankMessage message) { deliver(std::move(message)); }) {}

RankPool::~RankPool() {
  for (int rank = 1; rank < ranks_; ++rank) {
    pump_.send({rank, RankMessage::Kind::quit});
  }
  // What the ranks still send for cancelled calls must be received, or they could not end.
  std::unique_lock lock(mutex_);
  has_changed_.wait(lock, [&] { return gone_ == ranks_ - 1; });
}

void RankPool::begin(const std::string& greeting, int own_threads) {
  for (int rank = 1; rank < ranks_; ++rank) {
    converse(
        {rank, RankMessage::Kind::start, 0, greeting},
        [&](const std::string& threads) {
          remote_slots_.insert(remote_slots_.end(), std::stoul(threads), rank);
        },
        [] { return false; });
  }
  free_slots_.assign(remote_slots_.begin(), remote_slots_.end());
  free_slots_.insert(free_slots_.end(), static_cast<std::size_t>(own_threads), 0);
}

void RankPool::deliver(RankMessage message) {
  const std::scoped_lock lock(mutex_);
  if (message.kind == RankMessage::Kind::gone) {
    ++gone_;
    has_changed_.notify_all();
  } else if (const auto found = mailboxes_.find(message.ticket); found != mailboxes_.end()) {
    found->second.messages.push_back(std::move(message));
    found->second.has_message.notify_one();
  }
}

void RankPool::call(int rank, std::string request, const Take& take,
                    const IsStopping& is_stopping) {
  ++calls_made_;
  converse({rank, RankMessage::Kind::call, 0, std::move(request)}, take, is_stopping);
}

void RankPool::converse(RankMessage first, const Take& take, const IsStopping& is_stopping) {
  const int rank = first.rank;
  std::unique_lock lock(mutex_);
  const std::uint64_t ticket = first.ticket = next_ticket_++;
  Mailbox& mailbox = mailboxes_[ticket];
  lock.unlock();
  bool is_over = false;
  const AtExit close([&] {
    if (!is_over) {
      pump_.send({rank, RankMessage::Kind::cancel, ticket});
    }
    const std::scoped_lock held(mutex_);
    mailboxes_.erase(ticket);
  });

  pump_.send(std::move(first));
  for (bool is_last_poll = false; !is_over && !is_last_poll;) {
    // Replies that have already come are taken even when the job is stopping.
    is_last_poll = is_stopping();
    lock.lock();
    mailbox.has_message.wait_for(lock, stop_poll_interval,
                                 [&] { return is_last_poll || !mailbox.messages.empty(); });
    const std::deque<RankMessage> messages = std::exchange(mailbox.messages, {});
    lock.unlock();
    for (const RankMessage& message : messages) {
      is_over = message.kind != RankMessage::Kind::reply;
      if (message.kind == RankMessage::Kind::error) {
        const auto error = unpacked_whole<Diagnostic>(message.text);
        throw std::runtime_error(fmt::format("rank {} cannot work: {}", rank, render(error)));
      }
      if (!is_over) {
        take(message.text);
      }
    }
  }
}

void RankPool::with_worker_slot(const std::function<void(int)>& work) {
  std::unique_lock lock(mutex_);
  has_changed_.wait(lock, [&] { return !free_slots_.empty(); });
  const int rank = free_slots_.back();
  free_slots_.pop_back();
  lock.unlock();
  const AtExit release([&] {
    const std::scoped_lock held(mutex_);
    free_slots_.insert(rank == 0 ? free_slots_.end() : free_slots_.begin(), rank);
    has_changed_.notify_one();
  });
  work(rank);
}

}  // namespace sosie::ranks
