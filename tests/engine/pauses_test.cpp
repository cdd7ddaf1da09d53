// Where a run pauses, what it shows there, and what a snapshot is.

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <set>
#include <stdexcept>
#include <thread>

#include "engine/simulated_model.hpp"
#include "engine/tiered_run.hpp"
#include "networks.hpp"
#include "support/error.hpp"

namespace sosie::test {
namespace {

constexpr std::array both_executors = {engine::Executor::interpret, engine::Executor::compile};

constexpr const char* counting_chain = R"(dtmc module m n : [0..9];
  [] n<9 -> (n'=n+1); endmodule rewards true : n; endrewards)";
constexpr const char* counting_ticks = "environment { var n = 0; step { n += 1; } }";

TEST(Pauses, ComeAtStepsTimesAndLevelsInDiscreteTime) {
  for (const char* text : {counting_chain, counting_ticks}) {
    for (const engine::Executor executor : both_executors) {
      SimulatedModel model(text, {.goals = {"P=? [ F<=20 n>8 ]"}, .importance = "n * (8 - n)"});
      const auto run = model.start(executor);
      EXPECT_THAT(state_of(*run), ElementsAre(0));
      EXPECT_EQ(run->advance({.steps = 1}), Stop::steps);
      EXPECT_EQ(run->advance({.steps = 1}), Stop::steps);
      EXPECT_THAT(state_of(*run), ElementsAre(1));
      EXPECT_EQ(run->advance({.time = 2.5}), Stop::time);
      EXPECT_EQ(run->time(), 2);
      EXPECT_EQ(run->advance({.steps = 4, .upper_level = 16}), Stop::level);
      EXPECT_EQ(run->steps(), 4);
      EXPECT_EQ(run->advance({.upper_level = 17, .lower_level = 12}), Stop::level);
      EXPECT_EQ(run->importance(), 7);
      EXPECT_TRUE(model.outcomes_of(*run)[0].cut_off);
      EXPECT_EQ(run->advance({}), Stop::verdict);
      EXPECT_EQ(run->advance({.steps = 0}), Stop::verdict);
      EXPECT_EQ(run->time(), 9);
      EXPECT_EQ(model.outcomes_of(*run)[0].value, 1);
    }
  }
}

TEST(Pauses, KeepThePreviousValuesOfAnImportance) {
  SimulatedModel model(counting_ticks,
                       {.goals = {"P=? [ F<=20 n>8 ]"}, .importance = "n * n - previous(n * n)"});
  const auto run = model.start();
  for (int tick = 1; tick < 5; ++tick) {
    EXPECT_EQ(run->advance({.upper_level = run->importance() + 1}), Stop::level);
    EXPECT_EQ(run->importance(), 2 * tick - 1);
  }
}

TEST(Pauses, NeedAnImportanceThatIsANumber) {
  SimulatedModel model("enum Mode { idle, busy } environment { var mode = idle; }",
                       {.importance = "mode"});
  EXPECT_THROW(model.pausable(), InputError);
}

TEST(Pauses, ShowTheGoalsASojournUpToTheirTime) {
  const std::string slow = R"(ctmc module m n : [0..1]; [] true -> 1e-12 : (n'=1-n); endmodule
    rewards true : -2; endrewards)";
  for (const engine::Executor executor : both_executors) {
    SimulatedModel model(slow, {.goals = {"R=? [ C<=10 ]", "P=? [ F<=5 n=1 ]"}});
    const auto run = model.start(executor);
    EXPECT_EQ(run->advance({.time = 3.5}), Stop::time);
    EXPECT_EQ(run->time(), 3.5);
    EXPECT_EQ(model.outcomes_of(*run)[0].value, -7);
    EXPECT_TRUE(model.outcomes_of(*run)[1].cut_off) << "the run has looked beyond its pause";
    EXPECT_EQ(run->advance({.time = 6}), Stop::time);
    EXPECT_EQ(model.outcomes_of(*run)[0].value, -12);
    EXPECT_FALSE(model.outcomes_of(*run)[1].cut_off);
    EXPECT_EQ(run->advance({.time = 1}), Stop::time);
    EXPECT_EQ(run->time(), 6);
    EXPECT_EQ(run->advance({.time = 11}), Stop::verdict);
    EXPECT_EQ(model.outcomes_of(*run)[0].value, -20);
  }
}

TEST(Pauses, AddNoTransitionToANestedFormula) {
  SimulatedModel model(network(R"(int n;
    template P()
    location A :: rate 1
    A -> A :: update n++)"),
                       {.goals = {"Pr(X (X (X n == 3)))"}});
  const auto run = model.start();
  while (run->advance({.time = run->time() + 1.0 / 64}) == Stop::time) {
    ASSERT_LE(run->steps(), 9);
  }
  EXPECT_EQ(model.outcomes_of(*run)[0].value, 1);
}

TEST(Pauses, DoNotWaitInAStateThatLastsForEver) {
  SimulatedModel model("ctmc module m n : [0..1]; [] n=1 -> (n'=0); endmodule",
                       {.goals = {"P=? [ F n=1 ]"}});
  EXPECT_EQ(model.start()->advance({.time = 1}), Stop::verdict);
}

TEST(Pauses, ReadClocksAtTheirTimeAndFollowTransitionsThatAreDueThen) {
  SimulatedModel model(network(R"(clock x, fast, decay = 1; int n;
    template P()
    location A :: invariant x <= 0.1 && fast' == 3 && decay' == -decay
    A -> A :: guard x >= 0.1 :: update x = 0, n++)"),
                       {.goals = {"Pr[<=9](<> n < 0)"}, .importance = "decay"});
  const auto run = model.start();
  EXPECT_EQ(run->advance({.time = 0.3}), Stop::time);
  EXPECT_EQ(run->steps(), 3);
  EXPECT_EQ(run->advance({.time = 0.35}), Stop::time);
  const std::vector<Word> state = state_of(*run);
  EXPECT_NEAR(as_real(state[0]), 0.05, 1e-12);
  EXPECT_NEAR(as_real(state[1]), 1.05, 1e-12);
  EXPECT_NEAR(as_real(state[2]), std::exp(-0.35), 1e-8);
  EXPECT_EQ(state[3], 3);
  EXPECT_EQ(run->advance({.lower_level = 0.5}), Stop::level);
  EXPECT_NEAR(run->importance(), std::exp(-0.7), 1e-8);
}

TEST(Pauses, DoNotCutAGoalShortAtItsLastTransition) {
  SimulatedModel model(network(R"(clock x;
    template P()
    location A :: invariant x <= 1
    location B :: invariant x <= 9
    A -> B :: guard x >= 1
    B -> A :: guard x >= 9 :: update x = 0)"),
                       {.goals = {"E[#<=1](max: x)"}});
  std::vector<Outcome> whole(1);
  model.plain().start(model.request, never_set)->run(0, {true}, whole);
  const auto run = model.start();
  EXPECT_EQ(run->advance({.time = 2}), Stop::time);
  EXPECT_EQ(run->advance({}), Stop::verdict);
  EXPECT_EQ(model.outcomes_of(*run)[0].value, whole[0].value);
}

TEST(PausedState, IsTheSameForEqualValues) {
  SimulatedModel model(R"(
    environment { var seen: set<int, 3>; var line: queue<int, 2>;
      step { seen.clear(); if tick == 1 { seen.insert(7); seen.insert(8); } else { seen.insert(5); }
             line.push(tick); if line.size == 2 { line.pop(); } } }
    system Unit(pace = 4) { var n = 6; }
    constituents { unit: Unit[1]; }
    events { at 9 { disable unit[0]; } })");
  const auto run = model.start();
  run->advance({.steps = 2});
  EXPECT_THAT(state_of(*run), ElementsAre(/*seen*/ 1, 5, 0, 0, /*line*/ 1, 2, 0, /*event*/ 9, 0,
                                          /*unit*/ 0, 1, 4, 6));
}

TEST(Snapshots, NeedARunThatCanGoOnAndTheSameProgram) {
  SimulatedModel faulty("dtmc module m n : [0..1]; [] true -> (n'=n+1); endmodule");
  const auto run = faulty.start();
  Snapshot start;
  run->save(start);
  EXPECT_EQ(run->advance({}), Stop::failed);
  EXPECT_THAT(run->failure().cause, HasSubstr("out of the range of `n`, [0..1] (at step 1)"));
  Snapshot other;
  EXPECT_THROW(run->save(other), std::logic_error);
  run->restore(start, 1);
  EXPECT_EQ(run->advance({.steps = 1}), Stop::steps);

  SimulatedModel another(counting_chain);
  EXPECT_THROW(another.start()->restore(start, 1), std::logic_error);
  EXPECT_EQ(another.plain().open_run(another.request, never_set), nullptr);
}

std::string pool_of(int size) {
  return fmt::format(R"(message Note {{ n: int; }}
    system Hub {{ var heard = 0; step {{ for note in received(Note) {{ heard += note.n; }} }} }}
    system Unit {{ step {{ send Note(random(0..9)); }} }}
    constituents {{ hub: Hub; unit: Unit[{}]; }}
    links {{ unit[*] -> hub {{ delay = 2; }} }}
    team {{ 3 of unit; }})",
                     size);
}

TEST(Snapshots, GrowWithTheTeamAndNotThePoolAndReuseTheirStorage) {
  std::vector<std::size_t> sizes;
  for (const int pool : {4, 2000}) {
    SimulatedModel model(pool_of(pool));
    const auto run = model.start();
    run->advance({.steps = 5});
    Snapshot snapshot;
    run->save(snapshot);
    const Word* const storage = snapshot.words.data();
    run->advance({.steps = 9});
    run->save(snapshot);
    EXPECT_EQ(snapshot.words.data(), storage);
    sizes.push_back(snapshot.words.size());
  }
  EXPECT_EQ(sizes[0], sizes[1]);
}

TEST(Snapshots, ServeSeveralThreadsAtOnceAndKeepTheirTeam) {
  SimulatedModel model(pool_of(50), {.goals = {"E=? [ hub.heard at 30 ]"}});
  const std::array<Team, 2> teams = {
      parse_team(model.entity_table(), {"hub", "unit[1]", "unit[2]"}),
      parse_team(model.entity_table(), {"hub", "unit[7]"})};
  model.request.team_of_run = [&](std::int64_t run) -> const Team& {
    return teams[run == 0 ? 0 : 1];
  };
  engine::Engine& simulator = model.pausable();
  const auto original = simulator.open_run(model.request, never_set);
  original->reset(0, {true});
  original->advance({.steps = 5});
  Snapshot snapshot;
  original->save(snapshot);
  original->advance({});

  std::array<std::vector<Word>, 2> ends;
  const auto go_on = [&](std::size_t thread) {
    const auto run = simulator.open_run(model.request, never_set);
    if (thread == 1) {
      run->reset(1, {true});
    }
    run->restore(snapshot, snapshot.key);
    run->advance({});
    ends[thread] = state_of(*run);
  };
  std::thread second(go_on, 1);
  go_on(0);
  second.join();
  EXPECT_THAT(ends, testing::Each(state_of(*original)));
}

/// Makes native code ready at the tenth row of a long run.
void check_handover(const std::string& text, const Questions& questions) {
  SimulatedModel model(text, questions);
  std::vector<std::pair<double, Word>> expected;
  model.request.rows = [&](double time, std::span<const Word> values) {
    expected.emplace_back(time, values[0]);
  };
  std::vector<Outcome> whole(questions.goals.size());
  ASSERT_EQ(model.plain().start(model.request, never_set)->run(0, model.all_goals(), whole),
            RunEnd::complete);

  const engine::Lowered lowered = engine::lower(model.entity_table(), model.observation);
  engine::Tiering tiering(lowered.program, engine::Executor::automatic);
  engine::TieredRun run({model.entity_table(), model.observation, lowered, tiering}, model.request,
                        never_set, nullptr);
  std::vector<std::pair<double, Word>> rows;
  std::size_t native_rows = 0;
  model.request.rows = [&](double time, std::span<const Word> values) {
    rows.emplace_back(time, values[0]);
    native_rows += run.is_interpreted() ? 0U : 1U;
    if (rows.size() == 10) {
      tiering.charge(1e9, 0);
    }
  };
  ASSERT_EQ(run.start(0, model.all_goals()), engine::Status::done);
  EXPECT_TRUE(rows == expected);
  EXPECT_GT(native_rows, 0);
  EXPECT_LT(native_rows, rows.size());
  std::vector<Outcome> outcomes(whole.size());
  run.read_outcomes(outcomes, true);
  for (std::size_t goal = 0; goal < whole.size(); ++goal) {
    EXPECT_EQ(outcomes[goal].value, whole[goal].value);
    EXPECT_EQ(outcomes[goal].steps, whole[goal].steps);
  }
}

TEST(Handover, GoesOnFromWhereTheInterpreterHasLeftARun) {
  check_handover(R"(ctmc module m n : [0..9]; [] n<9 -> 2 : (n'=n+1); [] n>0 -> 2 : (n'=n-1);
                    endmodule rewards true : n; endrewards)",
                 {{"R=? [ C<=900 ]", "P=? [ G<=800 (n=9 => F<=90 n=5) ]"}, {"n"}});
  check_handover(pool_of(5), {{"E=? [ hub.heard - previous(hub.heard) at 900 ]"}, {"hub.heard"}});
  check_handover(network(R"(clock x; int n;
    template P()
    location A :: invariant x <= 1
    A -> A :: update x = 0, n = (n + 1) % 50)"),
                 {{"E[<=1500](max: n)"}, {"n"}});
}

