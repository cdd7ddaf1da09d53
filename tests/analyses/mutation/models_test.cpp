// The operators and the tests of models.

#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAre;

json mutate(const std::string& model, const Words& options = {}) {
  const Reply reply = sosie_on("mutate", model, options + Words{"--json"});
  EXPECT_EQ(reply.status, 0) << reply.messages;
  return json::parse(reply.out);
}

/// What one operator makes of a line.
Words changes_on(int line, const std::string& op, const std::string& model,
                 const Words& options = {}) {
  Words changes;
  const json report = mutate(model, Words{"--list", "--operators", op} + options);
  for (const json& mutant : report.at("mutants")) {
    if (mutant.at("line") == line) {
      changes.push_back(mutant.at("before").get<std::string>() + " > " +
                        mutant.at("after").get<std::string>());
    }
  }
  return changes;
}

constexpr const char* pump = R"(enum Mode { off, slow, fast }
record Tank { level: int; room: int; full: bool; }
fn fill(ref tank: Tank) { tank.level += 1; }
fn drain(ref tank: Tank) { tank.level = 0; }
environment { var tank: Tank; var spilt = 0; }
system Pump(rate = 0.75) {
  var mode = off;
  step {
    let spare = tank.room - spilt;
    if mode == slow and chance(0.75) { fill(tank); }
    spilt = max(spare, 3);
  }
}
constituents { pump: Pump; }
goal level: E=? [ tank.level at 5 ];
)";

TEST(ModelOperators, MakeTheseMutantsOfASystem) {
  EXPECT_THAT(changes_on(9, "AR", pump), ElementsAre("room > level"));
  EXPECT_THAT(changes_on(10, "AR", pump), ElementsAre("slow > fast", "slow > off"));
  EXPECT_THAT(changes_on(11, "VR", pump), ElementsAre("spare > spilt"));
  EXPECT_THAT(changes_on(9, "VD", pump),
              UnorderedElementsAre("tank.room - spilt > spilt", "tank.room - spilt > tank.room"));
  EXPECT_THAT(changes_on(10, "VD", pump),
              ElementsAre("mode == slow and chance(0.75) > chance(0.75)", "fill(tank); > "));
  EXPECT_THAT(changes_on(10, "NCR", pump), ElementsAre("0.75 > 0.0", "0.75 > 0.375"));
  EXPECT_THAT(changes_on(11, "NCR", pump),
              ElementsAre("3 > 0", "3 > 1", "3 > 2", "3 > 4", "3 > 6"));
  EXPECT_THAT(changes_on(10, "ROR", pump), ElementsAre("== > !=", "and > or"));
  EXPECT_THAT(changes_on(9, "AOR", pump), ElementsAre("- > *", "- > +"));
  EXPECT_THAT(changes_on(10, "FR", pump), ElementsAre("fill > drain"));
  EXPECT_THAT(changes_on(11, "FR", pump), ElementsAre("max > min"));
  EXPECT_THAT(changes_on(9, "NVE", pump), ElementsAre("tank.room - spilt > spilt - tank.room"));
  EXPECT_THAT(changes_on(15, "all", pump), IsEmpty());
}

TEST(ModelOperators, CanBeConfinedToOneSystem) {
  for (const char* name : {"Pump", "pump"}) {
    EXPECT_THAT(changes_on(3, "all", pump, {"--only", name}), IsEmpty());
    EXPECT_THAT(changes_on(11, "all", pump, {"--only", name}), Not(IsEmpty()));
  }
  EXPECT_THAT(sosie_on("mutate", pump, {"--only", "Pumb"}).messages,
              HasSubstr("did you mean `Pump`?"));
}

constexpr const char* walk = R"(dtmc
const int top = 3;
module walk
  x : [0..top]; y : [0..top];
  [go] x < top -> 0.25 : (x'=x+1) + 0.75 : true;
endmodule
label "done" = x = top;
)";
const Words reaching = {"-p", "P=? [ F<=10 \"done\" ]"};

TEST(ModelOperators, KeepAChainsProbabilitiesWhole) {
  EXPECT_THAT(changes_on(5, "NCR", walk, reaching + Words{"--values", "x*2"}),
              ElementsAre("0.25 : (x'=x+1) + 0.75 > 0.5 : (x'=x+1) + 0.5", "1 > 2"));
  EXPECT_THAT(changes_on(5, "VD", walk, reaching), ElementsAre("x+1 > 1", "x+1 > x"));
  EXPECT_THAT(changes_on(5, "ROR", walk, reaching), testing::Contains("< > ="));
}

