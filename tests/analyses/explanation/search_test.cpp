// The search for causes, on runs that are written out as functions of their coin flips.

#include "analyses/explanation/search.hpp"

#include <algorithm>
#include <set>

#include "harness.hpp"

namespace sosie::test {
namespace {

using testing::IsEmpty;

/// The flips of one replay. Each has come up true in the failing run.
class Flips {
 public:
  Flips(std::span<const Override> overrides, Replay& replay)
      : overrides_(overrides), replay_(replay) {}

  /// `line` stands for the place in a model, and `number` for the tick.
  bool flip(std::uint32_t line, std::int64_t number, double probability) {
    const ChanceSite site{number, ChanceKind::draw, line};
    const auto found = std::ranges::find(overrides_, site, &Override::site);
    const bool value = found == overrides_.end() || found->value.front() != 0;
    if (found != overrides_.end()) {
      replay_.is_used[static_cast<std::size_t>(found - overrides_.begin())] = true;
    }
    replay_.events.push_back({.site = site,
                              .value = {value ? 1 : 0},
                              .probability = value ? probability : 1 - probability,
                              .alternatives = {{value ? 0 : 1}},
                              .span = {nullptr, line, line}});
    return value;
  }

  /// Flips `count` coins of a line, and gives the numbers of those that are reversed.
  std::set<std::int64_t> reversed(std::uint32_t line, std::int64_t count, double probability) {
    std::set<std::int64_t> numbers;
    for (std::int64_t number = 0; number < count; ++number) {
      if (!flip(line, number, probability)) {
        numbers.insert(number);
      }
    }
    return numbers;
  }

  void fail_at(std::int64_t tick) { replay_.outcomes.front().steps = tick; }
  void cut_off() { replay_.outcomes.front().cut_off = true; }
  void end_as(RunEnd end) { replay_.end = end; }

 private:
  std::span<const Override> overrides_;
  Replay& replay_;
};

/// Says whether the run passes.
using Script = std::function<bool(Flips&)>;

class ScriptedReplayer final : public Replayer {
 public:
  explicit ScriptedReplayer(Script script) : script_(std::move(script)) {}

  Replay replay(std::int64_t /*run*/, std::span<const Override> overrides,
                ReplayLogs logs) override {
    Replay replay{.outcomes = {{.steps = 1000}}, .is_used = std::vector<bool>(overrides.size())};
    Flips flips(overrides, replay);
    replay.outcomes.front().value = script_(flips) ? 1 : 0;
    if (!logs.has_events) {
      replay.events.clear();
    }
    return replay;
  }

  [[nodiscard]] std::string describe(const ChanceEvent& /*event*/,
                                     const ChanceValue& /*value*/) const override {
    return "";
  }

