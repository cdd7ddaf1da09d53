// `simulate --force` and `simulate --messages`.

#include <nlohmann/json.hpp>

#include "harness.hpp"
#include "subjects/model/override_file.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// In its model nearly every order is lost, and the goal needs the first two.
class SimulateForce : public testing::Test {
 protected:
  SimulateForce() {
    const subjects::ModelOptions options{.path = model.path(), .seed = 7};
    subjects::Inputs inputs(options);
    const Settings settings = single_settings({"needed=2"});
    subjects::LoadedModel loaded(options, inputs, settings);
    engine::Engine engine(loaded.entity_table(), {.goals = {}, .can_replay = true},
                          engine::Executor::interpret);
    const Request request = loaded.request(settings, {});
    const std::unique_ptr<Replayer> replayer = engine.open_replayer(request, never_set);
    const std::vector<ChanceEvent> events = replayer->replay(4, {}, {.has_events = true}).events;
    const std::vector<subjects::ReversedEvent> causes = {{events.at(0), {0}}, {events.at(1), {0}}};
    text = override_file_text(loaded, settings, loaded.property("served"), 4, *replayer, causes);
  }

  [[nodiscard]] Reply forced(const std::string& file, const Words& options = {},
                             const std::string& path = "") const {
    return sosie(Words{"simulate", path.empty() ? model.path() : path, "--force",
                       model.beside("causes.json", file)} +
                 options);
  }

  static void expect_refusal(const Reply& reply, const std::string& cause) {
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.messages, HasSubstr(cause));
    EXPECT_EQ(reply.out, "");
  }

  std::string courier = content_of(project_path("tests/fuzz/seeds/courier.sos"));
  TempFile model{"courier.sos", courier};
  std::string text;
};

TEST_F(SimulateForce, TakesAllItNeedsFromTheFile) {
  const nlohmann::json cause = nlohmann::json::parse(text)["causes"][1];
  EXPECT_EQ(cause["time"], 2);
  EXPECT_EQ(cause["entity"], "base->rover");
  EXPECT_EQ(cause["kind"], "loss");
  EXPECT_EQ(cause["line"], 4);
  EXPECT_EQ(cause["was"], "lost");
  EXPECT_EQ(cause["instead"], "delivered");

  const Reply reply = forced(text);
  EXPECT_EQ(reply.status, 0) << reply.messages;
  EXPECT_THAT(reply.out, AllOf(HasSubstr("served: true"),
                               HasSubstr("forced: loss of base->rover at tick 2, line 4: "
                                         "delivered instead of lost")));
  const nlohmann::json printed = nlohmann::json::parse(forced(text, {"--json"}).out);
  EXPECT_EQ(printed["seed"], 7);
  EXPECT_EQ(printed["runs"][0]["run"], 4);
  EXPECT_EQ(printed["runs"][0]["forced"][1]["reached"], true);
}

TEST_F(SimulateForce, FailsAgainWithoutEitherCause) {
  for (const std::size_t dropped : {0U, 1U}) {
    nlohmann::json edited = nlohmann::json::parse(text);
    edited["causes"].erase(dropped);
    const Reply reply = forced(edited.dump(4));
    EXPECT_EQ(reply.status, 0) << reply.messages;
    EXPECT_THAT(reply.out, HasSubstr("served: false"));
  }
}

TEST_F(SimulateForce, TellsOfAnOverrideThatTheRunNeverReaches) {
  EXPECT_THAT(forced(text, {"--until", "1"}).out,
              HasSubstr("causes.json:15: the run never reaches this override, of the loss of "
                        "base->rover at tick 2: it ends at tick 1"));
  EXPECT_THAT(forced(replace_all(text, R"("rank": 0)", R"("rank": 5)")).out,
              HasSubstr("there is no such loss then"));
}

TEST_F(SimulateForce, TakesOptionsThatAgreeWithTheFile) {
  const Reply reply =
      forced(text, {"-p", "served", "--run", "4", "--seed", "7", "--set", "needed=2"});
  EXPECT_EQ(reply.out, forced(text).out);
  EXPECT_EQ(reply.messages, "");
}

