// Constituents, links, messages, teams, events, and the random streams behind them.

#include <fmt/core.h>

#include "harness.hpp"

namespace sosie::test {
namespace {

/// The speaker sends the tick, and the listener writes what it reads as digits.
std::string conversation(const std::string& message, const std::string& rest,
                         const std::string& listens = "true") {
  return fmt::format(R"(
    {} {{ sent: int; }}
    system Speaker {{ step {{ send Note(tick); }} }}
    system Listener {{
      var heard = 0;
      step {{
        heard = 0;
        if {} {{ for note in received(Note) {{ heard = 10 * heard + note.sent; }} }}
      }}
    }}
    {})",
                     message, listens, rest);
}

std::string speaker_first(const std::string& rest) {
  return "constituents { a: Speaker; b: Listener; } " + rest;
}

Words heard(const std::string& model, const Words& options = {}) {
  return trace(model, {"b.heard"}, 5, options);
}

TEST(Messages, ArriveAfterTheLinksDelay) {
  const std::string model = conversation("message Note", speaker_first("links { a -> b; }"));
  EXPECT_THAT(heard(model), ElementsAre("0", "0", "1", "2", "3", "4"));
  EXPECT_THAT(heard(model, {"--set", "a-b.delay=3"}), ElementsAre("0", "0", "0", "0", "1", "2"));
  EXPECT_THAT(heard(model, {"--set", "a->b.delay=0"}), ElementsAre("0", "1", "2", "3", "4", "5"));
}

TEST(Messages, WithoutDelayWaitForTheReceiversNextTurn) {
  const std::string rest =
      "constituents { b: Listener; a: Speaker; } links { a -> b { delay = 0; } }";
  EXPECT_THAT(heard(conversation("message Note", rest)), ElementsAre("0", "0", "1", "2", "3", "4"));
}

TEST(Messages, LastOneTickUnlessKept) {
  const std::string rest = speaker_first("links { a -> b; }");
  EXPECT_EQ(heard(conversation("message Note", rest, "tick == 5")).back(), "4");
  EXPECT_EQ(heard(conversation("kept message Note", rest, "tick == 5")).back(), "1234");
}

TEST(Messages, MayOvertakeWhenTheDelayChanges) {
  const std::string rest =
      speaker_first("links { a -> b { delay = 4; } } events { at 2 { a->b.delay = 1; } }");
  EXPECT_THAT(heard(conversation("message Note", rest)),
              ElementsAre("0", "0", "0", "2", "3", "14"));
}

TEST(Messages, AreLostIndependently) {
  const std::string model = conversation(
      "kept message Note", speaker_first("links { a -> b { loss = 0.3; } }"), "tick == 3");
  EXPECT_TRUE(has_value(model, "P=? [ F<=3 b.heard == 12 ]", 0.7 * 0.7));
  EXPECT_TRUE(has_value(model, "P=? [ F<=3 b.heard == 2 ]", 0.3 * 0.7));
}

constexpr const char* polling = R"(
  message Ask; message Answer { value: int; }
  system Hub {
    var total = 0; var last: constituent; var reach = 0;
    step {
      if tick == 1 { send Ask; }
      if tick == 4 { send Ask to node[1]; }
      for answer in received(Answer) { total += answer.value; last = answer.sender; }
      reach = 10 * count(p in peers) + (linked(node[0]) ? 1 : 0);
    }
  }
  system Node(worth = 0) { step { for ask in received(Ask) { reply Answer(worth); } } }
  constituents { hub: Hub; node: Node[3] { worth = 10 ^ index; } }
)";

TEST(Messages, GoToAllOrToOneAndCanBeAnswered) {
  const std::string model = std::string(polling) + "links { hub <-> node[*]; }";
  const Words rows = trace(model, {"hub.total", "hub.last", "hub.reach"}, 6);
  EXPECT_EQ(rows.at(2), "0,none,31");
  EXPECT_EQ(rows.at(3), "111,node[2],31");
  EXPECT_EQ(rows.at(6), "121,node[1],31");
}

TEST(Messages, AReplyOverAOneWayLinkIsAFault) {
  const Reply reply = sosie_on("simulate", std::string(polling) + "links { hub -> node[*]; }");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("no link from node[0] to hub (at tick 2, in node[0])"));
}

TEST(Teams, LeaveOutConstituentsAndLinksWithoutAnEdit) {
  const std::string model = std::string(polling) + "links { for i in 0..3 { hub <-> node[i]; } }";
  const Words watches = {"hub.total", "hub.reach", "count(n in node)", "present(node[1])"};
  EXPECT_EQ(trace(model, watches, 6, {"--team", "node[2]-hub,node[0]"}).back(), "100,10,2,false");
  EXPECT_EQ(trace(model, watches, 6,
                  {"--team", "hub-node[*]", "--set", "node[*].worth=1,node[1].worth=5"})
                .back(),
            "12,31,3,true");
}

constexpr const char* pool = R"(
  message Hello;
  system A { var links = 0; var to_first = false;
    step { links = count(p in peers); to_first = linked(b[0]); } }
  system B { }
  constituents { a: A[4]; b: B[5]; }
  links { a[*] -> b[*]; }
)";

TEST(Teams, AreDrawnUniformlyAndPairedUniformly) {
  const std::string model = std::string(pool) + "team { 2 of a; 2 of b; links one_to_one; }";
  EXPECT_EQ(
      check_model(model, "P=? [ X count(x in a) == 2 and all(x in a: x.links == 1) ]").estimate, 1);
  EXPECT_TRUE(has_value(model, "P=? [ present(b[1]) and present(b[4]) ]", 1.0 / 10));
  EXPECT_TRUE(has_value(model, "P=? [ X (present(a[3]) and a[3].to_first) ]", 2.0 / 4 / 5));
}

