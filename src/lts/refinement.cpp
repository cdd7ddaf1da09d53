// Strong and branching bisimulation by partition refinement with signatures (Blom and Orzan). A
// state's signature is the set of pairs (label, block) that it reaches in one step; for branching
// bisimulation, also after inert steps, which are internal steps within its block. Blocks are split
// by signature until none splits, which leaves the coarsest bisimulation.
//
// Only the signatures of dirty states are computed. A state is dirty if it reaches a block that is
// new since its own was last split. The clean states of a block still share a signature, which no
// dirty state has. The largest part of a full split keeps the block's number, so such splits
// renumber a state at most log n times. Blocks that were cheap to split go first, so that a state
// with many transitions is not examined again after each split along a long chain.
//
// Signatures are inductive, as in Blom and van de Pol (2009): an inert step is represented by the
// number of its target's signature, and a state that adds nothing to that signature shares it.
//
// Every state that reaches a dirty one by inert steps is dirty too. In a model such as a lossy
// buffer, each state that leaves a block would thus make the whole block dirty. So `split_bottom`
// first tries to split off a few complete parts, starting from the states without inert steps.

#include "lts/refinement.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <queue>

#include "lts/sequence_table.hpp"

namespace sosie::lts {
namespace {

using Entry = std::uint64_t;

/// The label of an inert step in a signature. It sorts after all real labels.
constexpr Label inert = std::numeric_limits<Label>::max();
/// The number of the part that holds a block's clean states. The part of a dirty state is its
/// signature's number plus one.
constexpr State clean_part = 0;

Entry entry_of(Label label, State block) {
  return Entry{label} << 32U | block;
}

class Refiner {
 public:
  Refiner(const Graph& graph, Bisimulation kind)
      : graph_(graph),
        is_branching_(kind == Bisimulation::branching),
        by_visible_step_(graph, Predecessors::Of::visible_steps),
        by_internal_step_(graph, Predecessors::Of::internal_steps),
        states_(graph.size()),
        places_(graph.size()),
        blocks_{{.begin = 0, .dirty = 0, .end = graph.size()}} {
    std::iota(states_.begin(), states_.end(), 0);
    for (State state = 0; state < graph.size(); ++state) {
      places_[state].position = state;
    }
    waiting_[0].push(0);
  }

  Partition run(const Budget& budget) {
    const auto has_block = [](const std::queue<State>& queue) { return !queue.empty(); };
    for (auto* queue = waiting_.begin(); queue != waiting_.end();
         queue = std::ranges::find_if(waiting_, has_block)) {
      budget.poll();
      const State block = queue->front();
      queue->pop();
      split(block);
    }
    std::ranges::transform(places_, states_.begin(), &BlockPosition::block);
    return {std::move(states_), static_cast<State>(blocks_.size())};
  }

 private:
  /// A range of `states_`, with the dirty states at its end.
  struct Block {
    State begin;
    State dirty;
    State end;
    std::uint32_t cost = 0;  ///< the logarithm of the work of its last split
  };

  struct BlockPosition {
    State block = 0;
    State position = 0;
  };

  /// What a state waits for in `split_bottom` before its part can be computed.
  struct Awaited {
    std::uint32_t steps;  ///< inert steps whose targets have no part yet
    State least_part;     ///< the highest part of the other inert successors
  };

  void make_dirty(State state) {
    BlockPosition& place = places_[state];
    Block& block = blocks_[place.block];
    if (place.position >= block.dirty || block.end - block.begin == 1) {
      return;
    }
    if (block.dirty == block.end) {
      waiting_.at(block.cost).push(place.block);
    }
    const State other = states_[--block.dirty];
    std::swap(states_[place.position], states_[block.dirty]);
    std::swap(place.position, places_[other].position);
  }

  void propagate_dirty(State block) {
    for (State at = blocks_[block].end; at-- > blocks_[block].dirty;) {
      for (const State source : by_internal_step_[states_[at]]) {
        if (places_[source].block == block) {
          make_dirty(source);
        }
      }
    }
  }

  /// Returns the index of a state among the dirty ones of its block. It counts from the end, so it
  /// does not change as more states become dirty.
  [[nodiscard]] State rank_of(const BlockPosition& place) const {
    return blocks_[place.block].end - 1 - place.position;
  }