TEST(ModelOperators, SpareWhatTheGoalsUse) {
  EXPECT_THAT(changes_on(2, "all", walk, reaching), IsEmpty());
  EXPECT_THAT(changes_on(2, "all", walk, {"-p", "P=? [ F<=10 x=2 ]"}), Not(IsEmpty()));
}

TEST(ModelCampaign, AChainThatLeavesItsRangeIsKilled) {
  const json report = mutate(walk, reaching + Words{"--runs", "100"});
  EXPECT_EQ(mutant_with(report, 5, "-").at("status"), "killed");
  EXPECT_THAT(mutant_with(report, 5, "-").at("reason").get<std::string>(), HasSubstr("range"));
  EXPECT_EQ(mutant_with(report, 5, "x").at("status"), "killed");
}

TEST(ModelCampaign, ADeletedDrawLeavesTheOthersTheirStreams) {
  const std::string model = R"(environment { var seen = false; step {
      seen = chance(0.5);
      if tick > 0 { seen = chance(0.5); } } }
    goal heads: P=? [ F<=1 seen ];)";
  const json mutant = mutant_with(mutate(model, {"--operators", "VD"}), 2, "");
  EXPECT_THAT(mutant.at("diff").get<std::string>(), HasSubstr("chance(0.5)@2"));
  EXPECT_EQ(mutant.at("survival"), "never acted differently");
}

TEST(ModelCampaign, WhatAGoalReadsInAnyTestMatters) {
  const TempFile tests("tests.csv", "which\n0\n1\n");
  const std::string model =
      R"(const which = 0; const chosen = which; environment { var a = 0; var b = 0; step { a += 1;
      b += 3; } }
    goal one: E=? [ (chosen == 0 ? a : b) at 2 ];)";
  EXPECT_EQ(
      mutant_with(mutate(model, {"--tests", tests.path(), "--runs", "10"}), 2, "6").at("killed_by"),
      json{"test2"});
}

TEST(ModelCampaign, ASampleIsOfTheValidMutants) {
  // With the second test, a mutant that starts at `start + 2` or more does not load.
  const std::string model =
      replace_all(replace_all(walk, "module walk", "const int start;\nmodule walk"), "y : [0..top]",
                  "y : [0..top] init start + 1");
  const TempFile tests("tests.csv", "start\n1\n2\n");
  const Words options = reaching + Words{"--runs", "100", "--tests", tests.path()};
  const json whole = mutate(model, options);
  const json most =
      mutate(model, options + Words{"--sample", std::to_string(whole.at("drawn").get<int>() - 1)});
  const double judged = whole.at("counts").at("killed").get<double>() +
                        whole.at("counts").at("survived").get<double>();
  ASSERT_LT(judged, whole.at("drawn"));
  EXPECT_LE(most.at("low"), whole.at("score"));
  EXPECT_GE(most.at("high"), whole.at("score"));
  EXPECT_LE(most.at("high").get<double>() - most.at("low").get<double>(), 3.01 / judged);
}

TEST(SlowModelCampaign, ReuseChangesNoResult) {
  const Words few = {"--runs", "30", "--sample", "25"};
  const Words compiled = few + Words{"--engine", "compile"};
  for (const Words& subject :
       {Words{"mutate", project_path("examples/rescue/rescue.sos")},
        Words{"mutate", project_path("examples/timed/charger.xml"), "-p", "1"}}) {
    const json shared = json_of(subject + compiled);
    EXPECT_GT(shared.at("counts").at("killed"), 0) << subject[1];
    EXPECT_EQ(without_timing(shared),
              without_timing(json_of(subject + compiled + Words{"--no-reuse"})));
    EXPECT_EQ(without_timing(shared),
              without_timing(json_of(subject + few + Words{"--engine", "interpret"})));
  }
}

TEST(ModelCampaign, AnEndlessRunKills) {
  const std::string model =
      "environment { var n = 0;\n step { n += 1; } }\n goal three: P=? [ F n == 3 ];";
  const json mutant = mutant_with(mutate(model, {"--max-steps", "50", "--runs", "10"}), 2, "2");
  EXPECT_EQ(mutant.at("status"), "killed");
  EXPECT_EQ(mutant.at("trials")[0].at("end"), "timed out");
}

TEST(ModelCampaign, AFailingOriginalEndsIt) {
  const Reply reply =
      sosie_on("mutate",
               "environment { var n = 0; step { n = div(1, n); } } goal one: P=? [ F<=2 n == 1 ];");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("replay it with"));
}

