// A chain that is tuned to its regions makes the runs of the interpreter.

#include "engine/tuning.hpp"

#include "engine/engine.hpp"
#include "engine/lower/chain/regions.hpp"
#include "engine/program/ranges.hpp"
#include "engine/random_models.hpp"
#include "harness.hpp"
#include "subjects/model/loaded_model.hpp"

namespace sosie::test {
namespace {

struct Chain {
  explicit Chain(const std::string& text) : file("chain.prism", text) {}

  TempFile file;
  subjects::ModelOptions options{.path = file.path()};
  subjects::Inputs inputs{options};
  subjects::LoadedModel subject{options, inputs, {}};
};

bool is_tuned(Chain& chain, const std::string& goal) {
  const engine::Engine plain(chain.subject.entity_table(), {{chain.subject.property(goal)}},
                             engine::Executor::interpret);
  return tuner_for(chain.subject.entity_table(), plain.observation(), plain.program())()
      .has_value();
}

TEST(Tuning, ChangesNoResultAndNoFault) {
  constexpr unsigned models = 40;
  unsigned tuned = 0;
  unsigned faulty = 0;
  for (unsigned seed = 0; seed < models; ++seed) {
    const RandomModel model = random_protocol(seeded(seed));
    Chain chain(model.text);
    const std::string& goal = model.goals[seed % model.goals.size()];
    const Words words = {"check", chain.file.path(), "--no-slice", "--runs", "100", "-p", goal};
    const Words limit = {"--max-steps", "300"};
    const Reply interpreted = sosie(words + limit + Words{"--engine", "interpret"});
    const Reply compiled = sosie(words + limit + Words{"--engine", "compile"});
    ASSERT_NE(interpreted.status, 2) << interpreted.messages;
    EXPECT_EQ(interpreted.out, compiled.out) << model.text;
    EXPECT_EQ(interpreted.messages, compiled.messages) << model.text;
    if (is_tuned(chain, goal)) {
      ++tuned;
      faulty += interpreted.status == 3 ? 1U : 0U;
    }
  }
  EXPECT_GT(tuned, models / 2);
  EXPECT_GT(faulty, 0);
  EXPECT_LT(faulty, tuned);
}

TEST(Tuning, KeepsTheSignOfZeroAndTinyRates) {
  // 0 + -0 is 0, so the reward is 1 in the first state, and -1 in the two others.
  const std::string signs = R"(dtmc const double base = 0; module m s : [0..2];
    [] s=0 -> (s'=1); [] s=1 -> (s'=2); [] s=2 -> (s'=0); endmodule
    rewards true : min(1, max(-1, 1 / (base + -0.5 * s))); endrewards)";
  const std::string tiny = R"(ctmc module m s : [0..5];
    [] s=0 -> pow(0.5, 1073.0) : (s'=1); [] s=1 -> (s'=2); [] s=2 -> (s'=3); [] s=4 -> (s'=5);
    endmodule)";
  for (const char* executor : {"interpret", "compile"}) {
    const Words options = {"--engine", executor, "--runs", "100"};
    EXPECT_EQ(check_model(signs, "R=? [ C<=30 ]", options).estimate, -10) << executor;
    EXPECT_EQ(check_model(tiny, "P=? [ F s=5 ]", options).estimate, 0) << executor;
  }
}

constexpr const char* ring = R"(dtmc module m
  idle : [0..9]; at : [0..2];
  [] at=0 -> (at'=1); [] at=1 -> (at'=2); [] at=2 -> (at'=0);
endmodule)";

TEST(Ranges, DecideNegationsAndEqualitiesOfSingleValues) {
  const auto ends = [](Op op, const Range& left, const Range& right) {
    const Range result = engine::result_range(op, false, left, right);
    return std::vector{result.low, result.high};
  };
  EXPECT_THAT(ends(Op::logical_not, {1, 1}, {0, 0}), ElementsAre(0, 0));
  EXPECT_THAT(ends(Op::logical_not, {0, 1}, {0, 0}), ElementsAre(0, 1));
  EXPECT_THAT(ends(Op::equal, {3, 3}, {3, 3}), ElementsAre(1, 1));
  EXPECT_THAT(ends(Op::not_equal, {3, 3}, {3, 3}), ElementsAre(0, 0));
  EXPECT_THAT(ends(Op::equal, {3, 4}, {3, 3}), ElementsAre(0, 1));
}

TEST(Regions, PartTheValuesOfAControlVariable) {
  Chain chain(ring);
  const std::vector<engine::ChainState> visits = {{0, 0}, {0, 1}, {0, 2}, {0, 0}};
  std::multiset<double> values;
  for (const engine::Region& region : engine::regions_of(chain.subject.model(), visits, 1000)) {
    if (!region.cut) {
      EXPECT_EQ(region.box[0].high, 9);
      values.insert({region.box[1].low, region.box[1].high});
    }
  }
  EXPECT_THAT(values, ElementsAre(0, 0, 1, 1, 2, 2));
  EXPECT_TRUE(engine::regions_of(chain.subject.model(), visits, 10).empty());
}

TEST(Tiering, CompilesAndThenTunesOnceEachHasBeenWaitedFor) {
  Chain chain(ring);
  const engine::Engine plain(chain.subject.entity_table(),
                             {{chain.subject.property("P=? [ F at=2 ]")}},
                             engine::Executor::interpret);
  engine::Tiering tiering(plain.program(), engine::Executor::automatic,
                          [&] { return plain.program(); });
  const double cost = engine::CompiledProgram::expected_seconds(plain.program());
  tiering.charge(nullptr, cost / 2, 1);
  EXPECT_EQ(tiering.compiled(), nullptr);
  tiering.charge(nullptr, cost, 1);
  const engine::CompiledProgram* const first = tiering.compiled();
  ASSERT_NE(first, nullptr);
  EXPECT_EQ(&first->program(), &plain.program());

  tiering.charge(nullptr, 100 * cost, 1);  // from a thread that has not caught up
  tiering.charge(first, 2 * cost, 1);
  EXPECT_EQ(tiering.compiled(), first);
  tiering.charge(first, 100 * cost, 1);
  EXPECT_NE(&tiering.compiled()->program(), &plain.program());
}

}  // namespace
}  // namespace sosie::test
