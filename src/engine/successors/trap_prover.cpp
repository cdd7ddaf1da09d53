// A bounded depth-first search of all states that a state can reach. If it ends within its budget
// and none of them matters to the goal, a run in that state is trapped.

#include "engine/successors/trap_prover.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <unordered_set>
#include <utility>

namespace sosie::engine {
namespace {

/// This bounds both one search and all that is remembered.
constexpr std::size_t most_bytes = std::size_t{32} << 20;
constexpr std::size_t bytes_beside_variables = 104;

}  // namespace

struct TrapProver::Search {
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

TrapProver::Key TrapProver::key_of(std::size_t goal, PackedState state) {
  Key key(reinterpret_cast<const char*>(state.data()), state.size_bytes());
  const auto number = static_cast<std::uint32_t>(goal);
  return key.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

bool TrapProver::is_trapped(std::span<const Word> state, std::size_t goal, Word steps) {
  generator_.pack(state, packed_);
  const Key start = key_of(goal, packed_);
  const std::size_t most_states = most_bytes / (state.size_bytes() + bytes_beside_variables);
  const auto budget =
      static_cast<Word>(std::min(std::bit_floor(static_cast<std::size_t>(steps)), most_states));
  if (known_.size() > most_states) {
    known_.clear();
  }
  return known_[start].at_most <= budget || search(goal, start, budget);
}

void TrapProver::expand(const Key& state, Search& search) {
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

bool TrapProver::search(std::size_t goal, const Key& start, Word budget) {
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
