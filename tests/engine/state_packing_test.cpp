#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

TEST(StatePacking, KeepsAnIntWhoseBoundsAreNotWhole) {
  SimulatedModel model(R"({"jani-version": 1, "name": "m", "type": "dtmc",
    "variables": [{"name": "n", "initial-value": 2,
      "type": {"kind": "bounded", "base": "int", "lower-bound": 0.9, "upper-bound": 2.1}}],
    "automata": [{"name": "a", "locations": [{"name": "l"}], "initial-locations": ["l"],
                  "edges": []}],
    "system": {"elements": [{"automaton": "a"}]}})");
  const auto generator = model.plain().open_successors();
  std::vector<Word> values;
  generator->unpack(generator->initial_state(), values);
  EXPECT_THAT(values, testing::Contains(2));
}

}  // namespace
}  // namespace sosie::test
