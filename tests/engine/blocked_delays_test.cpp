// The delays of a process that a higher priority has blocked. The expected values are closed forms.

#include <cmath>

#include "engine/simulated_model.hpp"
#include "networks.hpp"

namespace sosie::test {
namespace {

std::string low_and_high_with(const std::string& low, const std::string& high,
                              const std::string& guard_of_high) {
  return network("clock x;\ntemplate Low\nlocation A :: " + low +
                 "\nlocation B\nA -> B\ntemplate High\nlocation A :: " + high +
                 "\nlocation B\nA -> B :: guard " + guard_of_high + "\n---\nsystem Low < High;");
}

// High moves at a uniform time up to 2, and Low an exponential delay after that.
TEST(BlockedDelays, StartAfreshWhenATransitionEndsTheBlock) {
  EXPECT_TRUE(has_value(low_and_high_with("rate 1", "invariant x <= 2", "true"),
                        "Pr[<=2](<> Low.B)", 1 - (1 - std::exp(-2)) / 2));
}

// The rate is 2250 at first, so Low is soon blocked. It is 0 at the pause, and 250 when the block
// ends at time 2.
TEST(BlockedDelays, OfAClonePausedInTheBlockReadTheirRateWhenItEnds) {
  constexpr int clones = 3000;
  SimulatedModel model(low_and_high_with("rate 1000 * (x - 1.5) * (x - 1.5)", "rate 0", "x < 2"),
                       {.goals = {"Pr[<=2.004](<> Low.B)"}});
  const auto run = model.start();
  ASSERT_EQ(run->advance({.time = 1.5}), Stop::time);
  Snapshot snapshot;
  run->save(snapshot);
  double hits = 0;
  for (StreamKey key = 0; key < clones; ++key) {
    run->restore(snapshot, key);
    ASSERT_EQ(run->advance({}), Stop::verdict);
    hits += model.outcomes_of(*run)[0].value;
  }
  const double probability = 1 - std::exp(-1);
  EXPECT_NEAR(hits / clones, probability,
              4.5 * std::sqrt(probability * (1 - probability) / clones));
}

}  // namespace
}  // namespace sosie::test