TEST(Teams, KeepAllLinksByDefault) {
  EXPECT_EQ(outcome(std::string(pool) + "team { 3 of b; }", "E=? [ sum(x in a: x.links) at 1 ]"),
            12);
}

std::string queueing(int count, const std::string& order) {
  return fmt::format(R"(
    environment {{ var turn = 0; step {{ turn = 0; }} }}
    system S {{ var place = 0; step {{ place = turn; turn += 1; }} }}
    constituents {{ s: S[{}]; }}
    order {};)",
                     count, order);
}

TEST(Order, IsDeclaredOrShuffledWithWritesSeenAtOnce) {
  EXPECT_EQ(trace(queueing(3, "declared"), {"s[0].place", "s[2].place"}, 1).back(), "0,2");
  for (const int count : {3, 20}) {
    EXPECT_TRUE(has_value(queueing(count, "shuffled"), "P=? [ X s[2].place == 0 ]", 1.0 / count));
  }
  EXPECT_TRUE(has_value(queueing(3, "shuffled"), "P=? [ F=2 s[1].place == previous(s[1].place) ]",
                        1.0 / 3));
}

TEST(Order, OfTheOthersSurvivesLeavingSomeOut) {
  const Words watch = {"s[1].place < s[7].place"};
  const Words whole = trace(queueing(20, "shuffled"), watch, 40);
  EXPECT_EQ(trace(queueing(20, "shuffled"), watch, 40, {"--team", "s[1],s[4],s[7]"}), whole);
  EXPECT_THAT(whole, testing::Contains("true"));
}

TEST(Order, WithinATickIsEventsEnvironmentConstituentsAfter) {
  const std::string model = R"(
    environment { var log = 0; step { log = 10 * log + 2; } after { log = 10 * log + 4; } }
    system S { init { log = 9; } step { log = 10 * log + 3; } }
    constituents { s: S; }
    events { at 1 { log = 10 * log + 1; } })";
  EXPECT_THAT(trace(model, {"log"}, 1), ElementsAre("9", "91234"));
}

TEST(Order, AConstituentCannotBeReadBeforeItsInitialValues) {
  const std::string systems =
      "system A { public var x = 7; } system B { var y = a.x; var who: A = y > 0 ? a : none; } ";
  EXPECT_THAT(trace(systems + "constituents { a: A; b: B; }", {"b.y", "b.who"}, 0),
              ElementsAre("7,a"));
  for (const char* rest : {"constituents { b: B; a: A; }",
                           "constituents { a: A; } environment { var e = 0; init { e = a.x; } }"}) {
    const Reply reply = sosie_on("simulate", systems + rest);
    EXPECT_EQ(reply.status, 3);
    EXPECT_THAT(reply.messages, HasSubstr("a has no initial values yet"));
  }
}

constexpr const char* workers = R"(
  environment { var done = 0; step { done = 0; } }
  system W(pace = 1) { step { done += pace; } }
  constituents { w: W[2]; }
)";

TEST(Events, ChangeAttributesAndPresence) {
  const std::string model = std::string(workers) + R"(events {
      at 0 { disable w[1]; }
      at 2 { enable w[1]; w[0].pace = 10; }
      every 2 from 3 { w[*].pace *= 2; }
      every 4 { disable w[*]; enable w[1]; } })";
  EXPECT_THAT(trace(model, {"done"}, 5), ElementsAre("0", "1", "11", "22", "2", "4"));
}

TEST(Events, TakeALinkOutAndIn) {
  const std::string rest =
      speaker_first("links { a -> b; } events { at 2 { disable a->b; } at 4 { enable a->b; } }");
  EXPECT_THAT(heard(conversation("message Note", rest)), ElementsAre("0", "0", "1", "0", "0", "4"));
}

TEST(Events, DrawTheirTickOnceARun) {
  const std::string model =
      std::string(workers) + "events { at random(1..5) { disable random(w); } }";
  EXPECT_TRUE(has_value(model, "P=? [ F<=3 not present(w[0]) ]", 0.75 / 2));
  EXPECT_EQ(outcome(model, "E=? [ done at 9 ]"), 1);
}

TEST(Events, NeitherOutliveTheRunNorBringInOutsiders) {
  const std::string model =
      std::string(workers) +
      "team { 1 of w; } events { at 1 { w[0].pace += 1; w[1].pace += 1; enable w[0]; } }";
  const estimation::GoalResult result =
      check_model(model, "P=? [ X done == 2 ]", {"--runs", "200"});
  EXPECT_EQ(result.estimate, 1);
}

std::string drawing(const std::string& step, const std::string& others = "") {
  return fmt::format(R"(
    fn roll() -> int {{ return random(0..1000000); }}
    system S {{ var x = 0; var y = 0; step {{ {} }} }}
    constituents {{ {} s: S[2]; }})",
                     step, others);
}

TEST(Streams, BelongToTheSiteAndTheConstituent) {
  const auto draws = [](const std::string& model, const std::string& watch = "s[1].y") {
    return trace(model, {watch}, 4);
  };
  const std::string both = drawing("x = roll(); y = roll();");
  EXPECT_NE(draws(both), draws(both, "s[1].x"));
  EXPECT_NE(draws(both), draws(both, "s[0].y"));
  EXPECT_EQ(draws(both), draws(drawing("x = roll(); y = roll();", "t: S[3];")));
  EXPECT_EQ(draws(both), draws(drawing("if chance(0.5) { x = roll(); } y = roll();")));
  EXPECT_EQ(draws(both), draws(drawing("y = roll()@2;")));
  EXPECT_NE(draws(both), draws(drawing("y = roll();")));
}

}  // namespace
}  // namespace sosie::test
