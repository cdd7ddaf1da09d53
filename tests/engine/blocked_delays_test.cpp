// The delays of a process that a higher priority has blocked. The expected values are closed forms.

#include <cmath>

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

}  // namespace
}  // namespace sosie::test
