// Overrides of each kind of chance, and the logs of a replay.

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "engine/replayed_model.hpp"
#include "model/value_text.hpp"

namespace sosie::test {
namespace {

using testing::UnorderedElementsAre;

/// The first decision of run 0 of a model, which shows what it has drawn in `x`.
class FirstDecision {
 public:
  explicit FirstDecision(const std::string& text, const std::string& watch = "x")
      : model_(text, {{}, {watch}, 1}),
        replayer_(model_.whole()),
        event(replayer_->replay(0, {}, all_logs).events.at(0)) {}

  /// The value and its alternatives, in the model's terms.
  [[nodiscard]] Words described() const {
    Words values = {replayer_->describe(event, event.value)};
    for (const ChanceValue& value : event.alternatives) {
      values.push_back(replayer_->describe(event, value));
    }
    return values;
  }

  /// The last row with this override. It is empty if the override is not used.
  std::vector<Word> forced_to(const ChanceValue& value) {
    const Override change{event.site, value};
    const bool is_used = replayer_->replay(0, {&change, 1}, {}).is_used.at(0);
    const WordRows rows = model_.take_rows();
    return is_used ? rows.back() : std::vector<Word>{};
  }

 private:
  ReplayedModel model_;
  std::unique_ptr<Replayer> replayer_;

