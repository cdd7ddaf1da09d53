// `sosie explain` on models with a planted cause. Each model notes in a variable what the cause
// was, and `simulate` tells that to the test.

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "harness.hpp"

namespace sosie::test {
namespace {

using nlohmann::json;

json explanation_of(const std::string& model, const Words& options = {}) {
  const Reply reply = sosie_on("explain", model, options + Words{"--json", "--replays", "300"});
  EXPECT_EQ(reply.status, 0) << reply.messages << reply.out;
  return json::parse(reply.out);
}

/// The value of an expression at the end of the run that was explained.
json noted_in(const std::string& model, const json& explained, const std::string& expression) {
  const Reply reply = sosie_on(
      "simulate", model, {"--run", explained.at("run").dump(), "--watch", expression, "--json"});
  return json::parse(reply.out).at("runs").at(0).at("rows").back().at(1);
}

constexpr const char* lost_order = R"(message Order;
  environment { var sent_at = 0; var done = false; var noise = 0; step { noise += random(0..9); } }
  system Base { step { if sent_at == 0 and chance(0.4) { sent_at = tick;
    send Order; } } }
  system Robot { step { for order in received(Order) { done = noise >= 0; } } }
  constituents { base: Base; robot: Robot; }
  links { base -> robot { loss = 0.1; } }
  ticks 30;
  goal obeyed: P=? [ G (sent_at == 0 or tick < sent_at + 3 or done) ];
)";

TEST(Explain, FindsAPlantedLoss) {
  const json found = explanation_of(lost_order);
  const int sent_at = noted_in(lost_order, found, "sent_at");
  EXPECT_EQ(found.at("violation").at("time"), sent_at + 3);
  ASSERT_EQ(found.at("causes").size(), 1);
  const json& cause = found.at("causes").at(0);
  EXPECT_EQ(cause.at("kind"), "loss");
  EXPECT_EQ(cause.at("time"), sent_at);
  EXPECT_EQ(cause.at("entity"), "base->robot");
  EXPECT_EQ(cause.at("line"), 4);
  EXPECT_EQ(cause.at("was"), "lost");
}

constexpr const char* worn_pumps = R"(environment { var first_at = 0; var wear = 0.0; }
  system Pump {
    public var broken = false;
    step {
      wear += uniform(0, 1);
      if tick == 2 + index and chance(0.1) { broken = true; if first_at == 0 { first_at = tick; } }
    }
  }
  constituents { pump: Pump[6]; }
  ticks 10;
  goal sound: P=? [ G all(p in pump: not p.broken or wear < 0) ];
)";

TEST(Explain, FindsEachPlantedDrawAndNamesTheMember) {
  for (const std::string seed : {"0", "1", "2", "3"}) {
    const json found = explanation_of(worn_pumps, {"--seed", seed});
    const Reply trace = sosie_on(
        "simulate", worn_pumps,
        {"--seed", seed, "--run", found.at("run").dump(), "--watch", "pump[*].broken", "--json"});
    const json last = json::parse(trace.out).at("runs").at(0).at("rows").back();
    Words broken;
    for (std::size_t pump = 0; pump < 6; ++pump) {
      if (last.at(pump + 1) == true) {
        broken.push_back("pump[" + std::to_string(pump) + "]");
      }
    }
    Words blamed;
    for (const json& cause : found.at("causes")) {
      blamed.push_back(cause.at("entity"));
      EXPECT_EQ(cause.at("line"), 6);
      EXPECT_EQ(cause.at("instead"), "false");
    }
    EXPECT_EQ(blamed, broken);
    EXPECT_THAT(found.at("violation").at("entities").get<Words>(), ElementsAre(broken.at(0)));
  }
}

TEST(Explain, TellsALaterFailureAfterTheViolation) {
  const Reply reply = sosie_on("explain", R"(environment { var bad = false;
    step { bad = (tick == 2 or tick == 6) and chance(0.999999); } }
    goal good: P=? [ G<=9 not bad ];)");
  EXPECT_THAT(reply.out, testing::ContainsRegex(
                             "tick 2 .* gave true.*tick 2 +the goal broke.*tick 6 .*again"));
}

TEST(Explain, FindsAPlantedOrderOfTurns) {
  const json found = explanation_of(R"(environment { var ready = false; var spoiled = false; }
    system Writer { step { if tick == 7 { ready = true; } } }
    system Reader { step { if tick == 7 and index == 4 and not ready { spoiled = true; } } }
    constituents { writer: Writer; reader: Reader[9]; }
    order shuffled;
    goal clean: P=? [ G<=12 not spoiled ];)");
  ASSERT_EQ(found.at("causes").size(), 1);
  EXPECT_EQ(found.at("causes").at(0).at("kind"), "order");
  EXPECT_EQ(found.at("causes").at(0).at("time"), 7);
  EXPECT_EQ(found.at("causes").at(0).at("line"), 5);
  EXPECT_EQ(found.at("causes").at(0).at("was"), "reader[4] before writer");
}

