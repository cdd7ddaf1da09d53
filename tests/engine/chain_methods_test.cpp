// The graph of visited states and the lanes of a vector give the interpreter's runs, bit for bit.

#include <fmt/core.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include "engine/chain_worker.hpp"
#include "engine/graph/graph_runs.hpp"
#include "engine/lanes/lane_runs.hpp"
#include "engine/program/picks.hpp"
#include "engine/random_models.hpp"
#include "engine/shrinking.hpp"
#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

/// The bits of a run's outcomes. It is empty if the run has not been completed.
using RunBits = std::vector<Word>;

RunBits bits_of_outcomes(std::span<const Outcome> outcomes, const GoalSet& goals) {
  RunBits bits;
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    if (const Outcome& outcome = outcomes[goal]; goals[goal]) {
      bits.insert(bits.end(), {to_word(outcome.value), outcome.steps, outcome.cut_off ? 1 : 0,
                               to_word(outcome.time)});
    }
  }
  return bits;
}

/// Makes the same runs of a chain by each method.
class ChainByMethods {
 public:
  ChainByMethods(const std::string& text, const Words& questions, std::int64_t runs,
                 std::int64_t max_steps = 300)
      : model_(text, {questions}), runs_(runs), goals_(model_.all_goals()) {
    model_.request.max_steps = max_steps;
    model_.observation.reports_times = questions.size() > 1;
    engine_ = &model_.plain();
  }

  void leave_out(std::size_t goal) { goals_[goal] = false; }

  std::vector<RunBits> interpreted() {
    const std::unique_ptr<Worker> worker = engine_->start(model_.request, never_set);
    return each_run([&](std::int64_t run, std::span<Outcome> outcomes) {
      return worker->run(run, goals_, outcomes) == RunEnd::complete;
    });
  }

  std::vector<RunBits> native() {
    const engine::SharedCode shared = engine_->shared_code();
    engine::Tiering tiering(shared.lowered.program, engine::Executor::compile);
    engine::TieredRun single(
        {shared.entity_table, shared.observation, shared.lowered, tiering, shared.successors},
        model_.request, never_set, nullptr);
    return each_run([&](std::int64_t run, std::span<Outcome> outcomes) {
      const engine::Status status = single.start(run, goals_);
      single.read_outcomes(outcomes, true);
      return status == engine::Status::done;
    });
  }

  std::vector<RunBits> walked(std::size_t most_bytes = 1U << 24U, bool is_compiled = false) {
    const Model& chain = model_.entity_table().model();
    engine::GraphCode code(chain, engine_->observation(),
                           engine::readings_of(chain, engine_->observation()).value(), nullptr);
    if (is_compiled) {
      code.recorder_tiering.compile();
      code.walker_tiering.compile();
    }
    engine::StateGraph graph(code, most_bytes);
    engine::GraphRuns walker(graph, engine_->shared_code(), model_.request, never_set);
    std::vector<RunBits> runs = each_run([&](std::int64_t run, std::span<Outcome> outcomes) {
      return walker.make(run, goals_, outcomes);
    });
    misses = graph.misses();
    has_overflowed = graph.has_overflowed();
    return runs;
  }

  std::vector<RunBits> in_lanes(std::size_t lanes, const std::atomic<bool>& stop = never_set) {
    const engine::SharedCode shared = engine_->shared_code();
    const engine::LaneCode code(
        engine::lane_plan_of(model_.entity_table().model(), shared.lowered).value(), lanes);
    engine::LaneRuns batch(code, shared, model_.request, stop);
    batch.make(0, runs_, goals_);
    return each_run(
        [&](std::int64_t run, std::span<Outcome> outcomes) { return batch.take(run, outcomes); });
  }

  /// It is empty if the chain is not worth tuning.
  std::vector<RunBits> tuned() {
    const engine::SharedCode shared = engine_->shared_code();
    std::optional<engine::Lowered> program = engine::tuned_program(shared);
    if (!program) {
      return {};
    }
    engine::TunedCode code(std::move(*program));
    engine::TunedRuns runs(code, shared, model_.request, never_set);
    return each_run([&](std::int64_t run, std::span<Outcome> outcomes) {
      return runs.make(run, goals_, outcomes);
    });
  }