 public:
  const ChanceEvent event;
};

std::string drawing_once(const std::string& draw, const std::string& before = "") {
  return fmt::format("{} environment {{ var x = {}; }}", before, draw);
}

TEST(Replays, ReverseAChance) {
  FirstDecision decision(drawing_once("chance(0.999)"));
  EXPECT_THAT(decision.described(), ElementsAre("true", "false"));
  EXPECT_EQ(decision.event.probability, 0.999);
  EXPECT_EQ(decision.event.span.text(), "chance(0.999)");
  EXPECT_FALSE(decision.event.is_uniform);
  EXPECT_THAT(decision.forced_to({0}), ElementsAre(0));
  EXPECT_THAT(decision.forced_to({2}), ElementsAre());
  EXPECT_THAT(decision.forced_to({}), ElementsAre());
}

TEST(Replays, OfferAllOfASmallRangeAndASpreadOfALargeOne) {
  FirstDecision small(drawing_once("random(3..6)"));
  EXPECT_THAT(small.described(), UnorderedElementsAre("3", "4", "5"));
  EXPECT_TRUE(small.event.is_uniform);
  EXPECT_THAT(small.forced_to({5}), ElementsAre(5));
  EXPECT_THAT(small.forced_to({6}), ElementsAre());

  FirstDecision large(drawing_once("random(0..4000000000000000000)"));
  EXPECT_LE(large.event.alternatives.size(), 12U);
  EXPECT_THAT(large.described(), testing::IsSupersetOf({"0", "3999999999999999999"}));
  EXPECT_THAT(large.forced_to({77}), ElementsAre(77));
}

TEST(Replays, CountEqualElementsAsOne) {
  FirstDecision decision(drawing_once("random([7, 7, 7, 9])"));
  EXPECT_THAT(decision.described(), UnorderedElementsAre("7", "9"));
  EXPECT_EQ(decision.event.probability, decision.event.value[0] == 7 ? 0.75 : 0.25);
  EXPECT_THAT(decision.forced_to({9}), ElementsAre(9));
  EXPECT_THAT(decision.forced_to({8}), ElementsAre());
}

TEST(Replays, ReachEachMemberOfALargeGroup) {
  FirstDecision decision(R"(
    environment { var x = 0; step { x = random(unit).index; } }
    system Unit { }
    constituents { unit: Unit[1000]; })");
  EXPECT_LE(decision.event.alternatives.size(), 12U);
  EXPECT_EQ(decision.event.probability, 0.001);
  EXPECT_THAT(decision.described(), testing::Contains("unit[0]"));
  EXPECT_THAT(decision.forced_to({997}), ElementsAre(997));
}

TEST(Replays, DrawRecords) {
  FirstDecision decision(
      drawing_once("random([Cell(1, 2), Cell(3, 4)])", "record Cell { x: int; y: int; }"));
  EXPECT_THAT(decision.described(), UnorderedElementsAre("Cell(x: 1, y: 2)", "Cell(x: 3, y: 4)"));
  const Word other = 4 - decision.event.value[0];
  EXPECT_THAT(decision.forced_to(decision.event.alternatives[0]), ElementsAre(other, other + 1));
}

TEST(Replays, OfferWeightedElementsByTheirWeights) {
  FirstDecision decision(drawing_once("weighted(i in 0..5 where i != 2: i == 4 ? 9996 : i)"));
  EXPECT_THAT(decision.described(), ElementsAre("4", "3", "1"));
  EXPECT_DOUBLE_EQ(decision.event.probability, 0.9996);
  EXPECT_THAT(decision.forced_to({1}), ElementsAre(1));
  EXPECT_THAT(decision.forced_to({0}), ElementsAre());
  EXPECT_THAT(decision.forced_to({2}), ElementsAre());
}

TEST(Replays, OfferTheMedianOfARealFirst) {
  FirstDecision uniform(drawing_once("uniform(2, 6)"));
  const double drawn = as_real(uniform.event.value[0]);
  EXPECT_EQ(uniform.described().at(1), "4");
  EXPECT_NEAR(uniform.event.probability, 1 - std::abs(drawn - 4) / 2, 1e-12);
  EXPECT_NEAR(as_real(uniform.event.alternatives.at(1)[0]), (drawn + 4) / 2, 1e-12);
  EXPECT_NEAR(as_real(uniform.event.alternatives.at(2)[0]), 8 - drawn, 1e-12);
  EXPECT_THAT(uniform.forced_to({to_word(5.5)}), ElementsAre(to_word(5.5)));
  EXPECT_THAT(uniform.forced_to({to_word(6.5)}), ElementsAre());

  FirstDecision normal(drawing_once("normal(10, 3)"));
  EXPECT_EQ(normal.described().at(1), "10");
  EXPECT_THAT(normal.forced_to({to_word(infinity)}), ElementsAre());

  FirstDecision exponential(drawing_once("exponential(2)"));
  EXPECT_NEAR(as_real(exponential.event.alternatives.at(0)[0]), std::numbers::ln2 / 2, 1e-12);
  EXPECT_THAT(exponential.forced_to({to_word(-1)}), ElementsAre());
}

TEST(Replays, MoveTheTickOfAnEvent) {
  FirstDecision decision(
      "environment { var x = false; } events { at random(1..1000) { x = true; } }");
  EXPECT_THAT(decision.forced_to({1}), ElementsAre(1));
  EXPECT_THAT(decision.forced_to({2}), ElementsAre(0));
}

TEST(Replays, LeaveOutWhatCouldNotHaveGoneOtherwise) {
  ReplayedModel model(R"(
    message Ping;
    system Unit { step {
      let flags = [chance(1), chance(0)];
      let ints = [random(4..5), random([2, 2]), weighted(i in 0..2: i)];
      let reals = [uniform(1, 1), normal(1, 0)];
      send Ping;
      for ping in received(Ping) { }
    } }
    constituents { unit: Unit[2]; }
    links { unit[0] -> unit[1]; unit[1] -> unit[0] { loss = 1; } }
    team { 2 of unit; }
    ticks 3;)");
  EXPECT_EQ(model.whole()->replay(0, {}, all_logs).events.size(), 0U);
}

constexpr const char* spelling_the_order = R"(
  environment { var x = 0; }
  system Unit { step { x = 10 * x + index + 1; } }
  constituents { unit: Unit[6]; }
  order shuffled;)";

TEST(Replays, ChangeTheOrderOfTurns) {
  FirstDecision decision(spelling_the_order);
  const ChanceValue& drawn = decision.event.value;
  EXPECT_EQ(decision.event.span.text(), "order shuffled");
  EXPECT_THAT(decision.described(),
              testing::IsSupersetOf(Words{"the declared order", "the reverse of the declared order",
                                          fmt::format("unit[{}] first", drawn.back()),
                                          fmt::format("unit[{}] last", drawn.front())}));
  EXPECT_THAT(decision.forced_to(decision.event.alternatives.at(0)), ElementsAre(123456));
  EXPECT_THAT(decision.forced_to(decision.event.alternatives.at(1)), ElementsAre(654321));
}

TEST(Replays, KeepThePlacesOfThoseThatAnOrderDoesNotName) {
  FirstDecision decision(spelling_the_order);
  ChanceValue expected = decision.event.value;
  std::swap(expected[1], expected[4]);
  EXPECT_EQ(decision.forced_to({expected[1], 99, expected[4]}), decision.forced_to(expected));
  EXPECT_THAT(decision.forced_to({0}), ElementsAre());
}

TEST(Replays, SwapAMemberOfTheTeam) {
  FirstDecision decision(R"(
    environment { var x = 0; }
    system Unit { step { x += index; } }
    constituents { other: Unit; unit: Unit[3]; }
    team { 1 of unit; })");
  EXPECT_THAT(decision.described(), UnorderedElementsAre("unit[0]", "unit[1]", "unit[2]"));
  EXPECT_EQ(decision.event.span.text(), "team");
  for (const Word index : {0, 1, 2}) {
    EXPECT_THAT(decision.forced_to({1 + index}), ElementsAre(index));
  }
  EXPECT_THAT(decision.forced_to({0}), ElementsAre());
}

TEST(Replays, ChangeThePartnersOfAPairedTeam) {
  FirstDecision decision(R"(
    environment { var x = 0; }
    system Unit { step { for peer in peers { if index == 0 { x = peer.index; } } } }
    constituents { left: Unit[2]; right: Unit[2]; }
    links { left[*] -> right[*]; }
    team { 2 of left; 2 of right; links one_to_one; })");
  ASSERT_EQ(decision.event.alternatives.size(), 1U);
  const Word partner = decision.forced_to(decision.event.value).at(0);
  EXPECT_THAT(decision.forced_to(decision.event.alternatives[0]), ElementsAre(1 - partner));
}

/// The draws and the messages of a tick are doubled if the gate is open then.
constexpr const char* gated = R"(
  message Ping;
  environment { var gate = false; var first = 0.0; var heard = 0; step { gate = chance(0.001); } }
  system Sender { step {
    for i in 0..(gate ? 2 : 1) { let x = normal(0, 1); if i == 0 { first = x; } send Ping; }
  } }
  system Receiver { step { heard = 0; for ping in received(Ping) { heard += 1; } } }
  constituents { sender: Sender; receiver: Receiver; }
  links { sender -> receiver { loss = 0.5; } }
  ticks 200;)";