TEST_F(SimulateForce, RefusesOptionsThatContradictTheFile) {
  expect_refusal(forced(text, {"--run", "3"}), "--run 3 contradicts");
  expect_refusal(forced(text, {"--runs", "5"}), "run 4 alone");
  expect_refusal(forced(text, {"--seed", "0"}), "belong to seed 7");
  expect_refusal(forced(text, {"--set", "needed=3"}), "a run with needed=2");
  expect_refusal(forced(text, {"--set", "base-rover.loss=0"}), "does not set `base-rover.loss`");
  expect_refusal(forced(text, {"--team", "base"}), "a run without --team");
}

TEST_F(SimulateForce, JudgesTheRunByAnotherGoalWithAWarning) {
  const Reply reply = forced(text, {"-p", "P=? [ F got == 2 ]"});
  EXPECT_THAT(reply.out, HasSubstr("]: true"));
  EXPECT_THAT(reply.messages, HasSubstr("were found for the goal `served`"));
}

TEST_F(SimulateForce, KnowsItsModelWhateverTheCommentsAndLayout) {
  const std::string moved = "// A courier.\r\n" + replace_all(courier, ' ', " /* */\r\n\t");
  EXPECT_THAT(forced(text, {}, model.beside("moved.sos", moved)).out, HasSubstr("served: true"));
  const std::string other = replace_all(courier, "0.9999", "0.9998");
  expect_refusal(forced(text, {}, model.beside("other.sos", other)), "for another model");
  const std::string chain = "dtmc module m x : bool; [] !x -> (x'=true); endmodule";
  expect_refusal(forced(text, {}, model.beside("chain.pm", chain)), "is a Markov chain");
}

TEST_F(SimulateForce, RefusesAFileThatItCannotTrust) {
  const auto edited = [&](const char* part, const char* replacement) {
    return forced(replace_all(text, part, replacement));
  };
  expect_refusal(edited(R"("format": 1)", R"("format": 2)"), "has format 2");
  expect_refusal(edited(R"("instead": "delivered")", R"("instead": "lost")"),
                 "causes.json:14:5: error: this cause has been changed");
  expect_refusal(edited(R"("time": 2)", R"("time": 1)"), "already overrides this decision");
  expect_refusal(edited(R"("time": 2)", R"("time": -2)"), "`time` must be a whole number");
  expect_refusal(edited(R"("kind": "loss")", R"("kind": "luck")"), "`kind` must be");
  expect_refusal(edited(R"("seed": 7,)", ""), "lacks `seed`");
  expect_refusal(forced(text.substr(0, text.size() / 2)), "this is not JSON");
  expect_refusal(forced(R"({"causes": []})"), "no file of overrides");
  expect_refusal(edited("}\n  ]", "},\n  ]"), "no comma after the last cause");
  expect_refusal(forced(""), "the file is empty");
}

TEST_F(SimulateForce, ListsTheMessagesOfTheMendedRun) {
  EXPECT_THAT(forced(text, {"--messages"}).out,
              HasSubstr("3 sent; 2 delivered (2 read, 0 unread), 1 lost"));
}

// The keys of streams and the identity of a model are part of the format.
TEST(StoredOverrides, OfFormat1StillMendTheirRun) {
  const std::string seeds = project_path("tests/fuzz/seeds/");
  const Reply reply = sosie({"simulate", seeds + "courier.sos", "--force", seeds + "causes.json"});
  EXPECT_THAT(reply.out, testing::EndsWith("served: true\n")) << reply.messages;
}

constexpr const char* post = R"(message Note { n: int; heat: real; }
message Ping;
system Hub { step { send Note(tick, 1 / 3) to unit[tick % 2]; if tick == 2 { send Ping; } } }
system Unit { step { for note in received(Note) { } } }
constituents { hub: Hub; unit: Unit[2]; }
links { hub -> unit[0]; hub -> unit[1] { loss = 1; } }
ticks 4;
)";

