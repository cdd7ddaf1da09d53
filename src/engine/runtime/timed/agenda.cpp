// An indexed binary heap. Each party knows its position in the heap, so its time can be changed or
// removed in logarithmic time.

#include "engine/runtime/timed/agenda.hpp"

#include <utility>

namespace sosie::engine {

void Agenda::settle(std::size_t hole, Entry entry) {
  const auto fill = [&](std::size_t from) {
    heap_[hole] = heap_[from];
    positions_[heap_[hole].party] = static_cast<std::uint32_t>(hole);
    hole = from;
  };
  while (hole > 0 && entry.time < heap_[(hole - 1) / 2].time) {
    fill((hole - 1) / 2);
  }
  for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
    if (child + 1 < heap_.size()) {
      child += heap_[child + 1].time < heap_[child].time ? 1U : 0U;
    }
    if (entry.time <= heap_[child].time) {
      break;
    }
    fill(child);
  }
  heap_[hole] = entry;
  positions_[entry.party] = static_cast<std::uint32_t>(hole);
}

void Agenda::set(std::uint32_t party, double time) {
  if (positions_[party] == no_position) {
    positions_[party] = static_cast<std::uint32_t>(heap_.size());
    heap_.emplace_back();
  }
  settle(positions_[party], {time, party});
}

void Agenda::remove(std::uint32_t party) {
  const std::size_t hole = std::exchange(positions_[party], no_position);
  const Entry last = heap_.back();
  heap_.pop_back();
  if (hole < heap_.size()) {
    settle(hole, last);
  }
}

void Agenda::clear() {
  for (const Entry& entry : heap_) {
    positions_[entry.party] = no_position;
  }
  heap_.clear();
}

void Agenda::transfer(Archive& archive) {
  archive.list(heap_);
  archive.list(positions_);
}

void PartySet::transfer(Archive& archive) {
  if (archive.is_restoring()) {
    clear();
  }
  archive.values(size_);
  archive.array(members_.data(), size_);
  for (std::uint32_t position = 0; position < size_; ++position) {
    positions_[members_[position]] = position;
  }
}

}  // namespace sosie::engine