TEST(Handover, CanLeaveARoutineAtTheHeadOfAnyLoop) {
  SimulatedModel model(R"(
    environment { var sum = 0.0; step { for i in 0..700 { sum = sum / 2 + uniform(0, i); } } }
    system Unit { public var n = 0; step { for i in 0..900 { n = (3 * n + random(0..9)) % 101; } } }
    constituents { unit: Unit; })",
                       {.goals = {"E=? [ sum + unit.n at 3 ]"}});
  const engine::Lowered lowered = engine::lower(model.entity_table(), model.observation);
  std::set<std::size_t> left_routines;
  const auto outcome_with = [&](int interpreted_polls) {
    std::vector<Word> memory(static_cast<std::size_t>(lowered.program.cells));
    engine::Runtime runtime{&never_set};
    engine::RegisterMachine machine{memory.data(), &runtime};
    memory[engine::cells::max_steps] = 9;
    runtime.team_runtime
        .emplace(model.entity_table(), lowered.layout, sosie::Setup{}, memory.data())
        .begin_run(0, nullptr);
    engine::Interpreter interpreter(lowered.program);
    interpreter.poll = [&](const engine::LoopEntry& entry) -> std::optional<engine::Status> {
      if (interpreted_polls-- != 0) {
        return std::nullopt;
      }
      left_routines.insert(entry.routine);
      const engine::Program program = with_continuation(lowered.program, entry);
      const engine::Status status = engine::CompiledProgram(program).run(machine);
      machine.native_routines = nullptr;
      return status;
    };
    EXPECT_EQ(interpreter.run(machine), engine::Status::done);
    return memory[engine::cells::goal_value(0)];
  };
  const Word interpreted = outcome_with(-1);
  for (int polls = 0; polls < 3; ++polls) {
    EXPECT_EQ(outcome_with(polls), interpreted);
  }
  EXPECT_EQ(left_routines.size(), 2);
}

}  // namespace
}  // namespace sosie::test
