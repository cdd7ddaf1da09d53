// A tournament tree with four children to a node. Each party has a leaf, and each node holds the
// least key below it. The path from a leaf to the root is fixed, so a change takes a few minima and
// no branch that depends on the times.
//
// The bits of times that are not negative are ordered as integers. A key is such a time whose last
// bits are replaced by the party, so that the root names the winner. Keys can so misorder only
// times that are very close. Those are all taken out, and compared exactly.
//
// The newest entry stays outside the tree until the next one comes. A process that is much faster
// than the others then never enters it, and the processor can begin the next step before the last
// draw is complete.

#include "engine/runtime/timed/agenda.hpp"

#include <bit>

namespace sosie::engine {

Agenda::Agenda(std::size_t parties)
    : party_bits_(static_cast<Word>(std::bit_ceil(parties)) - 1),
      times_(parties),
      earliest_(parties + 1) {
  std::size_t leaves = 4;
  while (leaves < parties) {
    first_leaf_ += leaves;
    leaves *= 4;
  }
  // A leaf needs its three siblings.
  tree_.resize(first_leaf_ + (parties / 4 + 1) * 4);
  clear();
}

double Agenda::take_ties() {
  insert_newest();
  double first = earliest_.front().time;
  const Word last_key = std::min(last_key_near(to_word(first)), never - 1);
  while (tree_[root] <= last_key) {
    const std::uint32_t party = party_of(tree_[root]);
    const double time = as_real(times_[party]);
    earliest_[earliest_count_++] = {time, party};
    first = std::min(first, time);
    remove(party);
  }
  std::uint32_t ties = 0;
  for (const Entry& entry : earliest()) {
    if (entry.time <= last_tie_of(first)) {
      earliest_[ties++] = entry;
    } else {
      set(entry.party, entry.time);
    }
  }
  earliest_count_ = ties;
  std::ranges::sort(std::span(earliest_).first(ties), {}, &Entry::party);
  return first;
}

void Agenda::put_back_earliest() {
  for (const auto& [time, party] : hand_over_earliest()) {
    set(party, time);
  }
}

void Agenda::clear() {
  std::ranges::fill(tree_, never);
  std::ranges::fill(times_, never);
  newest_time_ = never;
  earliest_count_ = 0;
}

void Agenda::transfer(Archive& archive) {
  archive.list(tree_);
  archive.list(times_);
  archive.values(newest_time_, newest_party_, earliest_count_);
  archive.array(earliest_.data(), earliest_count_);
}

}  // namespace sosie::engine
