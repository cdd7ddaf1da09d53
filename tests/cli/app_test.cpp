#include "cli/app.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using nlohmann::json;
using testing::StartsWith;

constexpr const char* walk = R"(
  const reach = 3;
  const bias = 0.5;
  environment { var x = 0; }
  system Walker(stride = 1) { step { if chance(bias) { x += stride; } } }
  constituents { walker: Walker[1]; }
  goal far: P=? [ F<=4 x >= reach ];
  goal sure: P>=0.9 [ F<=4 x >= reach ];
)";

json json_without_timing(const Words& words) {
  json parsed = json::parse(sosie(words + Words{"--json"}).out);
  EXPECT_EQ(parsed.erase("timing"), 1);
  return parsed;
}

TEST(Check, PrintsTheAgreedJson) {
  const Reply reply = sosie_on("check", walk, {"--json", "--runs", "1e3"});
  EXPECT_EQ(reply.status, 1);
  EXPECT_EQ(reply.messages, "");
  const json parsed = json::parse(reply.out);
  EXPECT_EQ(parsed.at("format"), 1);
  const json& far = parsed.at("results").at(0);
  EXPECT_EQ(far.at("property"), "far");
  EXPECT_NEAR(far.at("estimate").get<double>(), 5.0 / 16, 4.5 * 0.0147);
  EXPECT_LT(far.at("low"), far.at("estimate"));
  EXPECT_GT(far.at("high"), far.at("estimate"));
  EXPECT_EQ(far.at("confidence"), 0.95);
  EXPECT_EQ(far.at("method"), "clopper-pearson");
  EXPECT_EQ(far.at("runs"), 1000);
  EXPECT_GT(far.at("steps"), 3000);
  EXPECT_TRUE(far.at("verdict").is_null());
  EXPECT_EQ(parsed.at("results").at(1).at("verdict"), "fails");
}

TEST(Check, GivesTheSameJsonOnAnyThreadsAndInBothExecutors) {
  const TempFile trap("trap.sm", R"(ctmc module m s : [0..2]; x : [0..6];
    [] s=0 -> 1 : (s'=1) + 2 : (s'=2) + 9 : true; [] s=2 -> 1 : (x'=mod(x+1, 7)) + 1 : (x'=0); endmodule)");
  const std::vector<Words> jobs = {
      {project_path("examples/rescue/rescue.sos"), "-p", "rescue", "-p",
       "P>0.5 [ F<=130 rescued > 80 ]", "-p", "E=? [ rescued at 9 ]", "--epsilon", "0.1"},
      {project_path("examples/prism/pumps.sm"), "--properties",
       project_path("examples/prism/pumps.props"), "--epsilon", "0.05"},
      {trap.path(), "-p", "P=? [ F s=1 ]", "-p", "P=? [ F G s=2 ]", "--runs", "500"}};
  for (const Words& job : jobs) {
    const Words base = Words{"check", "--seed", "7"} + job;
    const json reference = json_without_timing(base + Words{"-j", "1", "--engine", "interpret"});
    EXPECT_FALSE(reference.at("results").empty());
    EXPECT_EQ(json_without_timing(base + Words{"-j", "3", "--engine", "interpret"}), reference);
    EXPECT_EQ(json_without_timing(base + Words{"-j", "8", "--engine", "compile"}), reference);
    EXPECT_EQ(json_without_timing(base + Words{"-j", "2"}), reference);
  }
}

TEST(Check, DoesNotCompileForATinyJobButDoesForALongOne) {
  const auto compiled = [](const char* runs) {
    return json::parse(sosie_on("check", walk, {"--json", "--runs", runs}).out)
        .at("timing")
        .at("compiled");
  };
  EXPECT_EQ(compiled("1"), false);
  EXPECT_EQ(compiled("400000"), true);
}

