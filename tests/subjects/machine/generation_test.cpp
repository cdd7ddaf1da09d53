#include <filesystem>

#include "lts/systems.hpp"
#include "machines.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

class Generation : public testing::Test {
 protected:
  [[nodiscard]] std::string place(const std::string& name) const {
    return home.folder() + "/" + name;
  }
  [[nodiscard]] json generate(const std::string& model, const Words& options = {}) const {
    return json_of(Words{"generate", model, "-o", place("suite")} + options);
  }

  TempFile home{"home", ""};
  std::string alarm = car_alarm("car_alarm.uml");
};

TEST_F(Generation, SlowBothCarAlarmsAreOneAndAFewTestsKillAllTheirMutants) {
  for (const std::string& model : {alarm, car_alarm("car_alarm.scxml")}) {
    EXPECT_EQ(sosie({"lts", "compare", model, car_alarm("alarm.aut"), "--by", "trace"}).status, 0);
    EXPECT_LE(generate(model, {"--partial"})["tests"], 20);
    const json report = generate(model);
    std::map<std::string, int> counts;
    for (const json& mutant : report["mutants"]) {
      EXPECT_EQ(mutant["status"], "killed") << mutant;
      ++counts[mutant["operator"]];
    }
    EXPECT_THAT(counts, testing::IsSupersetOf(std::map<std::string, int>{
                            {"MS", 12}, {"CS", 36}, {"MT", 3}, {"FG", 15}, {"MC", 6}}));
    EXPECT_EQ(json_of({"mutate", model, "--tests", place("suite")})["score"], 1);
    EXPECT_EQ(json_of({"mutate", model, "--tests", place("suite/suite.json")})["score"], 1);
  }
}

TEST_F(Generation, TheMergedSuiteShowsTheFlawOfTheModel) {
  static_cast<void>(generate(alarm, {"--partial"}));
  ASSERT_EQ(sosie({"lts", "merge", place("suite"), "-o", place("merged.aut")}).status, 0);
  for (const auto& [formula, status] :
       std::map<std::string, int>{{"p1.mcl", 0}, {"p2.mcl", 0}, {"p3.mcl", 0}, {"p4.mcl", 1}}) {
    EXPECT_EQ(sosie({"lts", "check", place("merged.aut"), car_alarm(formula)}).status, status)
        << formula;
  }
}

TEST_F(Generation, TheSuiteDoesNotDependOnTheThreads) {
  const json one = without_timing(generate(alarm, {"-j", "1"}));
  const std::string written = content_of(place("suite/suite.json"));
  EXPECT_EQ(without_timing(generate(alarm, {"-j", "4"})), one);
  EXPECT_EQ(content_of(place("suite/suite.json")), written);
}

TEST_F(Generation, TheComplexPurposeSubsumesTheOtherEight) {
  ASSERT_EQ(generate(alarm, {"--purpose", car_alarm("purposes")})["tests"], 9);
  const json report =
      json_of({"mutate", alarm, "--tests", place("suite"), "--operators", "FG,MC,MS,MT,CS"});
  EXPECT_EQ(report["tests"][8]["name"], "complex");
  EXPECT_EQ(report["tests"][8]["subsumes"].size(), 8);
  EXPECT_EQ(report["tests"][1]["name"], "after20");
  EXPECT_EQ(report["tests"][1]["subsumes"].size(), 0);
  EXPECT_EQ(report["subset"], json({"complex"}));
  EXPECT_THAT(mutant_with(report, 9, "false")["reason"],
              HasSubstr("it can do ctr Lock, ctr Close, delta"));
}

TEST_F(Generation, AWrittenMutantFailsTheTestsThatKillIt) {
  const json report = generate(alarm);
  std::set<std::string> operators;
  for (const json& mutant : report["mutants"]) {
    if (!operators.insert(mutant["operator"]).second) {
      continue;
    }
    ASSERT_EQ(sosie({"mutate", alarm, "--show", mutant["id"], "-o", place("mutant.uml")}).status,
              0);
    json failing = json::array();
    const json run = json::parse(
        sosie({"test", place("suite"), "--against", place("mutant.uml"), "--json"}).out);
    for (const json& result : run["results"]) {
      if (result["verdict"] == "fail") {
        failing.push_back(result["test"]);
      }
    }
    EXPECT_EQ(failing, mutant["killed_by"]) << mutant["id"];
  }
}