TEST(Replays, MoveNoOtherDraw) {
  ReplayedModel model(gated, {{}, {"first", "heard"}});
  const std::unique_ptr<Replayer> replayer = model.whole();
  const Replay original = replayer->replay(0, {}, all_logs);
  const WordRows rows = model.take_rows();
  ASSERT_EQ(original.events.at(0).value, ChanceValue{0});
  const Override opened{original.events[0].site, {1}};
  const Replay changed = replayer->replay(0, {&opened, 1}, all_logs);
  EXPECT_EQ(changed.events.size(), original.events.size() + 2);
  for (const ChanceEvent& event : std::span(original.events).subspan(1)) {
    EXPECT_EQ(event_at(changed, event.site)->value, event.value);
  }
  const WordRows later = model.take_rows();
  EXPECT_TRUE(std::equal(rows.begin() + 3, rows.end(), later.begin() + 3, later.end()));
}

TEST(Replays, GoOnPastTheFailureWithTheOrdinaryDraws) {
  ReplayedModel endless(gated, {{}, {"first"}});
  endless.whole()->replay(0, {}, {});
  const WordRows ordinary = endless.take_rows();

  ReplayedModel model(gated, {{"P=? [ G (tick != 1 or gate) ]"}, {"first"}});
  const std::unique_ptr<Replayer> replayer = model.whole();
  const Replay failed = replayer->replay(0, {}, all_logs);
  ASSERT_EQ(model.take_rows().size(), 2U);
  const Override opened{failed.events.at(0).site, {1}};
  EXPECT_EQ(replayer->replay(0, {&opened, 1}, {}).outcomes.at(0).value, 1);
  EXPECT_EQ(model.take_rows(), ordinary);
}

