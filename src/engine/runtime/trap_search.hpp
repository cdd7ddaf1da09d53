#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "engine/interpret/interpreter.hpp"
#include "engine/program/layout.hpp"

namespace sosie::engine {

/// What a state means to an undecided goal. Other signatures are bit sets of atoms: a state whose
/// signature differs from that of the run's current state could decide the goal.
namespace signature {

constexpr Word open = 0;
constexpr Word dead_end = -1;  ///< the goal fails here
constexpr Word alive = -2;     ///< the goal succeeds, or gains something, here

}  // namespace signature

/// Finds out that a run of a Markov chain is trapped: that nothing it can still reach matters to a
/// goal. Its answers depend on the run alone; what it remembers of other runs only saves time.
class TrapSearch {
 public:
  /// Each run of `successor` takes one transition from the state in its variables. It leaves the
  /// signature of that state in the value cell of each pending goal.
  TrapSearch(const Program& successor, Cell first_variable, std::size_t variables);

  static constexpr Word shortest_interval = 24;

  /// Called at step `shortest_interval`, and then at least that far apart. True, at most once each
  /// time the steps double, if the run seems to go round in circles, so that a search is worth its
  /// cost.
  bool is_circling(std::span<const Word> state, Word steps, std::uint64_t run_key);
  /// The search is given a budget in proportion to `steps`.
  bool is_trapped(std::size_t goal, std::span<const Word> state, Word steps);

 private:
  static constexpr Word never = std::numeric_limits<Word>::max();

  /// Bounds on the transitions that it takes to prove a state trapped.
  struct Cost {
    Word at_least = 0;
    Word at_most = never;
  };
  /// The goal's number and the variables, as bytes.
  using Key = std::string;

  [[nodiscard]] static Key key_of(std::size_t goal, std::span<const Word> state);
  bool search(std::size_t goal, const Key& start, Word budget);
  /// The signature of `from`, or none on a fault. Leaves a successor in `variables_`.
  std::optional<Word> step(std::size_t goal, const Key& from);

  std::vector<Word> memory_;
  std::span<Word> variables_;
  Interpreter interpreter_;
  std::unordered_map<Key, Cost> known_;
  std::vector<std::uint64_t> recent_states_;
  Word next_search_ = 0;
  std::uint64_t attempt_ = 0;
};

}  // namespace sosie::engine