  std::int64_t misses = 0;
  bool has_overflowed = false;

 private:
  template <typename Make>
  std::vector<RunBits> each_run(const Make& make) {
    std::vector<RunBits> runs;
    runs.reserve(static_cast<std::size_t>(runs_));
    std::vector<Outcome> outcomes(goals_.size());
    for (std::int64_t run = 0; run < runs_; ++run) {
      runs.push_back(make(run, outcomes) ? bits_of_outcomes(outcomes, goals_) : RunBits{});
    }
    return runs;
  }

  SimulatedModel model_;
  std::int64_t runs_;
  GoalSet goals_;
  engine::Engine* engine_;
};

std::int64_t incomplete_in(const std::vector<RunBits>& runs) {
  return std::ranges::count_if(runs, &RunBits::empty);
}

/// The graph reads the goals in every state, and so may give up a run that would not have failed.
bool agrees_where_complete(const std::vector<RunBits>& walked,
                           const std::vector<RunBits>& expected) {
  return std::ranges::equal(walked, expected, [](const RunBits& one, const RunBits& other) {
    return one.empty() || one == other;
  });
}

void compare_methods_on(ModelGrower grower, int models) {
  constexpr std::int64_t runs = 50;
  std::int64_t failed = 0;
  std::int64_t given_up = 0;
  std::size_t made = 0;
  for_random_models(grower, models, [&](const RandomModel& model) {
    const bool has_all_goals = ++made % 2 == 0;
    const Words goals = has_all_goals ? model.goals : Words{model.goals[made % model.goals.size()]};
    ChainByMethods chain(model.text, goals, runs);
    if (made % 4 == 0) {
      chain.leave_out(0);
    }
    const std::vector<RunBits> expected = chain.interpreted();
    RC_ASSERT(chain.in_lanes(std::size_t{4} << made % 3) == expected);
    const std::vector<RunBits> walked =
        chain.walked(made % 3 == 0 ? 3000 : 1U << 24U, made % 5 == 0);
    RC_ASSERT(agrees_where_complete(walked, expected));
    failed += incomplete_in(expected);
    given_up += incomplete_in(walked) - incomplete_in(expected);
  });
  EXPECT_GT(failed, 0);
  EXPECT_LT(failed, runs * models * 2 / 3);
  EXPECT_LT(given_up, runs * models / 10);
}

TEST(ChainMethods, AgreeOnRandomProtocols) {
  compare_methods_on(random_protocol, 8);
}

TEST(SlowChainMethods, AgreeOnManyRandomProtocols) {
  compare_methods_on(random_protocol, 30);
}

TEST(SlowChainMethods, AgreeOnRandomExpressions) {
  compare_methods_on(random_prism_model, 50);
}

/// Gives the number of models that were worth tuning.
int compare_tuned_code_on(ModelGrower grower, int models) {
  int tuned = 0;
  std::size_t made = 0;
  for_random_models(grower, models, [&](const RandomModel& model) {
    const bool has_all_goals = ++made % 3 == 0;
    const Words goals = has_all_goals ? model.goals : Words{model.goals[made % model.goals.size()]};
    ChainByMethods chain(model.text, goals, 100);
    if (const std::vector<RunBits> runs = chain.tuned(); !runs.empty()) {
      RC_ASSERT(runs == chain.interpreted());
      ++tuned;
    }
  });
  return tuned;
}

TEST(ChainMethods, TunedCodeAgreesOnRandomProtocols) {
  EXPECT_GT(compare_tuned_code_on(random_protocol, 4), 1);
}

TEST(SlowChainMethods, TunedCodeAgreesOnManyRandomProtocols) {
  EXPECT_GT(compare_tuned_code_on(random_protocol, 30), 10);
}