TEST(Explain, FindsAPlantedMemberOfTheTeam) {
  const json found = explanation_of(R"(environment { var work = 0; }
    system Robot(power = 1) { step { work += power; } }
    constituents { robot: Robot[8]; }
    team { 3 of robot; }
    goal enough: P=? [ F<=10 work >= 30 ];)",
                                    {"--set", "robot[5].power=0"});
  ASSERT_EQ(found.at("causes").size(), 1);
  EXPECT_EQ(found.at("causes").at(0).at("kind"), "team");
  EXPECT_EQ(found.at("causes").at(0).at("entity"), "robot[5]");
  EXPECT_EQ(found.at("causes").at(0).at("absent"), false);
  EXPECT_EQ(found.at("violation").at("timeout"), true);
}

TEST(Explain, BlamesTheMemberThatIsMissingFromTheTeam) {
  for (const std::string size : {"1", "4", "7"}) {
    const std::string model = R"(environment { var healed = false; }
      system Robot { step { if index == 5 { healed = true; } } }
      constituents { robot: Robot[8]; }
      goal well: P=? [ F<=3 healed ];
      team { )" + size + " of robot; }";
    const json found = explanation_of(model, {"--runs", "30"});
    EXPECT_EQ(found.at("causes").at(0).at("entity"), "robot[5]");
    EXPECT_EQ(found.at("causes").at(0).at("absent"), true);
    EXPECT_THAT(found.at("other_explanations"), testing::IsEmpty());
    ASSERT_EQ(found.at("ranking").size(), 1);
    EXPECT_EQ(found.at("ranking").at(0).at("entity"), "robot[5]");
  }
}

TEST(Explain, NamesAllLossesThatTheFailureNeeded) {
  const std::string model = R"(message Beat;
    system Heart { step { send Beat; } }
    system Dog { var missed = 0; step { missed += 1; for b in received(Beat) { missed = 0; } } }
    constituents { heart: Heart; dog: Dog; }
    links { heart -> dog { loss = 0.1; } }
    goal calm: P=? [ G<=12 (dog.missed < 3 or tick < 12) ];)";
  const json found = explanation_of(model);
  ASSERT_EQ(found.at("causes").size(), 1);
  std::vector<int> ticks = {found.at("causes").at(0).at("time").get<int>()};
  for (const json& other : found.at("causes").at(0).at("equivalents")) {
    ticks.push_back(other.at("time").get<int>());
  }
  EXPECT_THAT(ticks, testing::UnorderedElementsAre(9, 10, 11));
  const TempFile page("page.html", "");
  EXPECT_THAT(sosie_on("explain", model, {"--report", page.path()}).out,
              HasSubstr("the loss at tick 9 or 10"));
  EXPECT_THAT(page.content(), HasSubstr("whose reversal does as well"));
}

TEST(Explain, OffersNoOrdinaryDrawBesideAnOutlier) {
  // The load is about 100 with the surge, so the small draws often tip it over.
  const json found = explanation_of(R"(environment { var load = 0.0; step {
      load = chance(0.001) ? 100 : 0;
      load += uniform(-1, 1); } }
    goal low: P=? [ G<=50 load < 100 ];)",
                                    {"--runs", "300"});
  ASSERT_EQ(found.at("ranking").size(), 1);
  EXPECT_EQ(found.at("ranking").at(0).at("code"), "chance(0.001)");
}

TEST(Explain, NamesTheEventWhoseTickWasDrawn) {
  const std::string rest = R"( at random(5..60) { bad = true; } }
    environment { var bad = false; }
    goal good: P=? [ G<=12 not bad ];)";
  EXPECT_THAT(sosie_on("explain", "events { outage:" + rest).out,
              AllOf(HasSubstr("in event outage, `random(5..60)`"), HasSubstr("drawn uniformly"),
                    Not(HasSubstr("No cause is"))));
  EXPECT_EQ(explanation_of("events {" + rest).at("causes").at(0).at("entity"), "event 1");
}

TEST(Explain, MentionsALinkThatLosesEverything) {
  EXPECT_THAT(
      sosie_on("explain", lost_order, {"--set", "base->robot.loss=1", "--replays", "20"}).out,
      HasSubstr("on base->robot, messages that the goal depends on were lost with"));
  EXPECT_THAT(explanation_of(lost_order).at("notes"), testing::IsEmpty());
}

