// An unbounded goal stays open for ever in a run that has entered a part of the chain from which
// its target cannot be reached. A run that revisits a state is a suspect; a search of everything
// that it can reach, within a budget, then gives certainty or leaves the run alone.

#include "engine/runtime/trap_search.hpp"

#include <bit>
#include <unordered_set>
#include <utility>

#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t recent_state_slots = 4096;
/// Bounds both one search and all that is remembered.
constexpr std::size_t most_bytes = std::size_t{32} << 20;
constexpr std::size_t bytes_beside_key = 96;

}  // namespace

TrapSearch::TrapSearch(const Program& successor, Cell first_variable, std::size_t variables)
    : memory_(static_cast<std::size_t>(successor.cells)),
      variables_(memory_.data() + first_variable, variables),
      interpreter_(successor),
      recent_states_(recent_state_slots) {}

bool TrapSearch::is_circling(std::span<const Word> state, Word steps, std::uint64_t run_key) {
  if (steps <= shortest_interval) {
    next_search_ = 0;
    ++attempt_;
  }
  if (steps < next_search_) {
    return false;
  }
  std::uint64_t hash = run_key;
  for (const Word value : state) {
    hash = std::rotl(hash, 23) * random::increment + static_cast<std::uint64_t>(value);
  }
  hash = random::mix(hash);
  // Marked with the attempt, the entries of earlier runs never match and need no clearing.
  const std::uint64_t entry = hash + attempt_;
  if (std::exchange(recent_states_[hash % recent_state_slots], entry) != entry) {
    return false;
  }
  next_search_ = 2 * steps;
  return true;
}

TrapSearch::Key TrapSearch::key_of(std::size_t goal, std::span<const Word> state) {
  Key key(reinterpret_cast<const char*>(state.data()), state.size_bytes());
  return key.append(reinterpret_cast<const char*>(&goal), sizeof(goal));
}

bool TrapSearch::is_trapped(std::size_t goal, std::span<const Word> state, Word steps) {
  const Key start = key_of(goal, state);
  const std::size_t most_states = most_bytes / (start.size() + bytes_beside_key);
  const auto budget =
      static_cast<Word>(std::min(std::bit_floor(static_cast<std::size_t>(steps)), most_states));
  if (known_.size() > most_states) {
    known_.clear();
  }
  return known_[start].at_most <= budget || search(goal, start, budget);
}

std::optional<Word> TrapSearch::step(std::size_t goal, const Key& from) {
  std::copy_n(from.data(), variables_.size_bytes(), reinterpret_cast<char*>(variables_.data()));
  RegisterMachine machine{memory_.data()};
  machine.memory[cells::goal_pending(goal)] = 1;
  const Status status = interpreter_.run(machine);
  machine.memory[cells::goal_pending(goal)] = 0;
  if (status != Status::done) {
    return std::nullopt;
  }
  return machine.memory[cells::goal_value(goal)];
}

bool TrapSearch::search(std::size_t goal, const Key& start, Word budget) {
  const auto give_up = [&](Word at_least) {
    known_[start].at_least = at_least;
    return false;
  };
  std::unordered_set<Key> seen = {start};
  std::vector<const Key*> open = {&*seen.begin()};
  std::optional<Word> start_signature;
  Word spent = 0;
  while (!open.empty()) {
    const Key& state = *open.back();
    open.pop_back();
    // What is too dear to prove for a state is too dear for every state that reaches it.
    if (const auto known = known_.find(state);
        known != known_.end() && known->second.at_least > budget) {
      return give_up(known->second.at_least);
    }
    ChoiceWalk walk;
    interpreter_.walk = &walk;
    do {
      if (++spent > budget) {
        return give_up(spent);
      }
      const std::optional<Word> found = step(goal, state);
      if (found == signature::dead_end) {
        break;
      }
      if (!found || found == signature::alive || found != start_signature.value_or(*found)) {
        return give_up(never);
      }
      start_signature = found;
      if (const auto [entry, is_new] = seen.insert(key_of(goal, variables_)); is_new) {
        open.push_back(&*entry);
      }
    } while (walk.advance());
  }
  for (const Key& state : seen) {
    Word& at_most = known_[state].at_most;
    at_most = std::min(at_most, spent);
  }
  return true;
}

}  // namespace sosie::engine