TEST(SlowChainMethods, TunedCodeAgreesOnRandomExpressions) {
  EXPECT_GT(compare_tuned_code_on(random_prism_model, 40), 0);
}

void expect_all_methods_agree(const std::string& text, const Words& goals, std::int64_t runs = 100,
                              std::int64_t max_steps = 300) {
  ChainByMethods chain(text, goals, runs, max_steps);
  const std::vector<RunBits> expected = chain.interpreted();
  EXPECT_EQ(incomplete_in(expected), 0);
  EXPECT_EQ(chain.native(), expected);
  EXPECT_EQ(chain.walked(1U << 24U, true), expected);
  EXPECT_EQ(chain.in_lanes(engine::LaneCode::host_lanes()), expected);
}

TEST(ChainMethods, AgreeOnTrapsAndCutOffs) {
  // Half of the runs end in a cycle without the target.
  const std::string chain = R"(dtmc module m s : [0..3]; n : [0..40];
    [] s=0 -> 0.5 : (s'=1) + 0.5 : (s'=2);
    [] s=1 -> 0.5 : (n'=mod(n+1, 7)) + 0.5 : (n'=mod(n+3, 7));
    [] s=2 -> 0.5 : (n'=min(n+1, 40)) + 0.5 : (n'=max(n-1, 0)); endmodule
    rewards s=2 : n; [] s=1 : 1; endrewards)";
  expect_all_methods_agree(chain, {"P=? [ F n=20 ]", "R=? [ F n=20 ]", "P=? [ F G n<7 ]"});
}

TEST(ChainMethods, AgreeWhereAnIntLeavesTheTableOfItsPowers) {
  const std::string chain = R"(ctmc module m x : int init 1020; y : int init 3;
    [] true -> pow(x, 0.3) : (x'=x+1); [] true -> 8 + log(x, 2) / 100 : (x'=x-1);
    [] true -> 1 / (1 + pow(0.5, y)) : (y'=y+1); [] true -> 1 / pow(1.1, x/y/y + y) * (y>-9 ? 1 : 0) : (y'=y);
    [] y != 1 -> 0.5 : (y'=y-1); [] y = 1 -> 0.5 : (y'=-1); endmodule
    rewards true : x + y; endrewards)";
  ChainByMethods methods(chain, {"R=? [ C<=6 ]"}, 100);
  const std::vector<RunBits> expected = methods.interpreted();
  EXPECT_LT(incomplete_in(expected), 50);
  EXPECT_EQ(methods.in_lanes(8), expected);
}

TEST(ChainMethods, AgreeOnMoreOptionsThanAGuideCanName) {
  std::string branches = "0.001 : (s'=0)";
  for (int target = 1; target < 300; ++target) {
    branches += fmt::format(" + {}.5 : (s'={})", target % 3, target);
  }
  expect_all_methods_agree("ctmc module m s : [0..299]; [] true -> " + branches +
                               "; endmodule rewards true : s; endrewards",
                           {"R=? [ C<=0.05 ]"}, 40);
}

TEST(ChainMethods, AgreeOnRewardsThatTransitionsSet) {
  const std::string chain = R"({"jani-version": 1, "name": "m", "type": "dtmc",
    "variables": [
      {"name": "s", "type": {"kind": "bounded", "base": "int", "lower-bound": 0, "upper-bound": 9},
       "initial-value": 0},
      {"name": "gain", "type": "real", "transient": true, "initial-value": 0}],
    "properties": [{"name": "total", "expression": {"op": "filter", "fun": "values",
      "states": {"op": "initial"}, "values": {"op": "Emin", "exp": "gain", "accumulate": ["steps"],
      "reach": {"op": "=", "left": "s", "right": 9}}}}],
    "automata": [{"name": "a", "locations": [{"name": "l"}], "initial-locations": ["l"],
      "edges": [{"location": "l", "guard": {"exp": {"op": "<", "left": "s", "right": 9}},
        "destinations": [
          {"location": "l", "probability": {"exp": 0.25}, "assignments": [
            {"ref": "s", "value": {"op": "+", "left": "s", "right": 1}},
            {"ref": "gain", "value": {"op": "/", "left": "s", "right": 3}}]},
          {"location": "l", "probability": {"exp": 0.75}}]}]}],
    "system": {"elements": [{"automaton": "a"}]}})";
  expect_all_methods_agree(chain, {"total"});
}

