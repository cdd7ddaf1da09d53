// The agenda of a race against a plain list of times.

#include "engine/runtime/timed/agenda.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace sosie::engine {
namespace {

/// The parties whose times are within half a slack of the least.
std::vector<std::uint32_t> earliest_in(const std::vector<double>& times) {
  const double first = std::ranges::min(times);
  std::vector<std::uint32_t> parties;
  for (std::uint32_t party = 0; party < times.size() && first < infinity; ++party) {
    if (times[party] <= first + slack_at(first) / 2) {
      parties.push_back(party);
    }
  }
  return parties;
}

void compare_with_list(std::uint32_t parties) {
  std::mt19937 random(parties);
  Agenda agenda(parties);
  std::vector<double> times(parties, infinity);
  for (int round = 0; round < 300; ++round) {
    for (auto changes = random() % 8; changes > 0; --changes) {
      const auto party = static_cast<std::uint32_t>(random() % parties);
      // Many times are equal, tie, or differ only in the bits that a key gives to its party.
      const auto whole = static_cast<double>(random() % 4);
      times[party] = whole * (1 + 0x1p-46 * static_cast<double>(random() % 6));
      agenda.set(party, times[party]);
      if (random() % 5 == 0) {
        times[party] = infinity;
        agenda.erase(party);
      }
    }
    ASSERT_EQ(as_real(agenda.take_earliest()), std::ranges::min(times));
    std::vector<std::uint32_t> taken;
    for (const Agenda::Entry& entry : agenda.earliest()) {
      taken.push_back(entry.party);
    }
    ASSERT_EQ(taken, earliest_in(times));
    if (random() % 2 == 0) {
      agenda.put_back_earliest();
    }
    for (const Agenda::Entry& entry : agenda.hand_over_earliest()) {
      times[entry.party] = infinity;
    }
  }
}

TEST(Agenda, GivesTheEarliestTimeAndAllThatTieWithIt) {
  for (const std::uint32_t parties : {1U, 2U, 4U, 5U, 16U, 17U, 100U, 1'025U}) {
    SCOPED_TRACE(parties);
    compare_with_list(parties);
  }
}

}  // namespace
}  // namespace sosie::engine