  void queue_bottom_up(State state) {
    const auto stays = [&](const Transition& step) {
      return places_[step.target].block == places_[state].block;
    };
    const auto steps = static_cast<std::uint32_t>(
        std::ranges::count_if(with_label(graph_.from(state), internal), stays));
    parts_.push_back(clean_part);
    awaited_.push_back({steps, clean_part});
    if (steps == 0) {
      dirty_.push_back(state);
    }
  }

  /// Computes parts from the dirty states without inert steps upwards, each state after all its
  /// inert successors. Returns whether it could split off complete parts before that became too
  /// costly.
  bool split_bottom(State block) {
    const Block whole = blocks_[block];
    const State size = whole.end - whole.begin;
    if (whole.end - whole.dirty > size / 4) {
      return false;
    }
    signatures_.clear();
    dirty_.clear();
    parts_.clear();
    awaited_.clear();
    for (State at = whole.end; at-- > whole.dirty;) {
      queue_bottom_up(states_[at]);
    }
    for (State done = 1; done <= dirty_.size() && done <= size / 2; ++done) {
      pass_up(dirty_[done - 1], block);
      if (std::has_single_bit(done) && split_off_complete_parts(block, whole.end - whole.dirty)) {
        return true;
      }
    }
    return false;
  }

  void pass_up(State state, State block) {
    const State part = part_of(state, block);
    parts_[rank_of(places_[state])] = part;
    for (const State source : by_internal_step_[state]) {
      if (places_[source].block != block) {
        continue;
      }
      if (places_[source].position < blocks_[block].dirty) {
        make_dirty(source);
        queue_bottom_up(source);
      }
      Awaited& awaited = awaited_[rank_of(places_[source])];
      awaited.least_part = std::max(awaited.least_part, part);
      if (--awaited.steps == 0) {
        dirty_.push_back(source);
      }
    }
  }

  /// Splits off the complete parts, if they are worth the work that is discarded. No state has a
  /// lower part than its inert successors, so a part is complete if every waiting state has an
  /// inert successor in a higher one.
  bool split_off_complete_parts(State block, State first_dirty_states) {
    State open_part = no_state;
    for (std::size_t rank = 0; rank < parts_.size(); ++rank) {
      open_part =
          parts_[rank] == clean_part ? std::min(open_part, awaited_[rank].least_part) : open_part;
    }
    const auto is_whole = [&](State part) { return part != clean_part && part < open_part; };
    const auto taken = static_cast<std::size_t>(std::ranges::count_if(parts_, is_whole));
    constexpr std::size_t waste_for_each = 32;
    if (open_part == no_state || parts_.size() > waste_for_each * taken) {
      return false;
    }
    // The new order is: the states that only this search has made dirty, which become clean again;
    // those that were dirty before and remain so; and the complete parts.
    const Block whole = blocks_[block];
    std::vector<std::pair<State, State>> order;
    order.reserve(parts_.size());
    for (State rank = 0; rank < parts_.size(); ++rank) {
      order.emplace_back(
          is_whole(parts_[rank]) ? parts_[rank] + 1 : static_cast<State>(rank < first_dirty_states),
          states_[whole.end - 1 - rank]);
    }
    std::ranges::sort(order);
    for (State at = 0; at < order.size(); ++at) {
      states_[whole.dirty + at] = order[at].second;
      places_[order[at].second].position = whole.dirty + at;
    }
    const auto begin_of = [&](State key) {
      return whole.dirty +
             static_cast<State>(std::ranges::lower_bound(order, std::pair<State, State>(key, 0)) -
                                order.begin());
    };
    blocks_[block] = {whole.begin, begin_of(1), begin_of(2),
                      static_cast<std::uint32_t>(std::bit_width(order.size()))};
    if (begin_of(1) < begin_of(2)) {
      waiting_.at(blocks_[block].cost).push(block);
    }
    for (State part = 1; part < open_part; ++part) {
      add_block(begin_of(part + 1), begin_of(part + 2));
    }
    return true;
  }

  void split(State block) {
    const auto first_new = static_cast<State>(blocks_.size());
    if (!is_branching_ || !split_bottom(block)) {
      split_in_full(block);
    }
    for (State made = first_new; made < blocks_.size(); ++made) {
      mark_affected(made, block);
    }
  }

