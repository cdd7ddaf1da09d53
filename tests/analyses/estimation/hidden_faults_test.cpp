// Mistakes in a model or a program that would give a confident number about nothing.

#include <fmt/core.h>

#include "harness.hpp"

namespace sosie::test {
namespace {

/// No goal depends on `ratio`, which divides by zero with the given probability.
std::string with_fault_aside(double probability) {
  return fmt::format(R"(environment {{
    var is_up = true; var ratio = 0.0;
    step {{ is_up = chance(0.9); ratio = 1 / (chance({}) ? 0 : 1); }}
  }} ticks 1;)",
                     probability);
}

TEST(WholeRuns, FindACommonFaultThatTheSliceDrops) {
  for (const auto& [probability, goal] :
       {std::pair{1.0, "P>=0.1 [ G is_up ]"}, {0.05, "P=? [ G is_up ]"}}) {
    const Reply first = sosie_on("check", with_fault_aside(probability), {"-p", goal, "-j", "1"});
    EXPECT_EQ(first.status, 3) << goal;
    EXPECT_THAT(first.messages, HasSubstr("division by zero"));
  }
}

TEST(WholeRuns, AreMadeEvenIfTheVerdictNeedsFewer) {
  for (int seed = 0; seed < 10; ++seed) {
    const Words options = {"-p", "P>=0.01 [ G is_up ]", "--seed", std::to_string(seed)};
    EXPECT_EQ(sosie_on("check", with_fault_aside(0.2), options).status, 3) << seed;
  }
}

TEST(WholeRuns, AreTheSameOnAnyThreadsAndInBothExecutors) {
  const TempFile file("model.sos", with_fault_aside(0.002));
  const Words words = {"check", file.path(), "-p", "P=? [ G is_up ]", "--runs", "400000"};
  const Reply alone = sosie(words + Words{"-j", "1", "--engine", "interpret"});
  EXPECT_EQ(alone.status, 3);
  EXPECT_EQ(sosie(words + Words{"-j", "3", "--engine", "compile"}).messages, alone.messages);
}

constexpr const char* half_the_ranks = R"(
  system Diver { public var air = 9; }
  constituents { diver: Diver[4]; skipper: Diver; }
  environment { var leader = diver[1]; var anyone = random(diver); }
  team { 2 of diver; }
  fn is_out(d: Diver) -> bool { return d.air == 0; }
  fn is_out_if_there(d: Diver) -> bool { return present(d) and d.air == 0; }
  fn is_next_out() -> bool {
    var i = 0;
    if present(diver[i]) { i += 1; return diver[i].air == 0; }
    return false;
  }
  fn is_any_out() -> bool {
    for i in 0..4 {
      if not present(diver[i]) { continue; }
      if diver[i].air == 0 { return true; }
    }
    return false;
  }
  ticks 1;)";

Reply ask_of_ranks(const std::string& condition, const Words& options = {}) {
  return sosie_on("check", half_the_ranks,
                  Words{"-p", "P=? [ F " + condition + " ]", "--runs", "50", "--csv"} + options);
}

TEST(AbsentMembers, CannotBeReadByAGoal) {
  for (const char* condition :
       {"diver[2].air == 0", "any(i in 0..4: diver[i].air == 0)", "is_out(diver[2])",
        "leader.air == 0", "present(diver[1]) and diver[2].air == 0",
        "not present(diver[2]) and diver[2].air == 0", "present(diver[2]) or diver[2].air == 0",
        "(present(diver[2]) ? false : diver[2].air == 0)", "is_next_out()"}) {
    const Reply reply = ask_of_ranks(condition);
    EXPECT_EQ(reply.status, 2) << condition;
    EXPECT_THAT(reply.messages, HasSubstr("out of the team")) << condition;
  }
  EXPECT_EQ(ask_of_ranks("diver[2].air == 0", {"--team", "diver[0],diver[1]"}).status, 2);
}