TEST_F(Generation, TheOriginalMustPassTheTests) {
  const std::string wrong = home.beside("wrong.aut", aut("0 ?Close 1, 1 ?Lock 2, 2 !after(25) 3"));
  const Reply reply = sosie({"mutate", alarm, "--tests", wrong});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("fails the test wrong, after ctr Close, ctr Lock: expected "
                                        "obs after(25), got obs after(20)"));
  EXPECT_THAT(sosie({"mutate", alarm, "--tests",
                     home.beside("odd.aut", aut("0 ?Open 1, 1 delta 2")), "--partial"})
                  .messages,
              HasSubstr("odd gives an input that the model only swallows"));
  EXPECT_THAT(sosie({"mutate", alarm, "--tests", car_alarm("alarm.aut")}).messages,
              HasSubstr("one state offers both"));
  EXPECT_THAT(
      sosie({"mutate", alarm, "--tests", home.beside("plain.aut", aut("0 Open 1"))}).messages,
      HasSubstr("plain.aut:2: error: nothing tells whether `Open`"));
}

TEST_F(Generation, ANonDeterministicModelGetsInconclusiveBranchesAndEquivalentMutants) {
  const std::string model = home.beside("coin.sos", R"(actions Coin { var at: 0..4;
    input Toss when at == 0 { at = 1; }
    output Heads when at == 1 { at = 2; }
    output Tails when at == 1 { at = 0; }
    input Claim when at == 2 { at = 3; }
    output Prize when at == 3 { at = 0; } })");
  const json report = generate(model, {"--operators", "FG"});
  // Always to show one side is within what the model allows.
  EXPECT_EQ(mutant_with(report, 3, "false")["status"], "equivalent");
  EXPECT_EQ(mutant_with(report, 4, "false")["status"], "equivalent");
  EXPECT_EQ(report["counts"]["killed"], 3);
  ASSERT_EQ(report["tests"], 1);
  EXPECT_EQ(report["files"][0]["trace"],
            json({"ctr Toss", "obs Heads", "ctr Claim", "obs Prize", "delta"}));
  EXPECT_EQ(sosie({"lts", "check", place("suite/test01.aut"),
                   R"(<"ctr Toss" . "obs Tails" . "obs inconclusive"> true)"})
                .status,
            0);
}

TEST_F(Generation, ASearchThatIsCutOffIsUnknown) {
  const std::string model = home.beside("far.sos", R"(actions Far { var n = 0;
    input Step { n += 1; }
    output Near when n == 2;
    output Far when n == 500; })");
  const json report = generate(model, {"--operators", "FG", "--max-states", "100"});
  EXPECT_EQ(mutant_with(report, 3, "false")["status"], "killed");
  EXPECT_EQ(mutant_with(report, 4, "false")["status"], "unknown");
  EXPECT_EQ(mutant_with(generate(model, {"--operators", "FG", "--max-states", "1000"}), 4,
                        "false")["status"],
            "killed");
}

TEST_F(Generation, ANewSuiteReplacesOnlyWhatWasGenerated) {
  static_cast<void>(generate(alarm));
  const std::string edited = content_of(place("suite/test01.aut")) + "\n";
  write_file(place("suite/test01.aut"), [&](std::ostream& file) { file << edited; });
  const json report = generate(alarm, {"--operators", "MC"});
  EXPECT_EQ(content_of(place("suite/test01.aut")), edited);
  EXPECT_EQ(files_in({place("suite")}, ".aut").size(), report["tests"].get<std::size_t>() + 1);
  write_file(place("suite/suite.json"), [](std::ostream& file) { file << "{}"; });
  EXPECT_EQ(sosie({"generate", alarm, "-o", place("suite")}).status, 2);
  EXPECT_EQ(content_of(place("suite/suite.json")), "{}");
}

TEST_F(Generation, ACopyOfAGeneratedTestStays) {
  static_cast<void>(generate(alarm, {"--operators", "FG"}));
  const std::string text = content_of(place("suite/test03.aut"));
  const std::string copy = home.beside("suite/test50.aut", text);
  for (const char* operators : {"FG", "MT"}) {
    const json report = generate(alarm, {"--operators", operators});
    EXPECT_EQ(content_of(copy), text);
    EXPECT_EQ(files_in({place("suite")}, ".aut").size(), report["tests"].get<std::size_t>() + 1);
  }
}

TEST_F(Generation, AReportMayGoIntoTheNewFolderButNotUnderTheNameOfATest) {
  const Words call = {"generate", alarm, "--operators", "MT", "-o", place("new/suite/")};
  for (const char* name : {"new/suite/test01.aut", "new/suite", "new/suite/other/r.html"}) {
    EXPECT_EQ(sosie(call + Words{"--report", place(name)}).status, 2) << name;
    EXPECT_FALSE(std::filesystem::exists(place("new"))) << name;
  }
  const Words reports = {"--report", place("new/suite/r.html"), "--junit", place("new/r.xml")};
  EXPECT_EQ(sosie(call + reports).status, 0);
  EXPECT_THAT(content_of(place("new/suite/r.html")), HasSubstr("<html"));
  EXPECT_THAT(content_of(place("new/r.xml")), HasSubstr("<testsuite"));
}