TEST(Replays, DependOnNoEarlierReplay) {
  ReplayedModel model(gated, {{}, {"first", "heard"}});
  const std::unique_ptr<Replayer> replayer = model.whole();
  const Override opened{replayer->replay(0, {}, all_logs).events.at(0).site, {1}};
  const auto rows_of = [&](Replayer& used, std::int64_t run) {
    model.take_rows();
    used.replay(run, {&opened, 1}, {});
    return model.take_rows();
  };
  EXPECT_NE(rows_of(*replayer, 0), rows_of(*model.whole(), 1));
  EXPECT_EQ(rows_of(*replayer, 1), rows_of(*model.whole(), 1));
}

TEST(Replays, DeliverALostMessage) {
  FirstDecision decision(R"(
    message Ping;
    environment { var x = false; }
    system Unit { step { send Ping; for ping in received(Ping) { x = true; } } }
    constituents { a: Unit; b: Unit; }
    links { a -> b { delay = 0; loss = 0.9999; } })");
  EXPECT_THAT(decision.described(), ElementsAre("lost", "delivered"));
  EXPECT_EQ(decision.event.link, 0U);
  EXPECT_EQ(decision.event.span.text(), "send Ping;");
  EXPECT_THAT(decision.forced_to({0}), ElementsAre(1));
}

/// For each message: its content, when it is due, and its fate.
Words fates_in(const std::string& text) {
  constexpr std::array names = {"lost", "undelivered", "read", "unread", "under way"};
  ReplayedModel model(text);
  const Replay replay = model.whole()->replay(0, {}, all_logs);
  Words fates;
  fates.reserve(replay.messages.size());
  for (const MessageEvent& each : replay.messages) {
    fates.push_back(fmt::format("{} {} {}{}",
                                format_message(model.entity_table(), each.message, each.content),
                                each.due, names.at(static_cast<std::size_t>(each.fate)),
                                each.read ? fmt::format(" at {}", *each.read) : ""));
  }
  return fates;
}

std::string mail_model(const std::string& kind, const std::string& events) {
  return fmt::format(R"(
    {} N {{ n: int; }}
    system Sender {{ step {{ send N(tick); }} }}
    system Receiver {{ step {{ if tick == 4 {{ for note in received(N) {{ break; }} }} }} }}
    constituents {{ a: Sender; b: Receiver; }}
    links {{ a -> b; }}
    events {{ {} }}
    ticks 5;)",
                     kind, events);
}

TEST(MessageLog, FollowsMessagesThatLastOneTick) {
  EXPECT_THAT(fates_in(mail_model("message", "at 2 { a->b.loss = 1; } at 3 { a->b.loss = 0; }")),
              ElementsAre("N(n: 1) 2 unread", "N(n: 2) 3 lost", "N(n: 3) 4 read at 4",
                          "N(n: 4) 5 unread", "N(n: 5) 6 under way"));
}

TEST(MessageLog, FollowsKeptMessagesThatOvertakeEachOther) {
  EXPECT_THAT(
      fates_in(mail_model("kept message", "at 0 { a->b.delay = 3; } at 2 { a->b.delay = 1; }")),
      ElementsAre("N(n: 1) 4 unread", "N(n: 2) 3 read at 4", "N(n: 3) 4 unread", "N(n: 4) 5 unread",
                  "N(n: 5) 6 under way"));
}

TEST(MessageLog, TellsWhatAnAbsenceHasCost) {
  EXPECT_THAT(fates_in(mail_model("kept message",
                                  "at 3 { disable b; } at 4 { enable b; } at 5 { disable a->b; }")),
              ElementsAre("N(n: 1) 2 unread", "N(n: 2) 3 undelivered", "N(n: 3) 4 undelivered",
                          "N(n: 4) 5 unread", "N(n: 5) 6 undelivered"));
}

TEST(MessageLog, ShowsCollectionsAndConstituents) {
  EXPECT_THAT(fates_in(R"(
    message List { line: queue<int, 2>; who: Unit; nobody: Unit; }
    system Unit { var line: queue<int, 2>; step {
      line.push(1); line.push(2); let oldest = line.pop(); line.push(3);
      send List(line, self, none);
    } }
    constituents { unit: Unit[2]; }
    links { unit[1] -> unit[0]; }
    ticks 1;)"),
              ElementsAre("List(line: [2, 3], who: unit[1], nobody: none) 2 under way"));
}

}  // namespace
}  // namespace sosie::test