TEST(SimulateMessages, FollowTheStatesInTheOrderSent) {
  EXPECT_THAT(sosie_on("simulate", post, {"--messages"}).out, testing::EndsWith(R"(
sent  from  to       message                      fate       due  read  line
   1  hub   unit[1]  Note(n: 1, heat: 0.3333333)  lost         2     -     3
   2  hub   unit[0]  Note(n: 2, heat: 0.3333333)  read         3     3     3
   2  hub   unit[0]  Ping                         unread       3     -     3
   2  hub   unit[1]  Ping                         lost         3     -     3
   3  hub   unit[1]  Note(n: 3, heat: 0.3333333)  lost         4     -     3
   4  hub   unit[0]  Note(n: 4, heat: 0.3333333)  under_way    5     -     3
messages: 6 sent; 2 delivered (1 read, 1 unread), 3 lost, 0 undelivered, 1 under way
)"));
}

TEST(SimulateMessages, AreTheTableOfACsvFile) {
  EXPECT_EQ(
      sosie_on("simulate", post, {"--messages", "--csv", "--runs", "2", "--only", "read"}).out,
      "run,sent,from,to,message,content,fate,due,read,line\n"
      "0,2,hub,unit[0],Note,\"n: 2, heat: 0.3333333333333333\",read,3,3,3\n"
      "1,2,hub,unit[0],Note,\"n: 2, heat: 0.3333333333333333\",read,3,3,3\n");
}

nlohmann::json listed_messages(const Words& options) {
  const Reply reply = sosie_on("simulate", post, Words{"--messages", "--json"} + options);
  return nlohmann::json::parse(reply.out)["runs"][0]["messages"];
}

TEST(SimulateMessages, HaveTypedFieldsInJson) {
  const nlohmann::json first = {{"sent", 1},
                                {"from", "hub"},
                                {"to", "unit[1]"},
                                {"message", "Note"},
                                {"content", {{"n", 1}, {"heat", 1.0 / 3}}},
                                {"fate", "lost"},
                                {"due", 2},
                                {"read", nullptr},
                                {"line", 3}};
  EXPECT_EQ(listed_messages({})[0], first);
  EXPECT_EQ(listed_messages({"--only", "99"}), nlohmann::json::array());
}

TEST(SimulateMessages, AreNarrowedByAllSortsAtOnce) {
  EXPECT_EQ(listed_messages({"--only", "Ping"}).size(), 2U);
  EXPECT_EQ(listed_messages({"--only", "lost,under_way"}).size(), 4U);
  EXPECT_EQ(listed_messages({"--only", "hub"}).size(), 6U);
  EXPECT_EQ(listed_messages({"--only", "hub-unit[1]"}).size(), 3U);
  EXPECT_EQ(listed_messages({"--only", "1..3"}).size(), 4U);
  EXPECT_EQ(listed_messages({"--only", "Note,unit[0],2", "--only", "delivered"}).size(), 1U);
}

TEST(SimulateMessages, DoNotReachThoseOutsideTheTeam) {
  const nlohmann::json messages = listed_messages({"--team", "hub-unit[0]", "--only", "unit[1]"});
  ASSERT_EQ(messages.size(), 2U);
  EXPECT_EQ(messages[0]["fate"], "undelivered");
}

TEST(SimulateMessages, TellTheCountsOfThoseListedFromTheTotal) {
  EXPECT_THAT(sosie_on("simulate", post, {"--messages", "--only", "lost"}).out,
              HasSubstr("6 sent, 3 listed; of those listed, 0 delivered"));
}

TEST(SimulateMessages, SlowRunPastTheLimitEndsItsJson) {
  const Reply reply = sosie_on("simulate", R"(message Ping;
    system Hub { step { for n in 0..100 { send Ping; } } }
    system Unit { step { } }
    constituents { hub: Hub; unit: Unit[100]; }
    links { hub -> unit[*] { loss = 1; } }
    ticks 300;)",
                               {"--messages", "--json"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("--until"));
  EXPECT_THAT(nlohmann::json::parse(reply.out).at("failure").dump(), HasSubstr("too long"));
}

TEST(SimulateMessages, AreOnThePage) {
  const TempFile page("page.html", "");
  sosie_on("simulate", post, {"--messages", "--report", page.path()});
  EXPECT_THAT(page.content(), AllOf(HasSubstr("Note(n: 3, heat: 0.3333333)"), HasSubstr("6 sent")));
}

TEST(SimulateMessages, RefuseWhatTheyCannotList) {
  const auto refusal = [](const std::string& model, const Words& options) {
    const Reply reply = sosie_on("simulate", model, options);
    EXPECT_EQ(reply.status, 2);
    return reply.messages;
  };
  EXPECT_THAT(refusal(post, {"--messages", "--only", "Pong"}), HasSubstr("did you mean `Ping`"));
  EXPECT_THAT(refusal(post, {"--messages", "--only", "5..2"}), HasSubstr("no tick or range"));
  EXPECT_THAT(refusal(post, {"--messages", "--only", "unit[2]"}), HasSubstr("no `unit[2]`"));
  EXPECT_THAT(refusal(post, {"--only", "lost"}), HasSubstr("--messages"));
  EXPECT_THAT(refusal("dtmc module m x : bool; [] !x -> (x'=true); endmodule", {"--messages"}),
              HasSubstr("--messages is for a system of systems"));
}

TEST(SimulateGoals, NameAndWatchTheMemberForWhichTheyFail) {
  const std::string model = R"(
    system Tank { public var level = 10; step { if index == 17 { level -= 4; } } }
    constituents { tank: Tank[40]; }
    ticks 5;
    goal wet: P=? [ G all(t in tank: t.level > 0) ];)";
  EXPECT_THAT(sosie_on("simulate", model, {"-p", "wet"}).out,
              AllOf(HasSubstr("tank[17].level"), Not(HasSubstr("tank[16]")),
                    testing::EndsWith("wet: false\nit fails at tick 3 for tank[17]\n")));
  const nlohmann::json printed = nlohmann::json::parse(
      sosie_on("simulate", model, {"-p", "wet", "--json", "--runs", "2"}).out);
  EXPECT_EQ(printed["runs"][1]["goals"][0]["violation"].dump(),
            R"({"entities":["tank[17]"],"time":3})");
  EXPECT_THAT(sosie_on("simulate", model, {"-p", "wet", "--until", "2"}).out,
              testing::EndsWith("wet: undecided\n"));
}

