// A queue by time of arrival, as a ring buffer with insertion from the back. Most messages arrive
// in the order in which they are sent, so few move. A slot that is not in use says so in the place
// of its tick. One look at a slot therefore tells whether a message is due, or whether there is
// room.

#include "engine/runtime/mailbox.hpp"

#include <algorithm>

namespace sosie::engine {
namespace {

/// All mailboxes without slots point here. It is never written.
constinit Word no_slots = Mailbox::missing_slot;

std::size_t size_in_bytes(Cell cells) {
  return static_cast<std::size_t>(cells) * sizeof(Word);
}

}  // namespace

Mailbox::Mailbox(Cell message_cells, bool keeps)
    : slots(&no_slots), width(static_cast<std::int32_t>(1 + message_cells)), is_kept(keeps) {}

void Mailbox::make_room(MailStorage& storage) {
  if (*slot(back) == free_slot) {
    return;
  }
  const Word count = back - front;
  const Word capacity = std::max<Word>(2 * count, 2);
  auto* const larger =
      static_cast<Word*>(storage.pool.allocate(size_in_bytes(capacity * width), alignof(Word)));
  for (Word at = 0; at < count; ++at) {
    std::copy_n(slot(front + at), width, larger + at * width);
  }
  for (Word at = count; at < capacity; ++at) {
    larger[at * width] = free_slot;
  }
  if (count > 0) {
    storage.pool.deallocate(slots, size_in_bytes(count * width), alignof(Word));
  }
  storage.cells += (capacity - count) * width;
  slots = larger;
  mask = capacity - 1;
  front = 0;
  back = count;
}

void Mailbox::put(Word arrival, const Word* message, MailStorage& storage) {
  make_room(storage);
  Word position = back++;
  for (; position != front && *slot(position - 1) > arrival; --position) {
    std::copy_n(slot(position - 1), width, slot(position));
  }
  Word* const entry = slot(position);
  entry[0] = arrival;
  for (Cell at = 1; at < width; ++at) {
    entry[at] = message[at - 1];
  }
  latest = std::max(latest, arrival);
}

bool Mailbox::take(Word tick, Word* message) {
  drop_expired(tick);
  Word* const entry = slot(front);
  if (front == back || entry[0] > tick) {
    return false;
  }
  for (Cell at = 1; at < width; ++at) {
    message[at - 1] = entry[at];
  }
  entry[0] = free_slot;
  ++front;
  return true;
}

void Mailbox::drop_before(Word tick) {
  while (front != back && *slot(front) < tick) {
    *slot(front++) = free_slot;
  }
}

void Mailbox::drop_after(Word tick) {
  while (front != back && *slot(back - 1) > tick) {
    *slot(--back) = free_slot;
  }
}

void Mailbox::transfer(Archive& archive, MailStorage& storage) {
  if (archive.is_restoring()) {
    clear();
  }
  Word count = back - front;
  archive.values(count);
  for (Word at = 0; at < count; ++at) {
    if (archive.is_restoring()) {
      make_room(storage);
      ++back;
    }
    archive.array(slot(front + at), static_cast<std::size_t>(width));
  }
}

}  // namespace sosie::engine
