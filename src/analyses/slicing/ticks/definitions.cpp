// Reaching definitions for structured code, built in one pass as in static single assignment form.
//
// Each slot has one current node. Where paths meet, a slot that changed on any of them gets a phi
// node, which needs its values on all. In a loop, a slot gets its phi node when it is first used,
// and the back edge is added when the loop closes, so no fixed point is iterated. An undo log
// restores the definitions after a branch. Only changed slots are visited, so the work follows the
// number of writes, and not writes times branches.

#include "analyses/slicing/ticks/definitions.hpp"

#include <algorithm>
#include <utility>

namespace sosie::slicing {

void Definitions::behaviour(Phase phase, const std::function<void()>& walk) {
  phase_ = phase;
  is_reachable_ = true;
  const Junction end = open();
  walk();
  arrive(end);
  for (const auto& [slot, merge] : pop_junction()) {
    if (!memory_.is_local(slot)) {
      graph_.need(memory_.hub(slot, phase), merge.all);
    }
  }
}

Definitions::Definition& Definitions::current(Slot slot) {
  if (slot >= current_.size()) {
    current_.resize(2 * std::size_t{slot});
  }
  return current_[slot];
}

// A value from before a loop is certain only in its first iteration, so it is read through the phi
// node of each loop that was entered since.
Node Definitions::resolve(Slot slot, const Definition& definition) {
  const bool is_from_outside = definition.time == 0 && !memory_.is_local(slot);
  Node value = is_from_outside ? memory_.hub(slot, phase_) : definition.value;
  const auto later = std::ranges::upper_bound(loops_, definition.time, {}, &Loop::time);
  for (Loop& loop : std::ranges::subrange(later, loops_.end())) {
    Node& head = loop.heads[slot];
    if (head == Dependences::nothing) {
      head = graph_.add();
      graph_.need(head, value);
    }
    value = head;
  }
  return value;
}

Node Definitions::read(Slot slot) {
  return resolve(slot, current(slot));
}

void Definitions::write(Slot slot, Node value) {
  const Change change{slot, std::exchange(current(slot), {value, ++clock_})};
  graph_.require_room(log_.size());
  undo_.push_back(change);
  log_.push_back(change);
}

void Definitions::undo_to(std::size_t depth) {
  for (; undo_.size() > depth; undo_.pop_back()) {
    const auto& [slot, before] = undo_.back();
    log_.push_back({slot, std::exchange(current(slot), before)});
  }
}

Definitions::Junction Definitions::open() {
  junctions_.push_back({undo_.size(), log_.size(), log_.size()});
  return junctions_.size() - 1;
}

void Definitions::arrive(Junction junction) {
  if (!is_reachable_) {
    return;
  }
  JoinPoint& join_point = junctions_[junction];
  for (; join_point.log_seen < log_.size(); ++join_point.log_seen) {
    const auto& [slot, before] = log_[join_point.log_seen];
    const auto [entry, is_new] = join_point.merges.try_emplace(slot);
    Merge& merge = entry->second;
    if (is_new && join_point.arrivals > 0) {
      // This is the slot's first change, so the paths that arrived earlier had the value from
      // before it.
      merge.all = merge.last = resolve(slot, before);
    }
    if (const Node value = read(slot); value != merge.last) {
      merge = {graph_.join(merge.all, value), value};
    }
  }
  ++join_point.arrivals;
}

void Definitions::jump(Junction junction) {
  arrive(junction);
  is_reachable_ = false;
}

std::map<Slot, Definitions::Merge> Definitions::pop_junction() {
  JoinPoint join_point = std::move(junctions_.back());
  junctions_.pop_back();
  undo_to(join_point.undo_depth);
  // These changes cancel out and can leave the log, unless a jump has made an outer junction read
  // some of them.
  if (std::ranges::all_of(junctions_, [&](const JoinPoint& outer) {
        return outer.log_seen <= join_point.log_start;
      })) {
    log_.resize(join_point.log_start);
  }
  is_reachable_ = join_point.arrivals > 0;
  return std::move(join_point.merges);
}

void Definitions::close(Junction junction) {
  if (junctions_[junction].arrivals == 0) {
    junctions_.pop_back();
    return;
  }
  arrive(junction);
  for (const auto& [slot, merge] : pop_junction()) {
    write(slot, merge.all);
  }
}

void Definitions::side_path(Junction junction, const std::function<void()>& walk) {
  const std::size_t depth = undo_.size();
  walk();
  arrive(junction);
  undo_to(depth);
  is_reachable_ = true;
}

void Definitions::maybe(const std::function<void()>& walk) {
  const Junction end = open();
  arrive(end);
  walk();
  close(end);
}

void Definitions::repeat(const std::function<void(Junction)>& walk) {
  loops_.push_back({++clock_});
  const Junction round_end = open();
  walk(round_end);
  arrive(round_end);
  std::map<Slot, Merge> merges = pop_junction();
  for (auto& [slot, merge] : merges) {
    const Node head = read(slot);
    graph_.need(head, std::exchange(merge.all, head));
  }
  loops_.pop_back();
  for (const auto& [slot, merge] : merges) {
    write(slot, merge.all);
  }
  is_reachable_ = true;
}

}  // namespace sosie::slicing
