#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/runtime/archive.hpp"
#include "engine/runtime/timed/slack.hpp"
#include "support/range.hpp"

namespace sosie::engine {

/// The event queue of a race, which holds at most one time for each party. Times are not negative.
class Agenda {
 public:
  struct Entry {
    double time = infinity;
    std::uint32_t party = 0;
  };

  explicit Agenda(std::size_t parties);

  /// An infinite time is none.
  [[gnu::always_inline]] void set(std::uint32_t party, double time) {
    erase(party);
    insert_newest();
    newest_time_ = times_[party] = to_word(time);
    newest_party_ = party;
  }

  [[gnu::always_inline]] void erase(std::uint32_t party) {
    if (times_[party] == never) {
      return;
    }
    if (party == newest_party_ && newest_time_ != never) {
      times_[party] = newest_time_ = never;
    } else {
      remove(party);
    }
  }

  /// Takes out the earliest entry and those that tie with it, and gives the bits of its time. They
  /// must be handed over or put back before the agenda is changed.
  [[gnu::always_inline]] Word take_earliest() {
    Word time = newest_time_;
    Word rest = tree_[root];
    std::uint32_t party = newest_party_;
    if (time < rest) {
      times_[party] = newest_time_ = never;
    } else if (rest == never) {
      return never;
    } else {
      party = party_of(rest);
      time = times_[party];
      rest = std::min(remove(party), newest_time_);
    }
    earliest_.front().time = as_real(time);
    earliest_.front().party = party;
    earliest_count_ = 1;
    return rest <= last_key_near(time) ? to_word(take_ties()) : time;
  }

  /// The entries that have been taken out, in the order of their parties.
  [[nodiscard]] std::span<const Entry> earliest() const {
    return {earliest_.data(), earliest_count_};
  }
  /// Likewise, and the caller sees to them.
  std::span<const Entry> hand_over_earliest() {
    const std::span<const Entry> entries = earliest();
    earliest_count_ = 0;
    return entries;
  }
  void put_back_earliest();

  /// A guess at the party that will be taken out next.
  [[nodiscard]] std::uint32_t likely_next() const { return party_of(tree_[root]); }
  void prefetch(std::uint32_t party) const {
    __builtin_prefetch(&times_[party]);
    __builtin_prefetch(&tree_[first_leaf_ + party]);
  }

  void clear();
  void transfer(Archive& archive);

 private:
  static constexpr Word never = std::bit_cast<Word>(infinity);
  /// The children of a node are the four from `4 * (node - 2)` on.
  static constexpr std::size_t root = 3;
  static constexpr std::size_t parent_of(std::size_t node) { return node / 4 + 2; }

  static double last_tie_of(double time) { return time + slack_at(time) / 2; }

  [[nodiscard]] std::uint32_t party_of(Word key) const {
    return static_cast<std::uint32_t>(key & party_bits_);
  }

  /// No entry that is earlier than this time or ties with it has a higher key.
  [[nodiscard]] Word last_key_near(Word time) const {
    // From the least time scale on, a tie spans fewer units in the last place than this.
    constexpr auto units = static_cast<Word>(2 * relative_slack * 0x1p53);
    if (time >= std::bit_cast<Word>(least_time_scale)) [[likely]] {
      return (time + units) | party_bits_;
    }
    return to_word(last_tie_of(as_real(time))) | party_bits_;
  }

  [[gnu::always_inline]] void insert_newest() {
    if (newest_time_ == never) {
      return;
    }
    const Word key = (newest_time_ & ~party_bits_) | newest_party_;
    Word* const tree = tree_.data();
    std::size_t node = first_leaf_ + newest_party_;
    tree[node] = key;
    while (node != root) {
      node = parent_of(node);
      const Word held = tree[node];
      tree[node] = key < held ? key : held;
    }
    newest_time_ = never;
  }

  /// Gives the least key that is left.
  [[gnu::always_inline]] Word remove(std::uint32_t party) {
    const auto lesser = [](Word one, Word other) { return one < other ? one : other; };
    Word* const tree = tree_.data();
    std::size_t node = first_leaf_ + party;
    Word least = never;
    times_[party] = tree[node] = never;
    while (node != root) {
      least = lesser(lesser(least, tree[node ^ 1U]), lesser(tree[node ^ 2U], tree[node ^ 3U]));
      node = parent_of(node);
      tree[node] = least;
    }
    return least;
  }

  double take_ties();

  Word party_bits_;
  std::size_t first_leaf_ = root + 1;
  std::vector<Word> tree_;
  std::vector<Word> times_;
  /// This entry is not in the tree.
  Word newest_time_ = never;
  std::uint32_t newest_party_ = 0;
  std::vector<Entry> earliest_;
  std::uint32_t earliest_count_ = 0;
};

}  // namespace sosie::engine
