// An unbounded goal stays open for ever in a run that has entered a part of the chain from which
// its target cannot be reached. A proof of that is costly, so it is tried only when a run revisits
// a state, which a small hash table tells. If the proof fails, the run simply goes on.

#include "engine/successors/trap_search.hpp"

#include <bit>
#include <utility>

#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t recent_state_slots = 4096;

}  // namespace

TrapSearch::TrapSearch(std::shared_ptr<TrapProver> prover, std::span<const Word> state,
                       bool can_transfer)
    : prover_(std::move(prover)),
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

}  // namespace sosie::engine
