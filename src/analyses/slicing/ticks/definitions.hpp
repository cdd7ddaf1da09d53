#pragma once

#include <functional>
#include <map>

#include "analyses/slicing/ticks/memory.hpp"

namespace sosie::slicing {

/// Which writes a read may see, while one behaviour is walked from top to bottom.
///
/// It holds one node for each slot. Where paths meet, a slot that has changed on any of them gets a
/// node that needs its values on all, as in static single assignment. Only changed slots are ever
/// looked at, so the work follows the number of writes, and not writes times branches.
class Definitions {
 public:
  /// A place where paths meet. Junctions close in the reverse order of their opening.
  using Junction = std::size_t;

  Definitions(Memory& memory, Dependences& graph) : memory_(memory), graph_(graph) {}

  /// Walks a behaviour. It starts with the hubs, and they get what it leaves.
  void behaviour(Phase phase, const std::function<void()>& walk);
  [[nodiscard]] Phase phase() const { return phase_; }

  Node read(Slot slot);
  void write(Slot slot, Node value);

  Junction open();
  /// The present path leads to the junction. `jump` also ends the path.
  void arrive(Junction junction);
  void jump(Junction junction);
  /// Goes on from the junction, to which the present path leads too.
  void close(Junction junction);
  [[nodiscard]] bool is_reachable() const { return is_reachable_; }

  /// A path that leads to the junction, after which the present one goes on as it was.
  void side_path(Junction junction, const std::function<void()>& walk);
  /// Code that may be skipped.
  void maybe(const std::function<void()>& walk);
  /// Code that runs any number of times. It is given the junction at the end of a round.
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

  /// The values with which a slot has arrived.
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
    /// What a slot may hold when a round starts. A head gets later rounds when the loop closes.
    std::unordered_map<Slot, Node> heads = {};
  };

  Definition& current(Slot slot);
  Node resolve(Slot slot, const Definition& definition);
  void undo_to(std::size_t depth);
  /// Returns to the state in which the last junction was opened, and gives what arrived there.
  std::map<Slot, Merge> take_last();

  Memory& memory_;
  Dependences& graph_;
  Phase phase_ = Phase::start;
  bool is_reachable_ = true;
  std::uint64_t clock_ = 0;
  std::vector<Definition> current_;
  std::vector<Change> undo_;
  /// Every change, undoings included, so that a junction can see what is new since it last looked.
  std::vector<Change> log_;
  std::vector<JoinPoint> junctions_;
  std::vector<Loop> loops_;
};

}  // namespace sosie::slicing
