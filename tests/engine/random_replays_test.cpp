// On random models: a replay is the ordinary run, each alternative can be forced, and overrides
// mean the same in both executors and in a slice.

#include <rapidcheck.h>

#include <set>

#include "engine/replayed_model.hpp"
#include "engine/shrinking.hpp"

namespace sosie::test {
namespace {

std::vector<Word> bits_of_outcomes(std::span<const Outcome> outcomes) {
  std::vector<Word> bits;
  for (const Outcome& outcome : outcomes) {
    bits.insert(bits.end(), {to_word(outcome.value), outcome.steps, outcome.cut_off ? 1 : 0});
  }
  return bits;
}

/// The rows of a replay, and then its outcomes or its fault.
std::pair<WordRows, std::string> course_of(ReplayedModel& model, const Replay& replay) {
  WordRows rows = model.take_rows();
  if (replay.end != RunEnd::complete) {
    return {rows, render(replay.failure)};
  }
  rows.push_back(bits_of_outcomes(replay.outcomes));
  return {rows, ""};
}

/// One alternative for each of a few events, spread over the run.
std::vector<Override> some_overrides(const Replay& replay) {
  std::vector<Override> overrides;
  for (std::size_t at = 0; at < replay.events.size(); at += 1 + replay.events.size() / 6) {
    const ChanceEvent& event = replay.events[at];
    overrides.push_back({event.site, event.alternatives.at(at % event.alternatives.size())});
  }
  return overrides;
}

void check_against_ordinary_runs(const RandomModel& random, engine::Executor executor) {
  ReplayedModel model(random.text, {random.goals, random.watches});
  const std::unique_ptr<Worker> worker = model.worker();
  const std::unique_ptr<Replayer> replayer = model.whole(executor);
  for (std::int64_t run = 0; run < 3; ++run) {
    Replay ordinary{.outcomes = std::vector<Outcome>(random.goals.size())};
    ordinary.end = worker->run(run, GoalSet(random.goals.size(), true), ordinary.outcomes);
    ordinary.failure = ordinary.end == RunEnd::failed ? worker->failure() : Diagnostic{};
    const auto expected = course_of(model, ordinary);
    RC_ASSERT(course_of(model, replayer->replay(run, {}, {})) == expected);
    const Replay logged = replayer->replay(run, {}, all_logs);
    RC_ASSERT(course_of(model, logged) == expected);

    // With any override, all random numbers come from the record of the original run.
    const std::vector<Override> nowhere = {{{.tick = 99}, {1}}};
    RC_ASSERT(course_of(model, replayer->replay(run, nowhere, {})) == expected);
    std::vector<Override> unchanged;
    std::set<ChanceSite> sites;
    for (const ChanceEvent& event : logged.events) {
      unchanged.push_back({event.site, event.value});
      RC_ASSERT(sites.insert(event.site).second);
    }
    const Replay forced = replayer->replay(run, unchanged, {});
    RC_ASSERT(course_of(model, forced) == expected);
    RC_ASSERT(std::ranges::count(forced.is_used, false) == 0);
  }
}

void check_alternatives(const RandomModel& random) {
  ReplayedModel model(random.text, {random.goals});
  const std::unique_ptr<Replayer> replayer = model.whole();
  const Replay original = replayer->replay(0, {}, all_logs);
  for (const Override& change : some_overrides(original)) {
    const Replay changed = replayer->replay(0, {&change, 1}, all_logs);
    const ChanceEvent& before = *event_at(original, change.site);
    RC_ASSERT(change.value != before.value);
    RC_ASSERT(before.probability > 0 && before.probability <= 1);
    RC_ASSERT(before.span.source != nullptr);
    RC_ASSERT(!replayer->describe(before, change.value).empty());
    RC_ASSERT(changed.is_used.at(0));
    RC_ASSERT(event_at(changed, change.site)->value == change.value);
  }
}

void check_executors(const RandomModel& random) {
  ReplayedModel model(random.text, {random.goals, random.watches});
  const std::unique_ptr<Replayer> interpreted = model.whole();
  const std::unique_ptr<Replayer> compiled = model.whole(engine::Executor::compile);
  const std::vector<Override> overrides = some_overrides(interpreted->replay(1, {}, all_logs));
  model.take_rows();
  const auto expected = course_of(model, interpreted->replay(1, overrides, {}));
  RC_ASSERT(course_of(model, compiled->replay(1, overrides, all_logs)) == expected);
}

void check_slice(const RandomModel& random) {
  ReplayedModel model(random.text, {{random.goals[random.text.size() % random.goals.size()]}});
  const std::unique_ptr<Replayer> whole = model.whole();
  const std::unique_ptr<Replayer> slice = model.slice();
  const Replay of_whole = whole->replay(0, {}, all_logs);
  const Replay of_slice = slice->replay(0, {}, all_logs);
  if (of_whole.end != RunEnd::complete) {
    return;  // a slice may drop the fault
  }
  RC_ASSERT(bits_of_outcomes(of_slice.outcomes) == bits_of_outcomes(of_whole.outcomes));
  for (const ChanceEvent& event : of_slice.events) {
    RC_ASSERT(event_at(of_whole, event.site) != nullptr);
  }
  const std::vector<Override> overrides = some_overrides(of_slice);
  for (std::size_t first = 0; first < overrides.size(); ++first) {
    const std::span rest = std::span(overrides).subspan(first);
    const Replay changed = whole->replay(0, rest, {});
    RC_ASSERT(changed.end != RunEnd::complete ||
              bits_of_outcomes(changed.outcomes) ==
                  bits_of_outcomes(slice->replay(0, rest, {}).outcomes));
  }
}

TEST(RandomReplays, AreTheOrdinaryRunsInTheInterpreter) {
  for (const ModelGrower grower : {random_sos_model, random_messengers}) {
    for_random_models(grower, 40, [](const RandomModel& model) {
      check_against_ordinary_runs(model, engine::Executor::interpret);
    });
  }
}

TEST(RandomReplays, AreTheSameInNativeCode) {
  for (const ModelGrower grower : {random_sos_model, random_messengers}) {
    for_random_models(grower, 4, [](const RandomModel& model) {
      check_against_ordinary_runs(model, engine::Executor::compile);
      check_executors(model);
    });
  }
}

TEST(RandomReplays, TakeEachAlternative) {
  for_random_models(random_sos_model, 40, check_alternatives);
  for_random_models(random_messengers, 20, check_alternatives);
}

TEST(RandomReplays, AreTheSameInASlice) {
  for_random_models(random_sos_model, 40, check_slice);
  for_random_models(random_messengers, 40, check_slice);
}

}  // namespace
}  // namespace sosie::test