TEST(AbsentMembers, CannotBeReadByTheGoalOfAnExperimentOrACampaign) {
  for (const char* command : {"localize", "mutate"}) {
    const Reply reply = sosie_on(command, half_the_ranks, {"-p", "P=? [ F diver[2].air == 0 ]"});
    EXPECT_EQ(reply.status, 2) << command;
    EXPECT_THAT(reply.messages, HasSubstr("out of the team")) << command;
  }
}

TEST(AbsentMembers, GetAWarningWhereBehaviourReadsThemForAGoal) {
  const std::string model = R"(system Diver { public var air = 9; }
    constituents { diver: Diver[4]; } team { 2 of diver; } ticks 1;
    environment { var is_out = false; var is_late = false;
                  step { is_out = diver[2].air == 0; is_late = chance(0.5); } })";
  EXPECT_THAT(sosie_on("check", model, {"-p", "P=? [ F is_out ]"}).messages,
              HasSubstr("model:4: this reads a variable of `diver[2]`"));
  EXPECT_EQ(sosie_on("check", model, {"-p", "P=? [ F is_late ]"}).messages, "");
}

TEST(AbsentMembers, LeaveOtherGoalsAlone) {
  for (const char* condition :
       {"any(d in diver: d.air == 0)", "skipper.air == 0", "anyone.air == 0",
        "any(d in diver: is_out(d))", "present(diver[2]) and diver[1 + 1].air == 0",
        "any(i in 0..4 where present(diver[i]): diver[i].air == 0)", "is_out_if_there(diver[2])",
        "not (present(diver[2]) => diver[2].air > 0)", "diver[2] in diver and diver[2].air == 0",
        "any(d in diver: diver[d.index].air == 0)", "is_any_out()",
        "present(diver[2]) and is_out(diver[2])"}) {
    const Reply reply = ask_of_ranks(condition);
    EXPECT_EQ(reply.status, 0) << reply.messages;
    EXPECT_THAT(reply.out, HasSubstr(",0,0,")) << condition;
  }
  EXPECT_EQ(ask_of_ranks("diver[2].air == 0", {"--team", "diver[2]"}).status, 0);
}

/// A program that seeds its generator with `seed`, and has a leak with the given probability.
Reply check_valve(const std::string& seed, double probability, const std::string& goal) {
  const TempFile file("valve.toml", R"(command = ["python3", "valve.py"]
    [variables]
    leaks = "bool"
    pressure = "real")");
  static_cast<void>(file.beside("valve.py", fmt::format(R"(import json, random, sys
for line in sys.stdin:
    random.seed({})
    state = dict(leaks=random.random() < {}, pressure=random.random())
    print(json.dumps(dict(tick=0, state=state)))
    print(json.dumps(dict(end=True)), flush=True)
)",
                                                        seed, probability)));
  return sosie({"check", file.path(), "-p", goal, "--runs", "100"});
}

TEST(UnusedSeed, GivesNoIntervalAndNoVerdict) {
  const Reply estimate = check_valve("7", 0.5, "P=? [ F leaks ]");
  EXPECT_THAT(estimate.messages, HasSubstr("every seed gives the same run"));
  EXPECT_THAT(estimate.out, AllOf(HasSubstr("no interval"), Not(HasSubstr("95%"))));
  const Reply verdict = check_valve("7", 0.5, "P>=0.5 [ F leaks ]");
  EXPECT_EQ(verdict.status, 1);
  EXPECT_THAT(verdict.out, HasSubstr("undecided"));
}

TEST(UnusedSeed, IsToldFromARareEvent) {
  const Reply reply = check_valve("json.loads(line)['seed']", 1e-9, "P<=0.1 [ F leaks ]");
  EXPECT_EQ(reply.status, 0);
  EXPECT_EQ(reply.messages, "");
}

}  // namespace
}  // namespace sosie::test