TEST(Explain, TimeRunsOutOnlyIfItIsBounded) {
  const std::string fork =
      "dtmc module m s: [0..2]; [] s=0 -> 0.5: (s'=1) + 0.5: (s'=2); endmodule";
  EXPECT_THAT(sosie_on("explain", fork, {"-p", "P=? [ F s=1 ]"}).out,
              HasSubstr("the target could no longer be reached"));
  EXPECT_THAT(sosie_on("explain", fork, {"-p", "P=? [ F<=4 s=1 ]"}).out, HasSubstr("time ran out"));
}

TEST(Explain, AForcedTeamOrOrderIsNamedPlainly) {
  const auto forced = [](const std::string& declaration) {
    const TempFile model("model.sos", R"(environment { var last = 0; }
      system Robot { step { last = index; } }
      constituents { robot: Robot[2]; }
      goal second: P=? [ F<=1 last == 1 ];)" +
                                          declaration);
    const std::string saved = model.folder() + "/causes.json";
    sosie({"explain", model.path(), "-o", saved});
    return sosie({"simulate", model.path(), "--force", saved}).out;
  };
  EXPECT_THAT(forced("team { 1 of robot; }"), HasSubstr("forced: draw of the team, line 4"));
  EXPECT_THAT(forced("order shuffled;"), HasSubstr("forced: order of turns at tick 1"));
}

TEST(Explain, DoesNotBlameAMemberThatIsLikeItsPeers) {
  const json found = explanation_of(R"(environment { var jammed = false; }
    system Robot { step { if tick == 3 and random(0..10) == 7 { jammed = true; } } }
    constituents { robot: Robot[8]; }
    team { 2 of robot; }
    goal free: P=? [ G<=5 not jammed ];)");
  ASSERT_FALSE(found.at("causes").empty());
  for (const json& cause : found.at("causes")) {
    EXPECT_EQ(cause.at("kind"), "draw");
    EXPECT_EQ(cause.at("was"), "7");
  }
}

constexpr const char* tosses =
    R"(environment { var heads = 0; step { if chance(0.5) { heads += 1; } } }
  ticks 12;
  goal many: P=? [ F<=12 heads >= 11 ];
  goal mean: E>=11 [ heads ];
  goal few: P<=0.5 [ F heads >= 2 ];
)";

TEST(Explain, ReversesJustAsManyDrawsAsTheMarginLacks) {
  for (const std::string goal : {"many", "mean"}) {
    const json found = explanation_of(tosses, {"-p", goal});
    EXPECT_EQ(found.at("causes").size(), 11 - noted_in(tosses, found, "heads").get<int>());
  }
}

TEST(Explain, AnUpperBoundMakesTheEventTheFailure) {
  for (const Words& goal : {Words{"-p", "few"}, {"-p", "P=? [ F heads >= 2 ]", "--minimize"}}) {
    const json found = explanation_of(tosses, goal);
    EXPECT_EQ(found.at("causes").size(), noted_in(tosses, found, "heads").get<int>() - 1);
    EXPECT_EQ(found.at("causes").at(0).at("was"), "true");
  }
}

TEST(Explain, ItsCommandsReplayTheFailingAndTheMendedRun) {
  const TempFile model("model.sos", lost_order);
  const std::string saved = model.folder() + "/my causes.json";
  const json found =
      json::parse(sosie({"explain", model.path(), "--seed", "4", "-o", saved, "--json"}).out);
  EXPECT_THAT(sosie(words_of(found.at("replay"))).out, HasSubstr("obeyed: false"));
  EXPECT_THAT(sosie(words_of(found.at("replay_mended"))).out, HasSubstr("obeyed: true"));
}

TEST(Explain, RanksTheCausesOfManyRunsWhateverTheThreads) {
  json found = explanation_of(worn_pumps, {"--runs", "12", "-j", "1"});
  json again = explanation_of(worn_pumps, {"--runs", "12", "-j", "3"});
  // Each call has the model in a folder of its own.
  for (const char* field : {"timing", "model", "replay"}) {
    found.erase(field);
    again.erase(field);
  }
  EXPECT_EQ(found, again);

  const Reply trace =
      sosie_on("simulate", worn_pumps, {"--runs", "12", "--watch", "pump[*].broken", "--json"});
  const json runs = json::parse(trace.out).at("runs");
  std::map<std::string, int> breakdowns;
  for (const json& run : runs) {
    for (std::size_t pump = 0; pump < 6; ++pump) {
      if (run.at("rows").back().at(pump + 1) == true) {
        ++breakdowns["pump[" + std::to_string(pump) + "]"];
      }
    }
  }
  std::map<std::string, int> ranked;
  for (const json& cause : found.at("ranking")) {
    ranked[cause.at("entity")] = cause.at("runs");
  }
  EXPECT_EQ(ranked, breakdowns);
  EXPECT_EQ(found.at("causes").size(), 1);
}