/// A JANI chain in which `x` starts at 2, and gets one of two values in each step.
std::string jani_walk(const std::string& type, const std::string& one, const std::string& other) {
  const auto branch = [](const std::string& value) {
    return R"({"location": "l", "probability": {"exp": 0.5}, "assignments": [{"ref": "x", "value": )" +
           value + "}]}";
  };
  return R"({"jani-version": 1, "name": "m", "type": "dtmc",
    "variables": [{"name": "x", "initial-value": 2, "type": )" +
         type + R"(}],
    "automata": [{"name": "a", "locations": [{"name": "l"}], "initial-locations": ["l"],
      "edges": [{"location": "l", "destinations": [)" +
         branch(one) + "," + branch(other) + R"(]}]}],
    "system": {"elements": [{"automaton": "a"}]}})";
}

TEST(ChainMethods, LanesLeaveARunWhoseIntOutgrowsThem) {
  ChainByMethods chain(jani_walk(R"("int")", R"({"op": "*", "left": "x", "right": 2000})", "2"),
                       {"P=? [ F<=6 x>1000000000 ]"}, 100);
  const std::vector<RunBits> expected = chain.interpreted();
  const std::vector<RunBits> in_lanes = chain.in_lanes(8);
  EXPECT_EQ(chain.walked(), expected);
  // Only the runs that reach the target pass 2^31.
  for (std::size_t run = 0; run < expected.size(); ++run) {
    EXPECT_EQ(in_lanes[run], expected[run].at(0) == to_word(1) ? RunBits{} : expected[run]);
  }
  EXPECT_GT(incomplete_in(in_lanes), 0);
}

TEST(ChainMethods, AnIntCannotPassABoundThatIsNoWholeNumber) {
  const std::string chain =
      jani_walk(R"({"kind": "bounded", "base": "int", "lower-bound": 0.5, "upper-bound": 4})",
                R"({"op": "max", "left": 0, "right": {"op": "-", "left": "x", "right": 1}})", "2");
  const Reply reply = sosie_on("check", chain, {"-p", "P=? [ F<=50 x=4 ]"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, testing::HasSubstr("the value 0 is out of the range of `x`, [1..4]"));
}

TEST(ChainMethods, AgreeOnTheSignOfZeroAndOnTinyRates) {
  // 0 + -0 is 0, so the reward is 1 in the first state, and -1 in the two others.
  const std::string signs = R"(dtmc const double base = 0; module m s : [0..2];
    [] s=0 -> (s'=1); [] s=1 -> (s'=2); [] s=2 -> (s'=0); endmodule
    rewards true : min(1, max(-1, 1 / (base + -0.5 * s))); endrewards)";
  EXPECT_EQ(check_model(signs, "R=? [ C<=30 ]", {"--runs", "100"}).estimate, -10);
  expect_all_methods_agree(signs, {"R=? [ C<=30 ]"});

  const std::string tiny = R"(ctmc module m s : [0..5];
    [] s=0 -> pow(0.5, 1073.0) : (s'=1); [] s=1 -> (s'=2); [] s=2 -> (s'=3); [] s=4 -> (s'=5);
    endmodule)";
  EXPECT_EQ(check_model(tiny, "P=? [ F s=5 ]", {"--runs", "100"}).estimate, 0);
  ChainByMethods chain(tiny, {"P=? [ F s=5 ]"}, 100);
  EXPECT_EQ(chain.in_lanes(4), chain.interpreted());
  EXPECT_TRUE(agrees_where_complete(chain.walked(), chain.interpreted()));
}

constexpr const char* ring_of_fifty = R"(dtmc module m s : [0..49];
  [] true -> 0.5 : (s'=mod(s+1, 50)) + 0.5 : (s'=mod(s+7, 50)); endmodule
  rewards true : s; endrewards)";

TEST(ChainMethods, LanesCompleteNoRunOnceTheyAreAskedToStop) {
  ChainByMethods chain(ring_of_fifty, {"R=? [ C<=200 ]"}, 20);
  const std::atomic<bool> stop = true;
  EXPECT_EQ(incomplete_in(chain.in_lanes(4, stop)), 20);
}

TEST(ChainMethods, AWorkerPassesItsMeasurementsToTheNext) {
  SimulatedModel model(ring_of_fifty, {{"R=? [ C<=200 ]"}});
  engine::Engine& plain = model.plain(engine::Executor::automatic);
  engine::ChainMethods methods(plain.shared_code(), nullptr);
  methods.anticipate(1'000'000, 1);
  const std::unique_ptr<Worker> reference = model.plain().start(model.request, never_set);
  std::vector<Outcome> outcomes(1);
  std::vector<Outcome> expected(1);
  for (std::int64_t run = 0; run < 300; ++run) {
    const std::unique_ptr<Worker> worker = start_chain_worker(methods, model.request, never_set);
    ASSERT_EQ(worker->run(run, model.all_goals(), outcomes), RunEnd::complete);
    reference->run(run, model.all_goals(), expected);
    ASSERT_EQ(outcomes[0].value, expected[0].value);
  }
  // No worker has made enough runs to try the graph on its own.
  EXPECT_TRUE(methods.borrow()->graph.has_value());
}

TEST(StateGraph, RecordsEachTransitionOnce) {
  ChainByMethods chain(ring_of_fifty, {"R=? [ C<=200 ]"}, 100);
  EXPECT_EQ(chain.walked(), chain.interpreted());
  EXPECT_EQ(chain.misses, 2 * 50);
  EXPECT_FALSE(chain.has_overflowed);
}

TEST(StateGraph, StartsAgainWhenItIsFull) {
  ChainByMethods chain(ring_of_fifty, {"R=? [ C<=200 ]"}, 20);
  EXPECT_EQ(chain.walked(2500), chain.interpreted());
  EXPECT_TRUE(chain.has_overflowed);
}

TEST(StateGraph, FindsTheFirstDrawWhosePointReachesASum) {
  random::Stream stream = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    const double total = std::ldexp(1.1 + random::unit(stream),
                                    static_cast<int>(random::below(stream, 2040)) - 1021);
    const double sum = trial % 10 == 0 ? total : total * std::pow(random::unit(stream), trial % 30);
    const auto point = [&](Word top) { return static_cast<double>(top) * 0x1p-53 * total; };
    const Word top = engine::threshold_of(sum, total);
    ASSERT_TRUE(top == 0 || point(top - 1) < sum) << sum << " of " << total;
    ASSERT_GE(point(top), sum) << total;
  }
}

TEST(SlowChainMethods, ALongJobGivesTheInterpretersResultAndItsFirstFault) {
  const std::string queue = R"(ctmc module m n : [0..27]; k : [0..999];
    [] true -> 1 : (n'=n+1) & (k'=mod(k*7+n, 1000)); [] n>0 -> 1.7 : (n'=n-1); endmodule
    rewards true : n; endrewards)";
  const TempFile file("queue.sm", queue);
  for (const auto& [runs, status] : {std::pair("2000", 0), std::pair("200000", 3)}) {
    const Words job = {"check", file.path(),         "-p",     "R=? [ C<=100 ]",
                       "-p",    "P=? [ F<=50 n=9 ]", "--runs", runs};
    const Reply expected = sosie(job + Words{"--engine", "interpret"});
    const Reply automatic = sosie(job + Words{"-j", "2"});
    EXPECT_EQ(expected.status, status);
    EXPECT_EQ(automatic.status, status);
    EXPECT_EQ(automatic.out, expected.out);
    EXPECT_EQ(automatic.messages, expected.messages);
  }
}

}  // namespace
}  // namespace sosie::test
