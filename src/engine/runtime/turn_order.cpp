// A shuffle by random keys. Each constituent draws its own key for the tick, so leaving one out
// keeps the order of the others. A few keys are sorted by counting the smaller ones, which never
// branches; with AVX-512, each lane of a vector does that for another tick. Many are put into
// buckets by their top bits; since they are uniform, insertion then finishes the sort in linear
// time.

#include "engine/runtime/turn_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>

namespace sosie::engine {

// Its low bits are 0. Ties go to the lower address.
inline std::uint64_t TurnShuffle::key_in_tick(std::uint64_t key, std::uint64_t tick) {
  return random::derive(key, tick) / most_ranked_turns * most_ranked_turns;
}

[[gnu::always_inline]] inline void TurnShuffle::rank_ahead(TurnShuffle* shuffle) {
  using Lanes [[gnu::vector_size(ticks_at_once * sizeof(std::uint64_t))]] = std::uint64_t;
  const std::size_t count = shuffle->turns_.size();
  decltype(ranks_) keys;
  for (std::size_t at = 0; at < count; ++at) {
    for (std::size_t ahead = 0; ahead < ticks_at_once; ++ahead) {
      keys[at][ahead] = key_in_tick(shuffle->turns_[at].key, shuffle->first_tick_ + ahead) + at;
    }
  }
  for (std::size_t at = 0; at < count; ++at) {
    Lanes own;
    std::memcpy(&own, keys[at].data(), sizeof(Lanes));
    Lanes ranks{};
    for (std::size_t other = 0; other < count; ++other) {
      Lanes others;
      std::memcpy(&others, keys[other].data(), sizeof(Lanes));
      ranks = others < own ? ranks + 1 : ranks;
    }
    std::memcpy(shuffle->ranks_[at].data(), &ranks, sizeof(Lanes));
  }
}

void TurnShuffle::write_from_ranks_ahead(std::uint64_t tick, Word* list) {
  // An earlier tick wraps round to a large difference.
  if (tick - first_tick_ >= ticks_ahead_) {
    first_tick_ = tick;
    ticks_ahead_ = ticks_at_once;
    call_with<rank_ahead>(vectors_, this);
  }
  const std::size_t ahead = tick - first_tick_;
  for (std::size_t at = 0; at < turns_.size(); ++at) {
    list[ranks_[at][ahead]] = turns_[at].address;
  }
}

template <std::size_t Size>
void TurnShuffle::write_by_rank(std::uint64_t tick, Word* list) const {
  const std::size_t count = turns_.size();
  std::array<std::uint64_t, Size> keys{};
  keys.fill(std::numeric_limits<std::uint64_t>::max());
  for (std::size_t at = 0; at < count; ++at) {
    keys[at] = key_in_tick(turns_[at].key, tick) + at;
  }
  for (std::size_t at = 0; at < count; ++at) {
    std::size_t rank = 0;
#pragma GCC unroll 16
    for (const std::uint64_t other : keys) {
      rank += other < keys[at] ? 1U : 0U;
    }
    list[rank] = turns_[at].address;
  }
}

void TurnShuffle::write_by_buckets(std::uint64_t tick, Word* list) {
  const std::size_t count = turns_.size();
  // With two to four buckets for each key, few keys share one.
  const std::size_t buckets = std::bit_ceil(2 * count);
  const int shift = std::countl_zero(buckets) + 1;
  bucket_starts_.assign(buckets, 0);
  drawn_keys_.resize(count);
  sorted_keys_.resize(count);
  for (std::size_t at = 0; at < count; ++at) {
    drawn_keys_[at] = key_in_tick(turns_[at].key, tick);
    ++bucket_starts_[drawn_keys_[at] >> shift];
  }
  std::exclusive_scan(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin(), 0U);
  for (std::size_t at = 0; at < count; ++at) {
    const std::size_t place = bucket_starts_[drawn_keys_[at] >> shift]++;
    sorted_keys_[place] = drawn_keys_[at];
    list[place] = turns_[at].address;
  }
  for (std::size_t next = 1; next < count; ++next) {
    for (std::size_t at = next; at > 0 && sorted_keys_[at] < sorted_keys_[at - 1]; --at) {
      std::swap(sorted_keys_[at], sorted_keys_[at - 1]);
      std::swap(list[at], list[at - 1]);
    }
  }
}

void TurnShuffle::write(std::uint64_t tick, Word* list) {
  if (turns_.size() <= most_ranked_turns && vectors_ == Vectors::avx512) {
    write_from_ranks_ahead(tick, list);
  } else if (turns_.size() <= most_ranked_turns / 2) {
    write_by_rank<most_ranked_turns / 2>(tick, list);
  } else if (turns_.size() <= most_ranked_turns) {
    write_by_rank<most_ranked_turns>(tick, list);
  } else {
    write_by_buckets(tick, list);
  }
  list[turns_.size()] = 0;
}

}  // namespace sosie::engine