/// The share of 200 seeds with which a version of a coin is killed.
double kill_rate(const std::string& toss) {
  const std::string coin =
      "environment { var up = false; init { up = TOSS; } } ticks 1; goal up: P=? [ F up ];";
  const TempFile model("coin.sos", replace_all(coin, "TOSS", "uniform(0, 1) < 0.5"));
  const std::string version = model.beside("faults/version.sos", replace_all(coin, "TOSS", toss));
  int kills = 0;
  for (int seed = 0; seed < 200; ++seed) {
    kills += json_of({"mutate", model.path(), "--mutants", version, "--seed", std::to_string(seed),
                      "--alpha", "0.05", "-j", "1"})
                         .at("score") == 1
                 ? 1
                 : 0;
  }
  return kills / 200.0;
}

TEST(SlowModelCampaign, KillsAsOftenAsItClaims) {
  const json effect =
      mutate("environment { var up = false; } ticks 1; goal up: P=? [ F up ];", {"--alpha", "0.05"})
          .at("criterion")
          .at("detectable");
  // Each within 4.5 standard errors.
  EXPECT_LE(kill_rate("uniform(0, 1)@other < 0.5"), 0.05 + 0.07);
  EXPECT_NEAR(kill_rate("uniform(0, 1) < 0.5 + " + effect.at("one_way").dump()), 0.8, 0.128);
  EXPECT_NEAR(kill_rate("uniform(0, 1)@other < 0.5 + " + effect.at("unrelated").dump()), 0.8,
              0.128);
}

constexpr const char* dial = R"(const count = 1; const share = 0.5; const on = false;
system Dial(gain = 1.0) {}
constituents { dial: Dial; }
environment { var value = 0.0; init { value = (on ? count : 0) + share * dial.gain + 100; } }
goal value: E=? [ value at 0 ];
)";

Reply with_table(const std::string& table) {
  const TempFile tests("tests.csv", table);
  return sosie_on("mutate", dial, {"--tests", tests.path(), "--runs", "10", "--json"});
}

TEST(ParameterTests, AreReadAsSpreadsheetsSaveThem) {
  for (const char* table :
       {"name,count,share,on,dial.gain\na,2,0.25,true,2\nb,,,,\n",
        "\xEF\xBB\xBFsep=;\r\nName;count;share;on;dial.gain;\r\na;2;0,25;TRUE;2\r\n;;;;\r\nb\r\n",
        "Two tests,,\n\nname,Notes,count,share,on,dial.gain\na,the usual,2,0.25,true,2\nb\n",
        "# Two tests.\ncount\tshare\ton\tdial.gain\ttest\n2.0\t.25\tTrue\t2\t\"a\"\n\t\t\t\tb",
        ",id,count,share,on,dial.gain\n0, a, 2, \"0,25\", true, 2.0\n1,b\n"}) {
    const Reply reply = with_table(table);
    ASSERT_EQ(reply.status, 0) << table << reply.messages;
    const json trials = mutant_with(json::parse(reply.out), 4, "99").at("trials");
    EXPECT_EQ(trials[0].at("test"), "a");
    EXPECT_EQ(trials[0].at("outcomes")[0].at("original"), 102.5);
    EXPECT_EQ(trials[1].at("outcomes")[0].at("original"), 100.5);
  }
}

TEST(ParameterTests, ErrorsNameTheirPlace) {
  const std::map<std::string, std::string> messages = {
      {"share,cuont\n1,2\n", "tests.csv:1:7: error: the model has no constant `cuont`"},
      {"count\n1\n1.5\n", "tests.csv:3:1: error: `count` has type int"},
      {"count,share\n1,0,5\n", "tests.csv:2:5: error: this value has no column"},
      {"count\n\"1,000\"\n", "tests.csv:2:1: error: the comma in `1,000`"},
      {"count;share\n1.000;1\n", "tests.csv:2:1: error: the point in `1.000`"},
      {"count,count\n1,2\n", "tests.csv:1:7: error: there is already a column"},
      {"name,count\na,1\na,2\n", "tests.csv:3:1: error: there is already a test `a`"},
      {"dial.gain\n1\nmuch\n", "tests.csv:3:1: error: "},
      {"1,2\n3,4\n", "tests.csv:1:1: error: `1` names no constant"},
      {"count\n", "tests.csv:1:1: error: no test follows"}};
  for (const auto& [table, message] : messages) {
    const Reply reply = with_table(table);
    EXPECT_EQ(reply.status, 2) << table;
    EXPECT_THAT(reply.messages, HasSubstr(message));
  }
}

}  // namespace
}  // namespace sosie::test
