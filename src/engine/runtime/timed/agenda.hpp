#pragma once

#include <algorithm>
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
    times_[party] = time;
    newest_ = {time, party};
  }

  [[gnu::always_inline]] void erase(std::uint32_t party) {
    if (times_[party] == infinity) {
      return;
    }
    if (party == newest_.party && newest_.time < infinity) {
      times_[party] = newest_.time = infinity;
    } else {
      remove(party);
    }
  }

  /// Takes out the earliest entry and those that tie with it, and gives its time. One of the next
  /// two methods must follow before any other.
  [[gnu::always_inline]] double take_earliest() {
    earliest_count_ = 1;
    if (tree_[root] > last_key_near(newest_.time)) {
      const double time = newest_.time;
      earliest_.front().time = time;
      earliest_.front().party = newest_.party;
      times_[newest_.party] = newest_.time = infinity;
      return time;
    }
    insert_newest();
    if (tree_[root] == infinity) {
      earliest_count_ = 0;
      return infinity;
    }
    const double time = take_root(earliest_.front());
    return tree_[root] <= last_key_near(time) ? take_ties() : time;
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

  void clear();
  void transfer(Archive& archive);

 private:
  /// The children of a node are the four from `4 * (node - 2)` on.
  static constexpr std::size_t root = 3;
  static constexpr std::size_t parent_of(std::size_t node) { return node / 4 + 2; }

  static double last_tie_of(double time) { return time + slack_at(time) / 2; }
  /// No entry that is earlier than this time or ties with it has a higher key. For an infinite time
  /// the result is no number, and so compares with none.
  [[nodiscard]] double last_key_near(double time) const {
    return as_real(to_word(last_tie_of(time)) | party_bits_);
  }

  [[gnu::always_inline]] void insert_newest() {
    if (newest_.time == infinity) {
      return;
    }
    const double key = as_real((to_word(newest_.time) & ~party_bits_) | newest_.party);
    double* const tree = tree_.data();
    std::size_t node = first_leaf_ + newest_.party;
    tree[node] = key;
    do {
      node = parent_of(node);
      tree[node] = std::min(key, tree[node]);
    } while (node != root);
    newest_.time = infinity;
  }

  [[gnu::always_inline]] void remove(std::uint32_t party) {
    double* const tree = tree_.data();
    std::size_t node = first_leaf_ + party;
    double least = infinity;
    times_[party] = tree[node] = infinity;
    do {
      least =
          std::min(least, std::min(std::min(tree[node ^ 1U], tree[node ^ 2U]), tree[node ^ 3U]));
      node = parent_of(node);
      tree[node] = least;
    } while (node != root);
  }

  [[gnu::always_inline]] double take_root(Entry& entry) {
    const auto party = static_cast<std::uint32_t>(to_word(tree_[root]) & party_bits_);
    const double time = times_[party];
    entry.time = time;
    entry.party = party;
    remove(party);
    return time;
  }

  double take_ties();

  Word party_bits_;
  std::size_t first_leaf_ = root + 1;
  std::vector<double> tree_;
  std::vector<double> times_;
  Entry newest_;  ///< it is not in the tree
  std::vector<Entry> earliest_;
  std::uint32_t earliest_count_ = 0;
};

}  // namespace sosie::engine
