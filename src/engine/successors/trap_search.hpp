#pragma once

#include <memory>
#include <span>

#include "engine/runtime/archive.hpp"
#include "engine/successors/trap_prover.hpp"

namespace sosie::engine {

/// Finds out that a run of a Markov chain is trapped: that nothing it can still reach matters to a
/// goal. Its answers depend on the run alone; what it remembers of other runs only saves time.
class TrapSearch {
 public:
  static constexpr Word shortest_interval = 24;

  /// The steps from one look at a run to the next. At even intervals, a run could go round a cycle
  /// many times before a state is seen twice.
  static constexpr Word interval_after(Word steps) {
    return shortest_interval + steps % 65'521 * 40'503 % 65'521 % shortest_interval;
  }

  /// `state` is where a run keeps its variables. It must outlive the search. The runs of one
  /// thread may share the prover.
  TrapSearch(std::shared_ptr<TrapProver> prover, std::span<const Word> state, bool can_transfer);

  /// Whether the run has been seen in this state before, so that a search is worth its cost. It is
  /// asked at step `shortest_interval` and then at least that far apart, and says yes at most once
  /// each time the steps double.
  bool has_revisited(Word steps, std::uint64_t run_key);
  bool is_trapped(std::size_t goal, Word steps) { return prover_->is_trapped(state_, goal, steps); }

  /// Forgets the states in which the last run was seen.
  void begin_run();
  void transfer(Archive& archive);

 private:
  /// Enters a hash in the table of recent states, and tells whether it was there.
  bool remember(std::uint64_t hash);

  std::shared_ptr<TrapProver> prover_;
  std::span<const Word> state_;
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
