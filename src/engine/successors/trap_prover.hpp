#pragma once

#include <limits>
#include <span>
#include <string>
#include <unordered_map>

#include "engine/successors/chain_generator.hpp"

namespace sosie::engine {

/// A signature says what a state means to an undecided goal. Besides these three it may be a bit
/// set of atoms: a state whose signature differs from the current state's could decide the goal.
namespace signature {

constexpr Word open = 0;
constexpr Word fails = -1;    ///< the goal fails in this state
constexpr Word matters = -2;  ///< the goal succeeds here, or its value changes

}  // namespace signature

/// Proves that nothing that a state of a Markov chain can reach matters to a goal. What it
/// remembers of earlier proofs only saves time.
class TrapProver {
 public:
  /// The code must outlive it.
  explicit TrapProver(SuccessorCode& code) : generator_(code) {}

  /// The search is given a budget in proportion to `steps`.
  bool is_trapped(std::span<const Word> state, std::size_t goal, Word steps);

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
  bool search(std::size_t goal, const Key& start, Word budget);
  void expand(const Key& state, Search& search);

  ChainGenerator generator_;
  std::vector<std::uint64_t> packed_;
  std::unordered_map<Key, Cost> known_;
};

}  // namespace sosie::engine
