#pragma once

#include <limits>
#include <memory_resource>
#include <span>

#include "engine/program/program.hpp"
#include "engine/runtime/archive.hpp"

namespace sosie::engine {

/// The storage of a run's mailboxes. It is kept from run to run, so a warm step allocates nothing.
struct MailStorage {
  std::pmr::unsynchronized_pool_resource pool;
  Cell cells = 0;  ///< in the slots of all mailboxes, whether they are in use or not
};

/// The messages of one type for one constituent, by tick of arrival and then in the order sent.
/// They lie in a ring of slots, each of which has the tick and then the message. Native code works
/// on these members too (jit/message_writer.cpp).
struct Mailbox {
  /// These stand in the place of a tick. As unsigned numbers, they are later than any.
  static constexpr Word free_slot = -1;
  static constexpr Word missing_slot = -2;
  /// As the value of `latest`, this makes native code leave every message to the runtime.
  static constexpr Word never = std::numeric_limits<Word>::max();

  /// It has no slots until the first message comes.
  explicit Mailbox(Cell message_cells, bool keeps = false);

  [[nodiscard]] Cell used_cells() const { return (back - front) * width; }

  void put(Word arrival, const Word* message, MailStorage& storage);
  /// Moves the oldest message that has arrived by `tick`, and is not gone, to `message`. Returns
  /// whether there is one.
  bool take(Word tick, Word* message);

  void drop_before(Word tick);
  void drop_after(Word tick);
  /// Drops what is gone by this tick because it is not kept.
  void drop_expired(Word tick) { drop_before(is_kept ? 0 : tick); }
  void clear() { drop_after(-1); }

  /// Calls `visit(arrival, message)` for each message, in order.
  template <typename Visitor>
  void for_each(const Visitor& visit) const {
    for (Word position = front; position != back; ++position) {
      const Word* const entry = slot(position);
      visit(entry[0], std::span(entry + 1, static_cast<std::size_t>(width - 1)));
    }
  }

  void transfer(Archive& archive, MailStorage& storage);

  Word* slots;
  Word mask = 0;  ///< one less than the number of slots, which is a power of two
  /// The messages are at the positions from `front` to before `back`, modulo the number of slots.
  Word front = 0;
  Word back = 0;
  Word latest = never;  ///< no message arrives after this tick
  std::int32_t width;   ///< of a slot, in cells
  bool is_kept;
  bool is_open = false;  ///< whether its owner is present

 private:
  [[nodiscard]] Word* slot(Word position) const { return slots + (position & mask) * width; }
  void make_room(MailStorage& storage);
};

/// The way that messages of one type take over one link.
struct Channel {
  Mailbox* mailbox = nullptr;
  /// A message arrives `delay` ticks after the tick in this cell.
  const Word* clock = nullptr;
  Word delay = 0;
  /// A message is lost if the top 53 bits of a draw are below this. If it is 0, nothing is drawn.
  std::uint64_t loss = 0;
  random::Stream stream = 0;

  bool draws_loss() { return loss != 0 && random::next(stream) >> 11U < loss; }
};

}  // namespace sosie::engine