  void split_in_full(State block) {
    if (is_branching_) {
      propagate_dirty(block);
    }
    const Block whole = blocks_[block];
    dirty_.assign(states_.begin() + whole.dirty, states_.begin() + whole.end);
    std::ranges::sort(dirty_);
    signatures_.clear();
    parts_.resize(dirty_.size());
    std::size_t work = 0;
    for (State at = 0; at < dirty_.size(); ++at) {
      places_[dirty_[at]].position = whole.end - 1 - at;
      parts_[at] = part_of(dirty_[at], block);
      work += 1 + graph_.from(dirty_[at]).size();
    }
    blocks_[block].cost = static_cast<std::uint32_t>(std::bit_width(work));
    make_blocks(block);
  }

  State part_of(State state, State block) {
    const State first_dirty = blocks_[block].dirty;
    signature_.clear();
    for (const auto& [label, target] : graph_.from(state)) {
      const BlockPosition place = places_[target];
      if (is_branching_ && label == internal && place.block == block) {
        signature_.push_back(
            entry_of(inert, place.position < first_dirty ? clean_part : parts_[rank_of(place)]));
      } else {
        signature_.push_back(entry_of(label, place.block));
      }
    }
    std::ranges::sort(signature_);
    signature_.erase(std::ranges::unique(signature_).begin(), signature_.end());
    // Only the highest part among the inert successors can have a signature that includes the rest.
    if (!signature_.empty() && signature_.back() > entry_of(inert, clean_part)) {
      const auto part = static_cast<State>(signature_.back());
      const std::span<const Entry> below = signatures_[part - 1];
      if (std::all_of(signature_.begin(), signature_.end() - 1,
                      [&](Entry entry) { return std::ranges::binary_search(below, entry); })) {
        return part;
      }
    }
    return signatures_.add(signature_) + 1;
  }

  void make_blocks(State block) {
    const Block whole = blocks_[block];
    ends_.assign(signatures_.size() + 1, 0);
    ends_[clean_part] = whole.dirty - whole.begin;
    for (const State part : parts_) {
      ++ends_[part];
    }
    const auto largest = static_cast<State>(std::ranges::max_element(ends_) - ends_.begin());
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), whole.begin);
    ends_[clean_part] = whole.dirty;
    for (std::size_t at = 0; at < dirty_.size(); ++at) {
      const State position = ends_[parts_[at]]++;
      states_[position] = dirty_[at];
      places_[dirty_[at]].position = position;
    }
    State begin = whole.begin;
    for (State part = 0; part < ends_.size(); ++part) {
      const State end = ends_[part];
      if (part == largest) {
        blocks_[block] = {begin, end, end, whole.cost};
      } else if (begin < end) {
        add_block(begin, end);
      }
      begin = end;
    }
  }

  void add_block(State begin, State end) {
    std::size_t work = 0;
    for (State at = begin; at < end; ++at) {
      places_[states_[at]].block = static_cast<State>(blocks_.size());
      work += 1 + graph_.from(states_[at]).size();
    }
    blocks_.push_back({begin, end, end, static_cast<std::uint32_t>(std::bit_width(work))});
  }

  /// Marks as dirty the predecessors of a new block, and those of its states whose internal steps
  /// into `parent` have ceased to be inert.
  void mark_affected(State block, State parent) {
    // The states are copied, since making one dirty moves it within `states_`.
    dirty_.assign(states_.begin() + blocks_[block].begin, states_.begin() + blocks_[block].end);
    const auto stays_behind = [&](const Transition& step) {
      return places_[step.target].block == parent;
    };
    for (const State state : dirty_) {
      for (const State source : by_visible_step_[state]) {
        make_dirty(source);
      }
      for (const State source : by_internal_step_[state]) {
        if (!is_branching_ || places_[source].block != block) {
          make_dirty(source);
        }
      }
      if (is_branching_ &&
          std::ranges::any_of(with_label(graph_.from(state), internal), stays_behind)) {
        make_dirty(state);
      }
    }
  }

  const Graph& graph_;
  bool is_branching_;
  Predecessors by_visible_step_;
  Predecessors by_internal_step_;
  std::vector<State> states_;
  std::vector<BlockPosition> places_;
  std::vector<Block> blocks_;
  /// The blocks with dirty states, by their cost.
  std::array<std::queue<State>, 34> waiting_;

  /// Working storage for one split.
  std::vector<State> dirty_;
  std::vector<State> parts_;  ///< indexed by `rank_of`
  std::vector<Awaited> awaited_;
  std::vector<State> ends_;
  std::vector<Entry> signature_;
  SequenceTable<Entry> signatures_;
};

}  // namespace

Partition refined(const Graph& graph, Bisimulation kind, const Budget& budget) {
  return Refiner(graph, kind).run(budget);
}

}  // namespace sosie::lts