TEST(Check, NamesAFailingRunThatSimulateReplays) {
  const TempFile file("my walk.sos", walk);
  const json result =
      json_without_timing({"check", file.path(), "-p", "P>=0.99 [ F<=4 x >= reach ]", "--seed", "5",
                           "--set", "walker[0].stride=3,bias=0.6"})
          .at("results")
          .at(0);
  ASSERT_EQ(result.at("verdict"), "fails");
  Words replay = words_of(result.at("replay"));
  EXPECT_THAT(sosie(replay).out,
              testing::EndsWith("   4  0\nP>=0.99 [ F<=4 x >= reach ]: false\n"));
  for (int run = 0; run < result.at("failing_run"); ++run) {
    replay.back() = std::to_string(run);
    EXPECT_THAT(sosie(replay).out, testing::EndsWith(": true\n"));
  }
}

TEST(Check, AReplayLeavesOutNamesThatOnlyOtherGoalsUse) {
  const TempFile file("walk.sos", walk);
  const json results = json_without_timing({"check", file.path(), "-p", "P=? [ F<=T x > 2 ]", "-p",
                                            "sure", "--set", "T=3,reach=4"})
                           .at("results");
  for (const json& result : results) {
    EXPECT_THAT(sosie(words_of(result.at("replay"))).out, testing::EndsWith(": false\n"));
  }
}

TEST(Check, ReportsTheLowestRunThatFaultsWithItsReplay) {
  const TempFile file("m.sos", "environment { var x = 1.0;\nstep { x = 1 / random(0..300); } }");
  const Words job = {"check", file.path(), "-p", "P=? [ G<=2 x > 0 ]"};
  const Reply reply = sosie(job + Words{"-j", "4"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("m.sos:2:12: error: division by zero"));
  EXPECT_EQ(reply.messages, sosie(job + Words{"-j", "1"}).messages);
  const json failure = json_without_timing(job).at("failure");
  EXPECT_EQ(sosie(words_of(failure.at("replay"))).messages, reply.messages);
  EXPECT_EQ(sosie(job + Words{"--runs", failure.at("run").dump()}).status, 0);
}

TEST(Check, SweepsRangesIntoATableOrCsv) {
  const Words sweep = {"-p",      "far",
                       "--runs",  "10",
                       "--set",   "bias=1,reach=3:2:9",
                       "--const", "walker[0].stride=1:2"};
  const Words csv = split(trim(sosie_on("check", walk, sweep + Words{"--csv"}).out), '\n');
  EXPECT_THAT(
      csv, ElementsAre(StartsWith("reach,walker[0].stride,property,estimate,low,high"),
                       StartsWith("3,1,far,1,"), StartsWith("3,2,far,1,"), StartsWith("5,1,far,0,"),
                       StartsWith("5,2,far,1,"), StartsWith("7,1,far,0,"), StartsWith("7,2,far,1,"),
                       StartsWith("9,1,far,0,"), StartsWith("9,2,far,0,")));
  EXPECT_THAT(sosie_on("check", walk, sweep).out,
              AllOf(StartsWith("reach  walker[0].stride  goal"), HasSubstr("[0.691, 1.000]")));
  const json results =
      json::parse(sosie_on("check", walk, {"-p", "far", "--set", "bias=0.1:0.1:0.3", "--json"}).out)
          .at("results");
  ASSERT_EQ(results.size(), 3);
  EXPECT_EQ(results.back().at("settings").at("bias"), 0.3);
}

TEST(Check, PrintsWhatIsKnownWhenInterrupted) {
  const TempFile file("walk.sos", walk);
  std::ostringstream out;
  std::atomic<bool> interrupt = false;
  // The progress bar's first output shows that runs have been made.
  struct Tripwire : std::stringbuf {
    std::atomic<bool>* flag = nullptr;
    int sync() override {
      *flag = true;
      return 0;
    }
  } wire;
  wire.flag = &interrupt;
  std::ostream terminal(&wire);
  EXPECT_EQ(cli::run({"check", file.path(), "-p", "far", "--runs", "1e12", "--json"},
                     {out, terminal, interrupt, true}),
            130);
  EXPECT_THAT(wire.str(), HasSubstr("0% "));
  const json parsed = json::parse(out.str());
  EXPECT_EQ(parsed.at("interrupted"), true);
  const json& result = parsed.at("results").at(0);
  EXPECT_GT(result.at("runs"), 0);
  EXPECT_EQ(result.at("method"), "confidence-sequence");
  EXPECT_LT(result.at("high").get<double>() - result.at("low").get<double>(), 0.5);
}

TEST(Check, PrintsTheSeedThatItDraws) {
  const TempFile file("walk.sos", walk);
  const Reply drawn = sosie({"check", file.path(), "--seed", "random"});
  ASSERT_THAT(drawn.messages, StartsWith("seed: "));
  EXPECT_EQ(
      sosie({"check", file.path(), "--seed", std::string(trim(drawn.messages.substr(6)))}).out,
      drawn.out);
}

TEST(Simulate, PrintsATableCsvOrJson) {
  const std::string model = R"(
    enum Mode { on, off } record Cell { x: int; y: real; }
    environment { var mode = on; var at: Cell; step { mode = off; at.y += 0.25; } } ticks 1;)";
  EXPECT_EQ(sosie_on("simulate", model).out,
            "tick  mode  at.x  at.y\n"
            "   0  on       0     0\n"
            "   1  off      0  0.25\n");
  EXPECT_EQ(
      sosie_on("simulate", model, {"--csv", "--runs", "2", "--watch", "-min(at.y, 1) - 1"}).out,
      "run,tick,\"'-min(at.y, 1) - 1\"\n0,0,-1\n0,1,-1.25\n1,0,-1\n1,1,-1.25\n");
  const json parsed = json::parse(sosie_on("simulate", model, {"--json", "--run", "4"}).out);
  EXPECT_EQ(parsed.at("columns"), json::parse(R"(["tick", "mode", "at.x", "at.y"])"));
  EXPECT_EQ(parsed.at("runs").at(0).at("run"), 4);
  EXPECT_EQ(parsed.at("runs").at(0).at("rows").at(1), json::parse(R"([1, "off", 0, 0.25])"));
}

