// What the runtime does with vector instructions, at each width that the host has, against the same
// done for one number at a time.

#include "engine/runtime/host_vectors.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "engine/runtime/normal_draws.hpp"
#include "engine/runtime/turn_order.hpp"
#include "harness.hpp"
#include "support/random.hpp"

namespace sosie::test {
namespace {

using engine::Vectors;

std::vector<Vectors> vectors_of_host() {
  std::vector all{Vectors::basic, Vectors::avx2, Vectors::avx512};
  std::erase_if(all, [](Vectors vectors) { return vectors > engine::host_vectors(); });
  return all;
}

TEST(HostVectors, DrawTheNormalsOfSingleDraws) {
  namespace batch = engine::normal_batch;
  for (const Vectors vectors : vectors_of_host()) {
    random::Stream single = 0;
    std::array<Word, batch::cells> cells{};
    // The ziggurat's first try fails about 20 times at each place of the batch.
    for (int round = 0; round < 1000; ++round) {
      batch::draw(cells.data(), vectors);
      for (engine::Cell left = batch::size; left > 0; --left) {
        ASSERT_EQ(cells.at(static_cast<std::size_t>(batch::left + left)),
                  to_word(engine::draw_normal(single)));
      }
      ASSERT_EQ(static_cast<random::Stream>(cells[batch::stream]), single);
    }
  }
}

/// The addresses from 1 to `count`, each of which is its own key, and then 0.
std::vector<Word> sorted_by_draws(std::size_t count, std::uint64_t tick) {
  std::vector<Word> list(count);
  std::iota(list.begin(), list.end(), 1);
  std::ranges::sort(list, {}, [&](Word address) {
    return random::derive(static_cast<std::uint64_t>(address), tick);
  });
  list.push_back(0);
  return list;
}

TEST(HostVectors, ShuffleAsSortingDoesWhenTicksJumpAndTurnsChange) {
  for (const Vectors vectors : vectors_of_host()) {
    engine::TurnShuffle shuffle(vectors);
    for (std::size_t count = 0; count <= 18; ++count) {
      shuffle.clear();
      for (std::size_t address = 1; address <= count; ++address) {
        shuffle.add(address, static_cast<engine::Cell>(address));
      }
      for (const std::uint64_t tick : {1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 8U, 500U, 1U}) {
        std::vector<Word> list(count + 1, -1);
        shuffle.write(tick, list.data());
        ASSERT_EQ(list, sorted_by_draws(count, tick)) << "at tick " << tick;
      }
    }
  }
}

}  // namespace
}  // namespace sosie::test
