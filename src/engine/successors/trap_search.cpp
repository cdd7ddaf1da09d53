// Trap detection by a bounded depth-first search. An unbounded goal stays open for ever in a run
// that has entered a part of the chain from which its target cannot be reached. When a run revisits
// a state, we search all states that it can still reach. If the search ends within its budget and
// none of them matters to the goal, the run is proved to be trapped. Otherwise it simply goes on.

#include "engine/successors/trap_search.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <unordered_set>
#include <utility>

#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t recent_state_slots = 4096;
/// This bounds both one search and all that is remembered.
constexpr std::size_t most_bytes = std::size_t{32} << 20;
constexpr std::size_t bytes_beside_variables = 104;

}  // namespace

struct TrapSearch::Search {
  std::size_t goal = 0;
  Word budget = 0;
  std::unordered_set<Key> seen = {};
  std::vector<const Key*> open = {};
  std::optional<Word> start_signature = {};
  Word spent = 0;
  /// Set when the search gives up, to a budget that a proof would need at least.
  std::optional<Word> needed = {};

  void reach(Key state) {
    if (const auto [entry, is_new] = seen.insert(std::move(state)); is_new) {
      open.push_back(&*entry);
    }
  }

  /// Counts a transition from a state with this signature, and tells whether to follow it.
  bool follows(Word found) {
    if (++spent > budget) {
      needed = spent;
      return false;
    }
    if (found == signature::fails) {
      return false;
    }
    if (found == signature::matters || found != start_signature.value_or(found)) {
      needed = never;
      return false;
    }
    start_signature = found;
    return true;
  }
};

TrapSearch::TrapSearch(SuccessorCode& code, std::span<const Word> state, bool can_transfer)
    : generator_(code),
      state_(state),
      recent_states_(recent_state_slots),
      can_transfer_(can_transfer) {}

void TrapSearch::begin_run() {
  for (const std::size_t slot : used_slots_) {
    recent_states_[slot] = 0;
  }
  used_slots_.clear();
  mark_ += can_transfer_ ? 0U : 1U;
  next_search_ = 0;
}

void TrapSearch::transfer(Archive& archive) {
  if (archive.is_restoring()) {
    begin_run();
  }
  archive.values(next_search_);
  archive.list(used_slots_);
  for (const std::size_t slot : used_slots_) {
    archive.values(recent_states_[slot]);
  }
}

inline bool TrapSearch::remember(std::uint64_t hash) {
  const std::size_t slot = hash % recent_state_slots;
  // The slot tells the lowest bit, which can therefore keep an entry from being 0.
  const std::uint64_t entry = (hash | 1U) + mark_;
  const std::uint64_t old = std::exchange(recent_states_[slot], entry);
  if (can_transfer_ && old == 0) {
    used_slots_.push_back(slot);
  }
  return old == entry;
}

bool TrapSearch::has_revisited(Word steps, std::uint64_t run_key) {
  if (steps <= shortest_interval) {
    begin_run();
  }
  if (steps < next_search_) {
    return false;
  }
  std::uint64_t hash = run_key;
  for (const Word value : state_) {
    hash = std::rotl(hash, 23) * random::increment + static_cast<std::uint64_t>(value);
  }
  if (!remember(random::mix(hash))) {
    return false;
  }
  next_search_ = 2 * steps;
  return true;
}

TrapSearch::Key TrapSearch::key_of(std::size_t goal, PackedState state) {
  Key key(reinterpret_cast<const char*>(state.data()), state.size_bytes());
  const auto number = static_cast<std::uint32_t>(goal);
  return key.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

bool TrapSearch::is_trapped(std::size_t goal, Word steps) {
  generator_.pack(state_, packed_);
  const Key start = key_of(goal, packed_);
  const std::size_t most_states = most_bytes / (state_.size_bytes() + bytes_beside_variables);
  const auto budget =
      static_cast<Word>(std::min(std::bit_floor(static_cast<std::size_t>(steps)), most_states));
  if (known_.size() > most_states) {
    known_.clear();
  }
  return known_[start].at_most <= budget || search(goal, start, budget);
}

void TrapSearch::expand(const Key& state, Search& search) {
  // What costs too much to prove for a state does so for every state that reaches it.
  if (const auto known = known_.find(state);
      known != known_.end() && known->second.at_least > search.budget) {
    search.needed = known->second.at_least;
    return;
  }
  std::memcpy(packed_.data(), state.data(), std::span(packed_).size_bytes());
  const Expansion expansion =
      generator_.expand_for(search.goal, packed_, [&](const Successor& successor) {
        const bool follows = search.follows(generator_.signature(search.goal));
        if (follows) {
          search.reach(key_of(search.goal, successor.state));
        }
        return follows;
      });
  if (expansion == Expansion::deadlock) {
    search.follows(generator_.signature(search.goal));  // as a transition to itself
  } else if (expansion == Expansion::failed) {
    search.needed = never;
  }
}

bool TrapSearch::search(std::size_t goal, const Key& start, Word budget) {
  Search search{goal, budget};
  search.reach(start);
  while (!search.open.empty()) {
    const Key& state = *search.open.back();
    search.open.pop_back();
    expand(state, search);
    if (search.needed) {
      known_[start].at_least = *search.needed;
      return false;
    }
  }
  for (const Key& state : search.seen) {
    Word& at_most = known_[state].at_most;
    at_most = std::min(at_most, search.spent);
  }
  return true;
}

}  // namespace sosie::engine
