// The successors of a chain's states, against sums worked out by hand and against simulated steps.

#include <fmt/format.h>
#include <rapidcheck.h>

#include <cmath>
#include <map>
#include <set>

#include "engine/shrinking.hpp"
#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

/// Each successor of the initial state as `action: values: weight`. Both executors must agree.
Words successors_of(const std::string& text, Expansion expected = Expansion::complete) {
  SimulatedModel model(text);
  std::vector<Words> lists;
  for (const engine::Executor executor : {engine::Executor::interpret, engine::Executor::compile}) {
    const auto generator = model.plain(executor).open_successors();
    Words& lines = lists.emplace_back();
    std::vector<Word> values;
    const auto note = [&](const Successor& successor) {
      generator->unpack(successor.state, values);
      lines.push_back(fmt::format("{}: {}: {:.6g}", successor.action, fmt::join(values, ","),
                                  successor.weight));
      return true;
    };
    EXPECT_EQ(generator->expand(generator->initial_state(), note), expected);
    if (expected == Expansion::failed) {
      lines.push_back(generator->failure().cause);
    }
  }
  EXPECT_EQ(lists[0], lists[1]);
  return lists[0];
}

constexpr const char* two_modules = R"(
  module one x : [-1..3] init 0;
    [] x=0 -> (x'=-1);
    [] x=1 -> (x'=3);
    [go] x=0 -> 0.25 : (x'=1) + 0.75 : (x'=2) + x : (x'=3);
    [stop] x=0 -> true;
  endmodule
  module two y : [0..9] init 5;
    [go] y=5 -> (y'=y+x+1);
    [go] y=4 -> (y'=0);
    [go] y>2 -> 0.5 : (y'=7) + 0.5 : (y'=8);
    [stop] y=0 -> true;
  endmodule)";

TEST(Successors, HaveProbabilitiesInDiscreteTime) {
  // Three transitions are enabled: one alone, and two pairs for `go`.
  EXPECT_THAT(
      successors_of(std::string("dtmc") + two_modules),
      ElementsAre(": -1,5: 0.333333", "go: 1,6: 0.0833333", "go: 1,7: 0.0416667",
                  "go: 1,8: 0.0416667", "go: 2,6: 0.25", "go: 2,7: 0.125", "go: 2,8: 0.125"));
}

TEST(Successors, HaveProductsOfRatesInContinuousTime) {
  EXPECT_THAT(successors_of(std::string("ctmc") + two_modules),
              ElementsAre(": -1,5: 1", "go: 1,6: 0.25", "go: 1,7: 0.125", "go: 1,8: 0.125",
                          "go: 2,6: 0.75", "go: 2,7: 0.375", "go: 2,8: 0.375"));
  SimulatedModel model(std::string("ctmc") + two_modules);
  EXPECT_TRUE(model.plain().open_successors()->has_rates());
}

TEST(Successors, TellADeadlockFromASelfLoopAndFromAFault) {
  const auto chain = [](const std::string& commands) {
    return "dtmc module m n : [0..1]; " + commands + " endmodule";
  };
  EXPECT_THAT(successors_of(chain("[] n=1 -> true;"), Expansion::deadlock), ElementsAre());
  EXPECT_THAT(successors_of(chain("[] n=0 -> true;")), ElementsAre(": 0: 1"));
  EXPECT_THAT(successors_of(chain("[] n=0 -> 0.5 : (n'=1) + 0.5 : (n'=n+2);"), Expansion::failed),
              ElementsAre(": 1: 0.5", "the value 2 is out of the range of `n`, [0..1]"));
}

TEST(Successors, IgnoreGoalsAndExistOnlyForChains) {
  SimulatedModel chain("dtmc module m n : [0..1]; [] n=0 -> (n'=1); endmodule",
                       {.goals = {"P=? [ F mod(1, n)=0 ]"}});
  const auto generator = chain.plain().open_successors();
  EXPECT_EQ(generator->expand(generator->initial_state(), [](const Successor&) { return true; }),
            Expansion::complete);
  EXPECT_EQ(SimulatedModel("environment { var n = 0; }").plain().open_successors(), nullptr);
}

TEST(Successors, AreListedOnlyAsFarAsTheyAreWanted) {
  std::string text =
      "dtmc module m0 b0 : bool; [all] true -> 0.5 : (b0'=true) + 0.5 : true; endmodule";
  for (int module = 1; module < 70; ++module) {
    text += fmt::format(" module m{0} = m0 [ b0=b{0} ] endmodule", module);
  }
  SimulatedModel model(text);
  const auto generator = model.plain().open_successors();
  EXPECT_EQ(generator->initial_state().size(), 2);
  for (int round = 0; round < 2; ++round) {
    std::set<std::vector<std::uint64_t>> seen;
    const auto note = [&](const Successor& successor) {
      EXPECT_EQ(successor.weight, 0x1p-70);
      EXPECT_TRUE(seen.emplace(successor.state.begin(), successor.state.end()).second);
      return seen.size() < 100;
    };
    EXPECT_EQ(generator->expand(generator->initial_state(), note), Expansion::stopped);
  }
}

TEST(PackedStates, KeepUnboundedAndRealVariablesWhole) {
  SimulatedModel model(R"({"jani-version": 1, "name": "wide", "type": "dtmc",
    "variables": [
      {"name": "low", "initial-value": -3,
       "type": {"kind": "bounded", "base": "int", "lower-bound": -4, "upper-bound": 4}},
      {"name": "flag", "type": "bool", "initial-value": true},
      {"name": "any", "type": "int", "initial-value": -5},
      {"name": "level", "type": "real", "initial-value": -0.5}],
    "automata": [{"name": "a", "locations": [{"name": "l"}], "initial-locations": ["l"],
                  "edges": []}],
    "system": {"elements": [{"automaton": "a"}]}})");
  const auto generator = model.plain().open_successors();
  EXPECT_EQ(generator->initial_state().size(), 3);
  std::vector<Word> values;
  generator->unpack(generator->initial_state(), values);
  EXPECT_THAT(values, testing::IsSupersetOf<Word>({-3, 1, -5, to_word(-0.5)}));
  EXPECT_EQ(values, state_of(*model.start()));

  std::ranges::replace(values, -3, 4);
  std::ranges::replace(values, -5, std::numeric_limits<Word>::min());
  std::vector<std::uint64_t> packed;
  generator->pack(values, packed);
  std::vector<Word> unpacked;
  generator->unpack(packed, unpacked);
  EXPECT_EQ(unpacked, values);
}

/// Compares the successors of the run's state with the next states of its clones. Returns whether
/// there were several.
bool check_frequencies(Run& run, SuccessorGenerator& generator) {
  constexpr int clones = 500;
  std::vector<std::uint64_t> packed;
  generator.pack(run.state(), packed);
  std::map<std::vector<Word>, double> weights;
  double total = 0;
  std::vector<Word> values;
  const Expansion expansion = generator.expand(packed, [&](const Successor& successor) {
    generator.unpack(successor.state, values);
    weights[values] += successor.weight;
    total += successor.weight;
    return true;
  });
  if (expansion != Expansion::complete) {
    return false;
  }
  RC_ASSERT(generator.has_rates() || std::fabs(total - 1) < 1e-12);
  Snapshot snapshot;
  run.save(snapshot);
  std::map<std::vector<Word>, int> counts;
  for (StreamKey key = 0; key < clones; ++key) {
    run.restore(snapshot, key);
    run.advance({.steps = run.steps() + 1});
    RC_ASSERT(weights.contains(state_of(run)));
    ++counts[state_of(run)];
  }
  for (const auto& [state, weight] : weights) {
    const double share = weight / total;
    // The 1 allows for the skew of small counts.
    RC_ASSERT(std::fabs(counts[state] - clones * share) <=
              4.5 * std::sqrt(clones * share * std::fabs(1 - share)) + 1);
  }
  return weights.size() > 1;
}

TEST(Successors, HaveTheFrequenciesOfSimulatedStepsInRandomChains) {
  int branching_states = 0;
  for (const ModelGrower grower : {random_prism_model, random_protocol}) {
    for_random_models(grower, 20, [&](const RandomModel& random) {
      SimulatedModel model(random.text);
      const auto run = model.start();
      const auto generator = model.plain().open_successors();
      for (std::int64_t step = 0; step < 6 && run->advance({.steps = step}) == Stop::steps;
           step += 2) {
        branching_states += check_frequencies(*run, *generator) ? 1 : 0;
      }
    });
  }
  EXPECT_GT(branching_states, 40);
}

}  // namespace
}  // namespace sosie::test