TEST_F(Generation, OnlyASuiteThatWaitsHasTheSecondFormat) {
  for (const auto& [operators, format] : std::map<std::string, int>{{"MT", 1}, {"SP", 2}}) {
    static_cast<void>(generate(alarm, {"--operators", operators}));
    const std::string text = content_of(place("suite/suite.json"));
    EXPECT_EQ(text.find("ctr wait") != std::string::npos, format == 2);
    EXPECT_EQ(json::parse(text)["suite_format"], format);
    EXPECT_EQ(sosie({"test", place("suite/suite.json"), "--against", alarm}).status, 0);
  }
}

TEST_F(Generation, NoSuiteGoesUnnoticed) {
  const std::string other = home.beside("other.sos", "actions { input a; output x; }");
  static_cast<void>(generate(alarm));
  const std::string written = content_of(place("suite/suite.json"));
  EXPECT_THAT(sosie({"generate", other, "-o", place("suite"), "--operators", "MT"}).messages,
              HasSubstr("there is no test to take the place of"));
  EXPECT_EQ(content_of(place("suite/suite.json")), written);

  static_cast<void>(
      home.beside("suite/suite.json", replace_all(written, "ctr Open", "ctr Edited")));
  EXPECT_THAT(sosie({"generate", alarm, "-o", place("suite")}).messages,
              HasSubstr("not as they were generated"));
  EXPECT_THAT(content_of(place("suite/suite.json")), HasSubstr("Edited"));

  static_cast<void>(home.beside("suite/suite.json", replace_all(written, '\n', "\r\n")));
  EXPECT_THAT(sosie({"generate", other, "-o", place("suite")}).messages,
              HasSubstr("earlier tests for " + alarm));
}

TEST_F(Generation, ThePartialCriterionNeedsATickToShowARestart) {
  using namespace uml;
  const std::string watchdog = home.beside(
      "dog.uml", file(region("s", state("s") + state("t") + transition("s", "s", {"a"}) +
                                      transition("s", "t", {"t5", "", "bite"}))));
  EXPECT_EQ(generate(watchdog, {"--operators", "FG"})["counts"]["killed"], 2);
  EXPECT_EQ(generate(watchdog, {"--operators", "FG", "--tick", "3"})["counts"]["killed"], 2);
  const json without = generate(watchdog, {"--operators", "FG", "--partial"});
  EXPECT_EQ(without["counts"]["equivalent"], 1);
  EXPECT_THAT(without["notes"].dump(), HasSubstr("with --partial"));
  const json with = generate(watchdog, {"--operators", "FG", "--partial", "--tick", "3"});
  EXPECT_EQ(with["counts"]["killed"], 2);
  EXPECT_TRUE(has_traces("dog.uml", content_of(watchdog),
                         "0 ?a 0, 0 !after(3) 1, 1 ?a 0, 1 !after(2) 2, 2 !bite 3",
                         {"--tick", "3"}));
}

TEST_F(Generation, ATestNoticesAnOutputAfterItsLast) {
  static_cast<void>(generate(home.beside(
      "ping.scxml",
      scxml(R"(<state><transition event="a">)" + send("x") + "</transition></state>"))));
  const auto status_with = [&](const std::string& outputs) {
    return sosie({"test", place("suite"), "--command",
                  "echo done; while read verb rest; do if [ $verb = input ]; then " + outputs +
                      " fi; echo done; done"})
        .status;
  };
  EXPECT_EQ(status_with("echo output x;"), 0);
  EXPECT_EQ(status_with("echo output x; echo output y;"), 1);
}

TEST_F(Generation, ASuiteOfTheFirstFormatOpens) {
  const std::string first =
      R"x({"suite_format": 1, "subject": "m", "tests": [{"name": "arms", "kills": [], "nodes": [
    {"steps": [{"label": "ctr Close", "next": 1}]}, {"steps": [{"label": "ctr Lock", "next": 2}]},
    {"steps": [{"label": "obs after(20)", "next": 3}]}, {"verdict": "pass"}]}]})x";
  EXPECT_EQ(
      json_of({"test", home.beside("one.json", first), "--against", alarm})["results"][0]["trace"]
          .size(),
      3);
  const std::string later =
      home.beside("two.json", replace_all(first, "t\": 1, \"s", "t\": 3, \"s"));
  EXPECT_THAT(sosie({"test", later, "--against", alarm}).messages,
              HasSubstr("reads suites of format 1 and 2"));
}

}  // namespace
}  // namespace sosie::test
