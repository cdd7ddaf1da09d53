// Clones of one snapshot under different keys: each has the right distribution given the past, and
// two of them are independent. The expected values are closed forms.

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "engine/simulated_model.hpp"
#include "networks.hpp"

namespace sosie::test {
namespace {

constexpr int clone_pairs = 5000;

/// With so many trials, 4.5 standard errors are at most 0.032.
void expect_share(int hits, int trials, double probability, const char* what) {
  EXPECT_NEAR(static_cast<double>(hits) / trials, probability,
              4.5 * std::sqrt(probability * (1 - probability) / trials))
      << what;
}

/// Pauses the first run that is still in its initial state at the time of `until`, or without a
/// time run 0. Its clones must meet the goal with this probability, and independently.
void check_clones(const std::string& text, const std::string& goal, const Until& until,
                  double probability) {
  SimulatedModel model(text, {.goals = {goal}});
  const auto run = model.start();
  std::int64_t number = 0;
  const auto is_as_wanted = [&] {
    const Stop stop = run->advance(until);
    return stop == Stop::steps || (stop == Stop::time && run->steps() == 0);
  };
  while (!is_as_wanted()) {
    ASSERT_LT(++number, 1000);
    run->reset(number, {true});
  }
  Snapshot snapshot;
  run->save(snapshot);
  const auto meets_goal = [&](StreamKey key) {
    run->restore(snapshot, key);
    EXPECT_EQ(run->advance({}), Stop::verdict);
    return model.outcomes_of(*run)[0].value == 1;
  };
  int hits = 0;
  int differences = 0;
  for (StreamKey pair = 0; pair < clone_pairs; ++pair) {
    const bool first = meets_goal(2 * pair);
    const bool second = meets_goal(2 * pair + 1);
    hits += (first ? 1 : 0) + (second ? 1 : 0);
    differences += first != second ? 1 : 0;
  }
  expect_share(hits, 2 * clone_pairs, probability, "clones that meet the goal");
  expect_share(differences, clone_pairs, 2 * probability * (1 - probability), "pairs that differ");
  EXPECT_EQ(meets_goal(7), meets_goal(7));
}

TEST(Clones, DrawAfreshInTheEnvironmentAndInConstituents) {
  check_clones(R"(environment { var a = false; step { a = chance(0.6); } }
                  system Unit { public var b = false; step { b = chance(0.5); } }
                  constituents { unit: Unit; })",
               "P=? [ F[3,3] a and unit.b ]", {.steps = 2}, 0.3);
}

std::string one_message(int sent_at, int delay) {
  return fmt::format(R"(message Note {{ n: int; }}
    system Sender {{ step {{ if tick == {} {{ send Note(1); }} }} }}
    system Receiver {{ public var heard = 0; step {{ for note in received(Note) {{ heard += 1; }} }} }}
    constituents {{ sender: Sender; receiver: Receiver; }}
    links {{ sender -> receiver {{ delay = {}; loss = 0.3; }} }})",
                     sent_at, delay);
}

TEST(Clones, LoseLaterMessagesIndependently) {
  check_clones(one_message(3, 1), "P=? [ F<=6 receiver.heard == 1 ]", {.steps = 2}, 0.7);
}

TEST(Clones, LoseMessagesInFlightIndependently) {
  check_clones(one_message(1, 2), "P=? [ F[3,3] receiver.heard == 1 ]", {.steps = 2}, 0.7);
}

TEST(Clones, ShuffleTheirTurnsIndependently) {
  check_clones(R"(environment { var last = 0; }
                  system Unit { step { last = index; } }
                  constituents { unit: Unit[3]; } order shuffled;)",
               "P=? [ F[3,3] last == 0 ]", {.steps = 2}, 1.0 / 3);
}

TEST(Clones, KeepTheirTeamAndInitialValues) {
  SimulatedModel model(R"(environment { var luck = random(0..1000); }
    system Unit { var own = random(0..1000); }
    constituents { unit: Unit[40]; } team { 2 of unit; })");
  const auto run = model.start();
  const std::vector<Word> start = state_of(*run);
  Snapshot snapshot;
  run->save(snapshot);
  run->reset(1, {});
  ASSERT_NE(state_of(*run), start);
  run->restore(snapshot, 5);
  run->advance({.steps = 3});
  EXPECT_EQ(state_of(*run), start);
}

constexpr const char* one_jump = "ctmc module m n : [0..1]; [] n=0 -> 0.5 : (n'=1); endmodule";

TEST(Clones, DrawTheRestOfASojournOfAChain) {
  check_clones(one_jump, "P=? [ F<=3 n=1 ]", {.time = 2}, 1 - std::exp(-0.5));
  check_clones(one_jump, "P=? [ F<=3 n=1 ]", {.steps = 0}, 1 - std::exp(-1.5));
  // It has stayed up to 2, so the state holds for one more unit of time from some moment up to 1.5.
  check_clones(one_jump, "P=? [ F[1.5,2] G<=1 n=0 ]", {.time = 2}, std::exp(-0.25));
}

