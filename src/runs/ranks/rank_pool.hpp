#pragma once

#include <atomic>
#include <deque>
#include <map>

#include "runs/ranks/message_pump.hpp"

namespace sosie::ranks {

/// The other ranks, as the leader sees them. A *worker slot* is one thread of a rank. Any thread
/// may use the pool after `begin`.
class RankPool {
 public:
  using Take = std::function<void(const std::string& reply)>;
  using IsStopping = std::function<bool()>;

  explicit RankPool(Transport& transport);
  RankPool(const RankPool&) = delete;
  RankPool& operator=(const RankPool&) = delete;
  /// Tells all ranks to quit, and waits until they have.
  ~RankPool();

  /// Has each rank make its service from the greeting. Throws as `call` does.
  void begin(const std::string& greeting, int own_threads);

  [[nodiscard]] int ranks() const { return ranks_; }
  /// The rank of each worker slot, without the leader's own slots.
  [[nodiscard]] const std::vector<int>& remote_slots() const { return remote_slots_; }
  [[nodiscard]] std::int64_t calls_made() const { return calls_made_; }

  /// Hands each reply to `take`. Once `is_stopping` says so, it cancels the call and returns.
  /// Throws `std::runtime_error` with the rank's message if its service has thrown.
  void call(int rank, std::string request, const Take& take, const IsStopping& is_stopping);

  /// Waits for a free worker slot, and holds it while `work` runs, which gets its rank. The
  /// leader's own worker slots come first.
  void with_worker_slot(const std::function<void(int rank)>& work);

 private:
  struct Mailbox {
    std::condition_variable has_message;
    std::deque<RankMessage> messages;
  };

  void deliver(RankMessage message);
  void converse(RankMessage first, const Take& take, const IsStopping& is_stopping);

  int ranks_;
  std::vector<int> remote_slots_;
  std::atomic<std::int64_t> calls_made_ = 0;

  std::mutex mutex_;
  std::condition_variable has_changed_;
  /// The ranks of the free worker slots, with the leader's at the back.
  std::deque<int> free_slots_;
  /// The mailboxes of the calls that are under way, by their tickets.
  std::map<std::uint64_t, Mailbox> mailboxes_;
  std::uint64_t next_ticket_ = 0;
  int gone_ = 0;
  /// It is declared last, since its thread uses all other members.
  MessagePump pump_;
};

}  // namespace sosie::ranks