TEST(Simulate, StopsByItselfAndSaysSo) {
  EXPECT_THAT(sosie_on("simulate", "environment { var x = 0; }").out,
              testing::EndsWith(
                  " 100  0\nnote: stopped after 100 steps; --until and --max-steps go further\n"));
}

TEST(Simulate, SaysThatTimeWasCutOffOnlyIfItWas) {
  const Words until = {"simulate", project_path("examples/timed/charger.xml"), "--until", "5"};
  EXPECT_THAT(sosie(until).out, Not(HasSubstr("stopped")));
  EXPECT_THAT(sosie(until + Words{"--max-steps", "0"}).out, HasSubstr("stopped after 0 steps"));
}

TEST(Simulate, PutsAFailureInItsJson) {
  const json fine = json::parse(sosie_on("simulate", walk, {"--json"}).out);
  EXPECT_TRUE(fine.at("failure").is_null());
  const json failed =
      json::parse(sosie_on("simulate", walk, {"--json", "--set", "bias=2", "--run", "7"}).out);
  EXPECT_EQ(failed.at("failure").at("run"), 7);
}

TEST(Simulate, WatchesEachMemberOfAGroup) {
  EXPECT_THAT(trace("system S { var x = 2 * index; } constituents { s: S[3]; }", {"s[*].x"}, 0),
              ElementsAre("0,2,4"));
}

TEST(Warnings, NameWhatCanHaveNoEffect) {
  const Reply reply = sosie_on("check", R"(message M; ticks 3;
system Idle { }
system S { step { for m in received(M) { } } }
constituents { s: S; } events { at 4 { } })",
                               {"-p", "P=? [ tick > 0 ]"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.messages,
              AllOf(HasSubstr("model:2: no constituent is a `Idle`"),
                    HasSubstr("model:4: this event comes after"), HasSubstr("declares no link")));
  EXPECT_THAT(reply.out, HasSubstr("about the initial state only"));
}

TEST(Warnings, NameOptionsThatTheGoalsHaveNoUseFor) {
  const auto messages = [](const Words& options) {
    return sosie_on("check", walk, options).messages;
  };
  EXPECT_THAT(messages({"--runs", "9", "--alpha", "0.1"}), HasSubstr("--alpha is not used"));
  EXPECT_THAT(messages({"-p", "sure", "--epsilon", "0.1", "--indifference", "0.1"}),
              HasSubstr("--epsilon does not"));
  EXPECT_EQ(messages({"--alpha", "0.1", "--epsilon", "0.1"}), "");
  EXPECT_EQ(messages({"-p", "sure", "--indifference", "0.1"}), "");
  EXPECT_THAT(sosie({"check", project_path("examples/timed/charger.xml"), "--indifference", "0.1",
                     "-p", "Pr[<=1](<> true) >= Pr[<=1](<> false)"})
                  .messages,
              HasSubstr("--indifference is not used"));
}

