#include "engine/lower/chain/regions.hpp"

#include <set>

#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

TEST(Regions, PartTheValuesOfAControlVariable) {
  const SimulatedModel ring(R"(dtmc module m idle : [0..9]; at : [0..2];
    [] at=0 -> (at'=1); [] at=1 -> (at'=2); [] at=2 -> (at'=0); endmodule)");
  const Model& chain = ring.entity_table().model();
  const std::vector<engine::ChainState> visits = {{0, 0}, {0, 1}, {0, 2}, {0, 0}};
  std::multiset<double> values;
  for (const engine::Region& region : engine::regions_of(chain, visits, 1000)) {
    if (!region.cut) {
      EXPECT_EQ(region.box[0].high, 9);
      values.insert({region.box[1].low, region.box[1].high});
    }
  }
  EXPECT_THAT(values, ElementsAre(0, 0, 1, 1, 2, 2));
  EXPECT_TRUE(engine::regions_of(chain, visits, 10).empty());
}

}  // namespace
}  // namespace sosie::test