TEST(Explain, SaysWhenThereIsNothingToExplain) {
  const TempFile model("model.sos", tosses);
  const std::string saved = model.folder() + "/causes.json";
  const Words call = {"explain", model.path(), "-p", "P=? [ G heads < 99 ]", "-o", saved};
  const Reply passing = sosie(call + Words{"--run", "3"});
  EXPECT_EQ(passing.status, 0);
  EXPECT_THAT(passing.out, AllOf(HasSubstr("Run 3 passes"), HasSubstr("is not written")));
  EXPECT_THAT(sosie(call + Words{"--max-runs", "50"}).out, HasSubstr("None of 50 runs fails"));
  const Reply cut = sosie(call + Words{"--run", "3", "--max-steps", "2"});
  EXPECT_EQ(cut.status, 1);
  EXPECT_THAT(cut.out, HasSubstr("has cut off run 3"));
  EXPECT_FALSE(std::filesystem::exists(saved));
}

TEST(Explain, SaysWhatItSearchedIfNoDrawMends) {
  const Reply searched =
      sosie_on("explain", tosses, {"-p", "P=? [ F heads > 12 ]", "--replays", "100"});
  EXPECT_EQ(searched.status, 1);
  EXPECT_THAT(searched.out, AllOf(HasSubstr("among the 12 draws"), HasSubstr("sosie localize")));
  EXPECT_THAT(sosie_on("explain", tosses, {"-p", "P=? [ G tick < 5 ]"}).out,
              AllOf(HasSubstr("tick 5"), HasSubstr("No draw can mend this run")));
}

TEST(Explain, SaysWhenTheMendedRunIsUndecided) {
  const std::string model = R"(environment { var bad = false; var x = 1;
    step { bad = tick == 2 and chance(0.9); x = div(1, 4 - tick); } }
    goal good: P=? [ G<=6 not bad ];)";
  for (const Words& options : {Words{}, Words{"--max-steps", "3"}}) {
    const Reply reply = sosie_on("explain", model, options);
    EXPECT_EQ(reply.status, 1);
    EXPECT_THAT(reply.out, HasSubstr("ended in a fault of the model or at the step limit"));
  }
}

TEST(Explain, ReportsAFaultOfTheModelEvenOutsideTheSlice) {
  const Reply reply = sosie_on("explain", R"(environment { var bad = false; var x = 1;
    step { x = div(1, 2 - tick); bad = tick == 3; } }
    goal good: P=? [ G<=5 not bad ];)");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("run 0 failed"));
}

TEST(Explain, RefusesWhatNoSingleRunFails) {
  const auto refusal = [](const Words& words) {
    const Reply reply = sosie(Words{"explain"} + words);
    EXPECT_EQ(reply.status, 2);
    return reply.messages;
  };
  const TempFile model("model.sos", tosses);
  EXPECT_THAT(refusal({model.path(), "-p", "E=? [ heads ]"}), HasSubstr("write a threshold"));
  EXPECT_THAT(refusal({model.path(), "-p", "many", "-p", "few"}), HasSubstr("takes one goal"));
  EXPECT_THAT(refusal({project_path("examples/python/wildfire.toml")}),
              HasSubstr("a program makes its own"));
  EXPECT_THAT(refusal({project_path("examples/brake/brake.eaxml")}), HasSubstr("no EAST-ADL"));
  EXPECT_THAT(refusal({project_path("examples/car-alarm/car_alarm.scxml")}),
              HasSubstr("no probabilities"));
  EXPECT_THAT(refusal({project_path("examples/timed/charger.xml"), "-o", model.folder() + "/o"}),
              HasSubstr("only those of a .sos model"));
}

TEST(Explain, GivesAChainItsCriticalTransition) {
  const std::string walk = R"(dtmc
    module walk
      s: [0..5];
      [] s=0 -> 0.2: (s'=1) + 0.8: (s'=5);
      [] s>0 & s<4 -> (s'=s+1);
    endmodule)";
  EXPECT_THAT(sosie_on("explain", walk, {"-p", "P<=0.1 [ F s=4 ]", "--csv"}).out,
              HasSubstr(",1,walk,transition,4,s=1,s=0,"));
  const Reply reply = sosie_on("explain", walk, {"-p", "P<=0.1 [ F s=4 ]", "--json"});
  const json found = json::parse(reply.out);
  EXPECT_EQ(found.at("violation").at("time"), 4);
  const json& critical = found.at("critical_transition");
  EXPECT_EQ(critical.at("step"), 1);
  EXPECT_EQ(critical.at("after").at("risk"), 1);
  EXPECT_NEAR(critical.at("before").at("risk").get<double>(), 0.2, 0.06);
}

}  // namespace
}  // namespace sosie::test