TEST(Quiet, KeepsWhatChangesTheMeaning) {
  EXPECT_THAT(sosie_on("mutate", walk, {"-q", "--sample", "3", "--runs", "20"}).out,
              HasSubstr("a sample of 3"));
  EXPECT_THAT(sosie({"localize", project_path("examples/rescue/rescue.sos"), "-q", "--runs", "200",
                     "--max-steps", "3"})
                  .out,
              HasSubstr("128 of 128 runs reached the step limit"));
}

TEST(Usage, TheCauseIsNamedWhateverTheSubject) {
  const std::string brake = project_path("examples/brake/brake.eaxml");
  const std::string suite = project_path("tests/fuzz/seeds/suite.json");
  const std::vector<std::pair<Words, std::string>> mistakes = {
      {{"check", brake, "--set", "TICK=1"}, "change the value in its side file"},
      {{"check", brake, "-p", "energy"}, "leave out -p for the expected energy"},
      {{"test", suite, "--against", brake, "--const", "a=1"}, "--set is for a state machine"},
      {{"test", suite, "--against", "missing.sos"}, "cannot open"},
      {{"mutate", "--tests", suite, brake, "-q"}, "so put it last"},
      {{"lts", "merge", suite}, "not of a kind that is read here"}};
  for (const auto& [words, cause] : mistakes) {
    const Reply reply = sosie(words);
    EXPECT_EQ(reply.status, 2) << cause;
    EXPECT_THAT(reply.messages, HasSubstr(cause));
  }
}

TEST(Usage, MistakesAreNamed) {
  const std::vector<std::pair<Words, std::string>> mistakes = {
      {{"--runs", "0"}, "--runs takes a whole number from 1"},
      {{"--runs", "9", "--epsilon", "0.1"}, "excludes"},
      {{"--confidence", "95"}, "--confidence takes a number"},
      {{"--seed", "-1"}, "--seed takes"},
      {{"--engine", "fast"}, "--engine takes"},
      {{"--frobnicate"}, "`check` has no option --frobnicate"},
      {{"-n", "4"}, "see `sosie check --help`"},
      {{"--rnus", "4"}, "did you mean `--runs`?"},
      {{"--runs", "4", "--runs", "5"}, "--runs is given more than once"},
      {{"another.sos"}, "`another.sos` is one word too many"},
      {{"-p", "3"}, "there is no goal 3: the model has 2"},
      {{"--set", "stride=2"}, "`walker[*].NAME=VALUE`"},
      {{"-p", "fra"}, "the names are far, sure"},
      {{"--set", "raech=1"}, "did you mean `reach`?"},
      {{"--set", "reach=1.5"}, "has type int"},
      {{"--set", "bias=0,5"}, "write decimals with a point"},
      {{"--set", "bias=0:0.5:0.1"}, "the step stands in the middle"},
      {{"--set", "reach=5:1"}, "never reaches its last value"},
      {{"--set", "reach=1:1000000"}, "at most 10,000 points"},
      {{"--set", "walker[1].stride=2"}, "there is no `walker[1]`"},
      {{"--set", "walker[0].pace=2"}, "it has stride"},
      {{"--team", "walker[0]-"}, "redirection"},
      {{"--team", "runner"}, "no constituent named `runner`"}};
  for (const auto& [options, cause] : mistakes) {
    const Reply reply = sosie_on("check", walk, options);
    EXPECT_EQ(reply.status, 2) << cause;
    EXPECT_THAT(reply.messages, HasSubstr(cause));
    EXPECT_EQ(reply.out, "");
  }
  EXPECT_EQ(sosie({}).status, 2);
  EXPECT_THAT(sosie({"check", "--help"}).out, HasSubstr("--indifference"));
}

}  // namespace
}  // namespace sosie::test
