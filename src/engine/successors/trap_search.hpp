#pragma once

#include <limits>
#include <span>
#include <string>
#include <unordered_map>

#include "engine/runtime/archive.hpp"
#include "engine/successors/chain_generator.hpp"

namespace sosie::engine {

/// A signature says what a state means to an undecided goal. Besides these three it may be a bit
/// set of atoms: a state whose signature differs from the current state's could decide the goal.
namespace signature {

constexpr Word open = 0;
constexpr Word fails = -1;    ///< the goal fails in this state
constexpr Word matters = -2;  ///< the goal succeeds here, or its value changes

}  // namespace signature

/// Finds out that a run of a Markov chain is trapped: that nothing it can still reach matters to a
/// goal. Its answers depend on the run alone; what it remembers of other runs only saves time.
class TrapSearch {
 public:
  static constexpr Word shortest_interval = 24;

  /// `state` is where a run keeps its variables. It and the code must outlive the search.
  TrapSearch(SuccessorCode& code, std::span<const Word> state, bool can_transfer);

  /// Whether the run has been seen in this state before, so that a search is worth its cost. It is
  /// asked at step `shortest_interval` and then at least that far apart, and says yes at most once
  /// each time the steps double.
  bool has_revisited(Word steps, std::uint64_t run_key);
  /// The search is given a budget in proportion to `steps`.
  bool is_trapped(std::size_t goal, Word steps);

  /// Forgets the states in which the last run was seen.
  void begin_run();
  void transfer(Archive& archive);

 private:
  static constexpr Word never = std::numeric_limits<Word>::max();

  /// Bounds on the number of transitions that a search must follow to prove a state trapped.
  struct Cost {
    Word at_least = 0;
    Word at_most = never;
  };
  /// A packed state and then the goal's number, as bytes.
  using Key = std::string;
  struct Search;

  [[nodiscard]] static Key key_of(std::size_t goal, PackedState state);
  /// Enters a hash in the table of recent states, and tells whether it was there.
  bool remember(std::uint64_t hash);
  bool search(std::size_t goal, const Key& start, Word budget);
  void expand(const Key& state, Search& search);

  ChainGenerator generator_;
  std::span<const Word> state_;
  std::vector<std::uint64_t> packed_;
  std::unordered_map<Key, Cost> known_;
  /// A hash table of the states in which this run was seen.
  std::vector<std::uint64_t> recent_states_;
  /// A search that can be transferred lists the slots that it uses, and sets them back to 0. Any
  /// other saves that work by adding a new mark to the entries of each run.
  bool can_transfer_;
  std::vector<std::size_t> used_slots_;
  std::uint64_t mark_ = 0;
  Word next_search_ = 0;
};

}  // namespace sosie::engine
