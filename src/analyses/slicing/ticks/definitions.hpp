#pragma once

#include <functional>
#include <map>

#include "analyses/slicing/ticks/memory.hpp"

namespace sosie::slicing {

/// The reaching definitions of each slot, while one behaviour is walked from top to bottom.
class Definitions {
 public:
  /// A place where paths meet. Junctions close in the reverse order of their opening.
  using Junction = std::size_t;

  Definitions(Memory& memory, Dependences& graph) : memory_(memory), graph_(graph) {}

  /// Walks a behaviour. Each slot that is not local starts with its hub as its value, and the hub
  /// comes to need the slot's final value.
  void behaviour(Phase phase, const std::function<void()>& walk);
  [[nodiscard]] Phase phase() const { return phase_; }

  Node read(Slot slot);
  void write(Slot slot, Node value);

  Junction open();
  /// Records that the current path leads to the junction. `jump` also ends the path.
  void arrive(Junction junction);
  void jump(Junction junction);
  /// Merges the current path into the junction, and continues from there.
  void close(Junction junction);
  [[nodiscard]] bool is_reachable() const { return is_reachable_; }

  /// Walks a path that ends at the junction, and then restores the current definitions.
  void side_path(Junction junction, const std::function<void()>& walk);
  /// Walks code that may be skipped.
  void maybe(const std::function<void()>& walk);
  /// Walks a loop body, which runs any number of times. `walk` gets the junction at the end of an
  /// iteration.
  void repeat(const std::function<void(Junction)>& walk);

 private:
  struct Definition {
    Node value = Dependences::nothing;
    std::uint64_t time = 0;  ///< 0 for the value with which the behaviour starts
  };

  struct Change {
    Slot slot = 0;
    Definition before;
  };

  /// The values that a slot has on the paths that reached a junction: their join, and the latest.
  struct Merge {
    Node all = Dependences::nothing;
    Node last = Dependences::nothing;
  };

  struct JoinPoint {
    std::size_t undo_depth = 0;
    std::size_t log_start = 0;
    std::size_t log_seen = 0;
    int arrivals = 0;
    std::map<Slot, Merge> merges = {};
  };

  struct Loop {
    std::uint64_t time = 0;
    /// For each slot, the phi node for its value at the start of an iteration. The values from
    /// earlier iterations are added when the loop closes.
    std::unordered_map<Slot, Node> heads = {};
  };

  Definition& current(Slot slot);
  Node resolve(Slot slot, const Definition& definition);
  void undo_to(std::size_t depth);
  /// Closes the innermost junction: restores the definitions from when it was opened, and returns
  /// the values that reached it.
  std::map<Slot, Merge> pop_junction();

  Memory& memory_;
  Dependences& graph_;
  Phase phase_ = Phase::start;
  bool is_reachable_ = true;
  std::uint64_t clock_ = 0;
  std::vector<Definition> current_;
  std::vector<Change> undo_;
  /// Every change, including those that undo others, so that a junction can find the slots that
  /// changed since the last arrival.
  std::vector<Change> log_;
  std::vector<JoinPoint> junctions_;
  std::vector<Loop> loops_;
};

}  // namespace sosie::slicing
