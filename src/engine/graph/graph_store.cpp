// States are found by open addressing with linear probing. The table holds only the positions of
// nodes, and is at most half full.

#include "engine/graph/graph_store.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <utility>

#include "support/random.hpp"

namespace sosie::engine {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

}  // namespace

GraphStore::GraphStore(std::size_t state_words, std::size_t value_words, std::size_t most_bytes)
    : state_words_(state_words), value_words_(value_words), most_bytes_(most_bytes) {
  clear();
}

void GraphStore::clear() {
  constexpr std::size_t first_table_size = 256;
  words_.assign(1, 0);
  table_.assign(first_table_size, 0);
  states_ = 0;
  effects_.clear();
  effect_numbers_.clear();
}

bool GraphStore::is_full() const {
  constexpr std::size_t bytes_of_map_entry = 96;
  return std::span(words_).size_bytes() + std::span(table_).size_bytes() +
             2 * std::span(effects_).size_bytes() + bytes_of_map_entry * effect_numbers_.size() >
         most_bytes_;
}

std::size_t GraphStore::slot_of(PackedState state) const {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : state) {
    hash = random::derive(hash, word);
  }
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = hash & mask;
  while (table_[slot] != 0 && !std::ranges::equal(state_of(table_[slot]), state)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

void GraphStore::grow_table() {
  for (const Node node : std::exchange(table_, std::vector<Node>(4 * table_.size()))) {
    if (node != 0) {
      table_[slot_of(state_of(node))] = node;
    }
  }
}

// A walk jumps all over the array, and with small pages it would wait for their addresses too.
void GraphStore::move_to_huge_pages() {
  std::vector<std::uint64_t> words;
  words.reserve((most_bytes_ + 2 * huge_page_bytes) / sizeof(std::uint64_t));
  void* start = words.data();
  std::size_t room = words.capacity() * sizeof(std::uint64_t);
  madvise(std::align(huge_page_bytes, most_bytes_, start, room), most_bytes_, MADV_HUGEPAGE);
  words.assign(words_.begin(), words_.end());
  words_ = std::move(words);
}

GraphStore::Node GraphStore::add_node(std::span<const std::uint64_t> last_draws) {
  if (std::span(words_).size_bytes() > huge_page_bytes / 2 &&
      words_.capacity() * sizeof(std::uint64_t) < most_bytes_) {
    move_to_huge_pages();
  }
  std::array<unsigned char, guide_words * sizeof(std::uint64_t)> guide{};
  unsigned char option = 0;
  for (std::uint64_t top = 0; top < guide.size(); ++top) {
    while (option < std::numeric_limits<unsigned char>::max() &&
           last_draws[option] < top << guide_shift) {
      ++option;
    }
    guide[top] = option;
  }
  const std::size_t node = words_.size();
  words_.resize(node + guide_words + 2 * last_draws.size());
  std::memcpy(&words_[node], guide.data(), guide.size());
  for (std::size_t at = 0; at < last_draws.size(); ++at) {
    words_[node + guide_words + 2 * at] = last_draws[at];
  }
  return static_cast<Node>(node);
}

GraphStore::Node GraphStore::add_state(PackedState state, std::span<const Word> values,
                                       std::span<const std::uint64_t> last_draws) {
  if (2 * ++states_ > table_.size()) {
    grow_table();
  }
  words_.insert(words_.end(), state.begin(), state.end());
  words_.insert(words_.end(), values.begin(), values.end());
  const Node node = add_node(last_draws);
  return table_[slot_of(state)] = node;
}

std::uint32_t GraphStore::add_effect(const std::vector<Word>& values) {
  const auto [entry, is_new] =
      effect_numbers_.try_emplace(values, static_cast<std::uint32_t>(effects_.size()));
  if (is_new) {
    effects_.insert(effects_.end(), values.begin(), values.end());
  }
  return entry->second;
}

}  // namespace sosie::engine