TEST(SimulateGoals, WatchAllOfASmallGroupThatTheyRead) {
  const Reply reply = sosie_on("simulate", R"(
    system Tank { public var level = 1; step { if index == 2 { level = 0; } } }
    constituents { tank: Tank[3]; }
    goal wet: P=? [ G<=2 all(t in tank: t.level > 0) ];)",
                               {"-p", "wet"});
  EXPECT_THAT(reply.out, HasSubstr("tank[0].level  tank[1].level  tank[2].level"));
}

TEST(SimulateGoals, NameMembersOnlyForTheFirstOfManyFailures) {
  const std::string model = R"(
    system Tank { public var level = 1; step { level -= index; } }
    constituents { tank: Tank[2]; }
    ticks 1;
    goal wet: P=? [ G all(t in tank: t.level > 0) ];)";
  const Reply reply = sosie_on("simulate", model, {"-p", "wet", "--json", "--runs", "201"});
  const nlohmann::json runs = nlohmann::json::parse(reply.out)["runs"];
  EXPECT_TRUE(runs[199]["goals"][0].contains("violation"));
  EXPECT_FALSE(runs[200]["goals"][0].contains("violation"));
  EXPECT_THAT(reply.messages, HasSubstr("members are named for the first 200 failures"));
}

}  // namespace
}  // namespace sosie::test