 private:
  Script script_;
};

explanation::SearchResult search_in(const Script& slice, const Script& whole = {}) {
  const Model model;
  const Property goal{"", "", {}, PathFormula{.condition = bool_literal(true, {})}};
  const localization::Objective objective(model, goal, false);
  ScriptedReplayer of_slice(slice);
  ScriptedReplayer of_whole(whole ? whole : slice);
  return explanation::find_causes({0, objective, of_slice, of_whole}, {.replays = 600});
}

/// Each cause as `line@tick`.
Words sites_of(const explanation::SearchResult& result, std::size_t which = 0) {
  Words sites;
  if (which < result.explanations.size()) {
    for (const explanation::Cause& cause : result.explanations[which]) {
      sites.push_back(std::to_string(cause.event.site.stream) + "@" +
                      std::to_string(cause.event.site.tick));
    }
  }
  return sites;
}

/// A hazard, and beacons of which three are needed to cope with it.
Script hazard_with(double probability) {
  return [probability](Flips& flips) {
    const bool has_hazard = flips.flip(1, 0, probability);
    const std::set<std::int64_t> heard = flips.reversed(2, 30, 0.1);
    return !has_hazard || (heard.contains(4) && heard.contains(5) && heard.contains(9));
  };
}

TEST(CauseSearch, PrefersSeveralUnlikelyEventsToAnOrdinaryOne) {
  const explanation::SearchResult result = search_in(hazard_with(0.3));
  EXPECT_THAT(sites_of(result), ElementsAre("2@4", "2@5", "2@9"));
  EXPECT_THAT(sites_of(result, 1), ElementsAre("1@0"));
}

TEST(CauseSearch, TakesTheHazardIfThatIsTheLessLikely) {
  const explanation::SearchResult result = search_in(hazard_with(0.05));
  EXPECT_THAT(sites_of(result), ElementsAre("1@0"));
  EXPECT_THAT(sites_of(result, 1), ElementsAre("2@4", "2@5", "2@9"));
}

TEST(CauseSearch, PrefersFewerCausesAndThenLaterOnes) {
  EXPECT_THAT(sites_of(search_in([](Flips& flips) {
                const std::set<std::int64_t> mended = flips.reversed(1, 20, 0.1);
                return mended.contains(2) || mended.contains(7) ||
                       (mended.contains(18) && mended.contains(19));
              })),
              ElementsAre("1@7"));
}

TEST(CauseSearch, FindsAPairThoughReversingEverythingFails) {
  EXPECT_THAT(sites_of(search_in([](Flips& flips) {
                const std::set<std::int64_t> mended = flips.reversed(1, 12, 0.1);
                return mended.contains(3) && mended.contains(8) && !mended.contains(5);
              })),
              ElementsAre("1@3", "1@8"));
}

TEST(CauseSearch, ReversesTheEventsThatAReversalBringsUp) {
  const explanation::SearchResult result = search_in([](Flips& flips) {
    const bool is_spoiled = !flips.reversed(9, 10, 0.1).empty();
    return !flips.flip(1, 1, 0.1) && !flips.flip(2, 2, 0.2) && !flips.flip(3, 3, 0.1) &&
           !is_spoiled;
  });
  ASSERT_THAT(sites_of(result), ElementsAre("1@1", "2@2", "3@3"));
  const explanation::Causes& causes = result.explanations.front();
  EXPECT_FALSE(causes[0].is_follow_up);
  EXPECT_TRUE(causes[2].is_follow_up);
  EXPECT_EQ(causes[2].event.value, ChanceValue{1});
}

TEST(CauseSearch, GoesOnWhenTheRunFailsAgainLater) {
  EXPECT_THAT(sites_of(search_in([](Flips& flips) {
                const std::set<std::int64_t> mended = flips.reversed(1, 40, 0.9);
                // Each of these fails the run unless it is reversed, and each other one if it is.
                for (std::int64_t tick = 0; tick < 40; ++tick) {
                  if (mended.contains(tick) != (tick % 10 == 5)) {
                    flips.fail_at(tick);
                    return false;
                  }
                }
                return true;
              })),
              ElementsAre("1@5", "1@15", "1@25", "1@35"));
}

TEST(CauseSearch, FinishesALongExplanationIfThereIsNoShortOne) {
  const explanation::SearchResult result =
      search_in([](Flips& flips) { return flips.reversed(1, 60, 0.2).size() >= 25; });
  EXPECT_EQ(sites_of(result).size(), 25);
}

TEST(CauseSearch, AReplayThatFaultsOrIsCutOffDoesNotPass) {
  EXPECT_THAT(sites_of(search_in([](Flips& flips) {
                const bool faults = !flips.flip(1, 0, 0.01);
                const bool hangs = !flips.flip(2, 0, 0.02);
                if (faults) {
                  flips.end_as(RunEnd::failed);
                } else if (hangs) {
                  flips.cut_off();
                }
                return !flips.flip(3, 0, 0.4) || faults || hangs;
              })),
              ElementsAre("3@0"));
}

TEST(CauseSearch, KeepsOnlyWhatTheWholeModelConfirms) {
  const Script slice = [](Flips& flips) {
    const bool is_first_mended = !flips.flip(1, 0, 0.01);
    return !flips.flip(2, 0, 0.2) || is_first_mended;
  };
  const Script whole = [&](Flips& flips) {
    if (!flips.flip(1, 0, 0.01)) {
      flips.end_as(RunEnd::failed);
    }
    return slice(flips);
  };
  const explanation::SearchResult result = search_in(slice, whole);
  EXPECT_THAT(sites_of(result), ElementsAre("2@0"));
  EXPECT_EQ(result.explanations.size(), 1);
}

TEST(CauseSearch, EndsWithinItsBudgetIfNothingMends) {
  const explanation::SearchResult result = search_in([](Flips& flips) {
    flips.reversed(1, 20, 0.1);
    flips.reversed(2, 20, 0.7);
    return false;
  });
  EXPECT_THAT(result.explanations, IsEmpty());
  EXPECT_EQ(result.events[0], 40);
  EXPECT_THAT(result.replays, AllOf(testing::Gt(40), testing::Lt(2 * 600)));
}

TEST(CauseSearch, AnInterruptLeavesWhatWasConfirmed) {
  const explanation::SearchResult result = search_in([](Flips& flips) {
    if (!flips.flip(2, 0, 0.3)) {
      flips.end_as(RunEnd::abandoned);
    }
    return !flips.flip(1, 0, 0.1);
  });
  EXPECT_TRUE(result.interrupted);
  EXPECT_THAT(sites_of(result), ElementsAre("1@0"));
}

}  // namespace
}  // namespace sosie::test