/// One process, whose edge from A to B has this guard.
std::string one_edge(const std::string& labels, const std::string& guard) {
  return network(fmt::format(R"(clock x, decay = 1;
    template P()
    location A :: {}
    location B
    A -> B :: guard {})",
                             labels, guard));
}

TEST(Clones, DrawTheRestOfAUniformDelay) {
  const std::string model = one_edge("invariant x <= 6", "x >= 1");
  check_clones(model, "Pr[<=3](<> P.B)", {.time = 2}, 1.0 / 4);
  check_clones(model, "Pr[<=3](<> P.B)", {.time = 0.5}, 2.0 / 5);
  check_clones(model, "Pr[<=3](<> P.B)", {.steps = 0}, 2.0 / 5);
}

TEST(Clones, DrawTheRestOfADelayThatEndsOnACurve) {
  // The invariant ends at log(20).
  check_clones(one_edge("invariant decay >= 0.05 && decay' == -decay", "true"), "Pr[<=2](<> P.B)",
               {.time = 1}, 1 / (std::log(20) - 1));
}

TEST(Clones, DrawTheRestOfAnExponentialDelay) {
  check_clones(one_edge("rate 0.5", "x >= 1"), "Pr[<=3](<> P.B)", {.time = 2}, 1 - std::exp(-0.5));
}

TEST(Clones, KeepARateThatWasReadFromAClock) {
  check_clones(one_edge("rate 0.5 + x", "true"), "Pr[<=3](<> P.B)", {.time = 2},
               1 - std::exp(-0.5));
}

TEST(Clones, DrawTheDelaysOfProcessesThatHaveNotMoved) {
  // The first transition is that of Q, at time 1. P is then still to move in the interval (2, 6).
  check_clones(network(R"(clock x;
    template P()
    location A :: invariant x <= 6
    location B
    A -> B :: guard x >= 2
    template Q()
    location A :: invariant x <= 1
    location B
    A -> B :: guard x >= 1)"),
               "Pr[<=3](<> P.B)", {.steps = 1}, 1.0 / 4);
}

TEST(Clones, LearnNothingFromAPauseAtTheLevelOfAClock) {
  // A run that paused where it sees the clock just before a transition would be drawn too long.
  SimulatedModel model(one_edge("invariant x <= 2", "true"),
                       {.goals = {"E[<=2](max: P.A ? x : 0)"}, .importance = "x"});
  const auto run = model.start();
  Snapshot snapshot;
  int early = 0;
  for (int number = 0; number < clone_pairs; ++number) {
    run->reset(number, {true});
    if (run->advance({.upper_level = 0.5}) == Stop::level) {
      run->save(snapshot);
      run->restore(snapshot, 1);
      run->advance({});
    }
    early += model.outcomes_of(*run)[0].value <= 1 ? 1 : 0;
  }
  expect_share(early, clone_pairs, 0.5, "delays up to 1");
}

TEST(Clones, RepeatNoRandomNumbersWhenAKeyComesAgain) {
  SimulatedModel model("environment { var n = 0; step { n = random(0..1000000000); } }");
  const auto run = model.start();
  Snapshot snapshot;
  std::set<Word> drawn;
  for (StreamKey step = 1; step <= 6; ++step) {
    run->save(snapshot);
    run->restore(snapshot, step % 2);
    run->advance({.steps = run->steps() + 1});
    drawn.insert(run->state()[0]);
  }
  EXPECT_EQ(drawn.size(), 6);
}

// Fixed-effort splitting on the gambler's ruin, whose probability is (r - 1) / (r^12 - 1) for r
// = 3.
TEST(Clones, EstimateARareProbabilityBySplitting) {
  constexpr int effort = 2000;
  constexpr int top = 12;
  SimulatedModel model(R"(ctmc module m n : [0..12] init 1;
    [] n>0 & n<12 -> 1 : (n'=n+1) + 3 : (n'=n-1); endmodule)",
                       {.goals = {"P=? [ n>0 U n=12 ]"}, .importance = "n"});
  const auto run = model.start(engine::Executor::compile);
  std::vector<Snapshot> entered(1);
  run->save(entered[0]);
  double estimate = 1;
  double relative_variance = 0;
  for (int level = 2; level <= top; ++level) {
    std::vector<Snapshot> next;
    for (StreamKey key = 0; key < effort; ++key) {
      run->restore(entered[key % entered.size()], key);
      if (run->advance({.upper_level = level}) == Stop::level) {
        run->save(next.emplace_back());
      }
    }
    const double share = static_cast<double>(next.size()) / effort;
    estimate *= share;
    relative_variance += (1 - share) / (share * effort);
    entered = std::move(next);
    ASSERT_FALSE(entered.empty());
  }
  EXPECT_NEAR(std::log(estimate), std::log(2 / (std::pow(3, top) - 1)),
              4.5 * std::sqrt(relative_variance));
}

}  // namespace
}  // namespace sosie::test
