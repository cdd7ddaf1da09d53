// Operators, `mutate` and `generate` on architectures. Energies are worked out in the comments.

#include <filesystem>
#include <map>
#include <set>

#include "campaigns.hpp"
#include "subjects/energy/architectures.hpp"

namespace sosie::test {
namespace {

/// The sensor runs from 10 to 12, from 20 to 22 and from 30 to 32, and draws 6 in all. The pump
/// runs for 1 after each, and draws 9, and 5 more each time that the level is 777.
class Pump : public testing::Test {
 protected:
  [[nodiscard]] std::string file(const std::string& name, const std::string& content) const {
    return side_.beside(name, content);
  }
  [[nodiscard]] std::string place(const std::string& name) const {
    return side_.folder() + "/" + name;
  }
  [[nodiscard]] const std::string& model() const { return model_; }
  [[nodiscard]] std::string side() const { return side_.content(); }

  [[nodiscard]] std::string calm_test() const { return file("calm.csv", "time,level\n0,1\n"); }

  /// By their changes, as in `pump power 3 -> 6`.
  static std::map<std::string, nlohmann::json> mutants_in(const nlohmann::json& report) {
    std::map<std::string, nlohmann::json> mutants;
    for (const auto& mutant : report["mutants"]) {
      const std::string scope = mutant["scope"];
      mutants[scope.substr(scope.find('.') + 1) + " " + mutant["before"].get<std::string>() +
              " -> " + mutant["after"].get<std::string>()] = mutant;
    }
    return mutants;
  }

 private:
  TempFile side_{"pump.toml", R"(
    time = { unit = "ms", bound = 35, hold = 20 }
    tests = { samples = 10, threshold = 3 }
    inputs.level = [0, 1000000]
    [types]
    Sensor = { period = 10, execution = 2, power = 1, branches = [{ set = { y = "x" } }] }
    Pump = { trigger = "event", execution = 1, power = 3, branches = [{ when = "x == 777", cost = 5 }] })"};
  std::string model_ = side_.beside("pump.eaxml", eaxml(R"(
    Sensor :: in x :: out y
    Pump :: in x
    Top :: in level :: part sensor Sensor :: part pump Pump :: wire level sensor.x :: wire sensor.y pump.x)"));
};

TEST_F(Pump, EachOperatorChangesTheEnergyAsWorkedOut) {
  auto mutants = mutants_in(json_of({"mutate", model(), "--list"}));
  const std::string test = file("rare.csv", "time,level\n0,777\n20,1\n");
  for (const auto& [change, op, energy] : std::vector<std::tuple<std::string, std::string, double>>{
           {"pump power 3 -> 6", "ERO", 6 + 18 + 5},
           {"pump branch 1: cost 5 -> 2.5", "ERO", 6 + 9 + 2.5},
           {"sensor period 10 -> 5", "PRO", 12 + 18 + 15},  // at 5 to 30, thrice before 20
           {"sensor execution 2 -> 4", "ETO", 12 + 9 + 5},
           {"sensor sensor -> ", "CRO", 0},  // the pump waits in vain
           {"pump pump -> two of it", "CIO", 6 + 2 * (9 + 5)},
           {"sensor every 10 -> on x", "TRO", 4 + 6 + 5},   // at 0 and 20
           {"pump on x -> every 10", "TRO", 6 + 9 + 5}}) {  // it sees 777 at 20
    ASSERT_EQ(mutants[change]["operator"], op) << change;
    const std::string mutant = place("mutant.eaxml");
    ASSERT_EQ(sosie({"mutate", model(), "--show", mutants[change]["id"], "-o", mutant}).status, 0);
    EXPECT_EQ(json_of({"simulate", mutant, "--tests", test})["runs"][0]["rows"].back(),
              nlohmann::json({35, 1, energy, 3}))
        << change;
  }
}

TEST_F(Pump, OperatorsMakeNoValueThatTheSideFileWouldRefuse) {
  const auto report = json_of({"mutate", model(), "--list", "--values", "0,x-2,x*6", "--only",
                               "sensor", "--operators", "ERO,PRO,ETO"});
  EXPECT_THAT(
      mutants_in(report),
      ElementsAre(testing::Key("sensor period 10 -> 60"), testing::Key("sensor period 10 -> 8"),
                  testing::Key("sensor power 1 -> 0"), testing::Key("sensor power 1 -> 6")));
}

TEST_F(Pump, MutateTellsKilledSurvivingAndEquivalentApart) {
  const auto report =
      json_of({"mutate", model(), "--tests", calm_test(), "--operators", "ERO", "--only", "pump"});
  auto mutants = mutants_in(report);
  EXPECT_EQ(mutants["pump power 3 -> 1.5"]["killed_by"], nlohmann::json({"calm"}));
  // These differ by exactly the threshold.
  EXPECT_EQ(mutants["pump power 3 -> 4"]["status"], "equivalent");
  EXPECT_EQ(mutants["pump branch 1: cost 5 -> 6"]["status"], "equivalent");
  EXPECT_THAT(mutants["pump power 3 -> 2"]["reason"].get<std::string>(),
              HasSubstr("more than 3 at a sample up to 35 ms"));
  EXPECT_EQ(mutants["pump branch 1: cost 5 -> 2.5"]["status"], "survived");
  EXPECT_EQ(report["counts"]["equivalent"], 4);
  EXPECT_EQ(report["score"], 0.5);
  EXPECT_THAT(report["notes"].dump(), HasSubstr("takes branch 1 of pump"));
}

TEST_F(Pump, AProofCoversTheTimesOfEachTest) {
  // By 35 the pump runs three times, and by 55 five times. A cost of 6 for 5 then adds more than 3.
  const Words call = {"mutate", model(), "--operators", "ERO", "--only", "pump", "--tests"};
  const std::string dearer = "pump branch 1: cost 5 -> 6";
  const std::string longer = file("longer.csv", "time,level,energy\n0,1,\n55,,25\n");
  EXPECT_EQ(mutants_in(json_of(call + Words{calm_test()}))[dearer]["status"], "equivalent");
  EXPECT_EQ(mutants_in(json_of(call + Words{longer}))[dearer]["status"], "survived");
}

TEST_F(Pump, ARelativeThresholdIsOfTheLastSampleInEachTest) {
  // A power of 4 adds 3, to 15 at least. A cost of 6 adds as much only where the total is 30.
  auto mutants =
      mutants_in(json_of({"mutate", model(), "--tests", calm_test(), "--threshold", "15%"}));
  EXPECT_EQ(mutants["pump power 3 -> 4"]["status"], "killed");
  EXPECT_EQ(mutants["pump branch 1: cost 5 -> 6"]["status"], "equivalent");
  mutants = mutants_in(json_of({"mutate", model(), "--tests", calm_test(), "--threshold", "9%"}));
  EXPECT_EQ(mutants["pump branch 1: cost 5 -> 6"]["status"], "survived");
}

TEST_F(Pump, ASpentBudgetIsUnknownAndNoSolverLeavesSurvivors) {
  const Words call = {"mutate", model(), "--tests", calm_test()};
  const std::string rare = "pump branch 1: cost 5 -> 10";
  EXPECT_EQ(mutants_in(json_of(call + Words{"--budget", "1"}))[rare]["status"], "unknown");
  const auto unsolved = json_of(call + Words{"--no-solver"});
  EXPECT_EQ(mutants_in(unsolved)[rare]["status"], "survived");
  EXPECT_EQ(unsolved["counts"]["equivalent"], 0);
}

TEST_F(Pump, TheStoreKeepsTheSolversAnswers) {
  const Words call = {"mutate", model(), "--tests", calm_test(), "--store", place("store.db")};
  const auto first = json_of(call);
  const auto second = json_of(call);
  EXPECT_EQ(first["timing"]["stored_runs"], 0);
  EXPECT_EQ(second["timing"]["stored_runs"],
            first["counts"]["survived"].get<int>() + first["counts"]["equivalent"].get<int>());
  EXPECT_EQ(without_timing(first), without_timing(second));
  EXPECT_EQ(json_of(call + Words{"--threshold", "2"})["timing"]["stored_runs"], 0);
}

TEST_F(Pump, GenerateFindsTheRareInputAndKeepsOnlyWhatIsNeeded) {
  const auto made = json_of({"generate", model(), "-o", place("suite")});
  EXPECT_EQ(made["score"], 1);
  EXPECT_EQ(made["candidates"]["random"], 100);
  EXPECT_THAT(
      made["candidates"]["solver_kills"].get<Words>(),
      testing::Contains(mutants_in(made)["pump branch 1: cost 5 -> 10"]["id"].get<std::string>()));
  const auto judged = json_of({"mutate", model(), "--tests", place("suite")});
  EXPECT_EQ(judged["counts"], made["counts"]);
  EXPECT_EQ(judged["tests"].size(), made["tests"]);
  for (const auto& test : judged["tests"]) {
    EXPECT_GT(test["sole_kills"], 0);
  }
  EXPECT_EQ(without_timing(json_of({"generate", model(), "-o", place("suite"), "-j", "1"})),
            without_timing(made));
}

TEST_F(Pump, TestFailsExactlyTheMutantsThatTheCampaignKills) {
  const std::string mutant = place("mutant.eaxml");
  const auto made = json_of({"generate", model(), "-o", place("suite")});
  for (const auto& entry : made["mutants"]) {
    ASSERT_EQ(sosie({"mutate", model(), "--show", entry["id"], "-o", mutant}).status, 0);
    EXPECT_EQ(sosie({"test", place("suite"), "--against", mutant}).status,
              entry["status"] == "killed" ? 1 : 0)
        << entry["diff"];
  }
}

TEST_F(Pump, GenerateReplacesItsOwnFilesAndNoOthers) {
  const Words call = {"generate", model(), "-o", place("suite"), "--operators", "CRO"};
  ASSERT_EQ(sosie(call).status, 0);
  const std::string generated = content_of(place("suite/test01.csv"));
  const std::string copy = file("suite/test09.csv", generated);
  const std::string edited = file("suite/test01.csv", generated + "40,5,,,,\n");
  EXPECT_THAT(sosie(call).messages, HasSubstr("test01.csv is not as it was generated"));
  EXPECT_EQ(content_of(edited), generated + "40,5,,,,\n");
  EXPECT_EQ(content_of(copy), generated);

  std::filesystem::remove(edited);
  ASSERT_TRUE(std::filesystem::exists(place("suite/test02.csv")));
  ASSERT_EQ(sosie(call).status, 0);
  EXPECT_EQ(content_of(place("suite/test01.csv")), generated);
  EXPECT_FALSE(std::filesystem::exists(place("suite/test02.csv")));
}

TEST_F(Pump, GenerateBeginsWithGivenTests) {
  const auto made = json_of({"generate", model(), "-o", place("suite"), "--tests",
                             file("rare.csv", "time,level\n0,777\n"), "--operators", "ERO"});
  EXPECT_EQ(made["candidates"]["solver"], 0);
  EXPECT_EQ(made["files"][0]["origin"], "given");
  EXPECT_THAT(content_of(made["files"][0]["path"]), HasSubstr("\n35,777,30,3,"));
}

TEST_F(Pump, UsersOwnVersionsAreSideFilesOrModels) {
  std::string unwired = content_of(model());
  unwired.replace(unwired.rfind("<FUNCTION-CONNECTOR>"), 0, "<!--");
  unwired.replace(unwired.rfind("</CONNECTORS>"), 0, "-->");
  static_cast<void>(file("own/thirsty.toml", side() + "\n[components.pump]\npower = 30"));
  static_cast<void>(file("own/unwired.eaxml", unwired));
  static_cast<void>(file("own/same.eaxml", content_of(model())));
  static_cast<void>(file("own/broken.toml", side() + "\n[components.pomp]"));
  std::map<std::string, std::string> statuses;
  const auto report =
      json_of({"mutate", model(), "--tests", calm_test(), "--mutants", place("own")});
  for (const auto& mutant : report["mutants"]) {
    statuses[mutant["id"]] = mutant["status"];
  }
  EXPECT_EQ(statuses, (std::map<std::string, std::string>{{"broken", "invalid"},
                                                          {"same", "equivalent"},
                                                          {"thirsty", "killed"},
                                                          {"unwired", "invalid"}}));
}

TEST_F(Pump, AProofTellsOfInputsUnderWhichTheOriginalFails) {
  const auto mutate_with = [&](const std::string& value) {
    std::string text = side();
    static_cast<void>(file("other.toml", text.replace(text.find("y = \"x\""), 7, value)));
    return sosie({"mutate", file("other.eaxml", content_of(model())), "--tests",
                  file("short.csv", "time,level,energy\n0,1,0\n15,1,5\n")});
  };
  const Reply rare = mutate_with("y = 'x + 0 / (x - 4242)'");
  EXPECT_EQ(rare.status, 0);
  EXPECT_THAT(rare.messages, AllOf(HasSubstr("no proof covers those"), HasSubstr("x = 4242")));
  // Its second run always fails, which is after the test.
  EXPECT_EQ(mutate_with("y = '1 / (1 - min(y, 1))'").status, 3);
}

TEST_F(Pump, ShowReplacesOnlyAnEarlierMutant) {
  const std::string id = json_of({"mutate", model(), "--list"})["mutants"][0]["id"];
  const std::string own = side() + "\n[[changes]]\ncomponent = 'pump'\npower = 9\n";
  const std::string variant = file("variant.toml", own);
  EXPECT_EQ(sosie({"mutate", model(), "--show", id, "-o", place("variant.eaxml")}).status, 2);
  EXPECT_EQ(content_of(variant), own);
  EXPECT_EQ(sosie({"mutate", model(), "--show", id, "-o", file("other.eaxml", "<EAXML/>")}).status,
            2);
}

TEST_F(Pump, GenerateGivesStaleTestsTheirNewEnergy) {
  const auto made =
      json_of({"generate", model(), "-o", place("suite"), "--operators", "ERO", "--tests",
               file("old.csv", "time,level,energy\n0,777,0\n35,777,99\n")});
  EXPECT_THAT(content_of(made["files"][0]["path"]), HasSubstr("\n35,777,30,"));
}

TEST_F(Pump, TheReportPlotsEachMutant) {
  const auto report =
      json_of({"mutate", model(), "--tests", calm_test(), "--report", place("page.html")});
  const std::string page = content_of(place("page.html"));
  std::size_t figures = 0;
  for (std::size_t at = page.find("<figure"); at != std::string::npos;
       at = page.find("<figure", at + 1)) {
    ++figures;
  }
  EXPECT_EQ(figures, report["mutants"].size());
  EXPECT_THAT(page, HasSubstr("6: killed; in calm, energy 24 for 15 at 35 ms"));
}

TEST_F(Pump, WrongCallsSayWhatIsWrong) {
  const auto with_side = [&](const std::string& from, const std::string& to) {
    std::string text = side();
    static_cast<void>(file("other.toml", text.replace(text.find(from), from.size(), to)));
    return Words{"generate", file("other.eaxml", content_of(model())), "-o", place("suite")};
  };
  const auto refusal = [](const Words& call) {
    const Reply reply = sosie(call);
    return reply.status == 2 ? reply.messages : "";
  };
  EXPECT_THAT(refusal(with_side(", threshold = 3", "")),
              HasSubstr("other.toml: error: [tests] lacks threshold"));
  EXPECT_THAT(refusal(with_side("samples = 10,", "")), HasSubstr("[tests] lacks samples"));
  EXPECT_THAT(refusal(with_side("samples = 10", "samples = [10, 40]")),
              HasSubstr("other.toml:3:30: error: this sample lies beyond"));
  EXPECT_THAT(refusal(with_side("[types]", "changes = []\n[types]")),
              HasSubstr("each headed [[changes]]"));
  EXPECT_THAT(
      refusal(with_side("[types]", "[[changes]]\ncomponent = 'sensor'\nperiod = 1\n[types]")),
      HasSubstr("2 ms, is above its period, 1 ms"));
  EXPECT_THAT(refusal({"mutate", model()}), HasSubstr("needs tests"));
  EXPECT_THAT(refusal({"check", place("pump.toml")}), HasSubstr("this is a side file"));
  EXPECT_THAT(refusal({"mutate", model(), "--tests", calm_test(), "--runs", "5"}),
              HasSubstr("--runs does not go with"));
  EXPECT_THAT(refusal({"mutate", model(), "--tests",
                       file("old.csv", "time,level,energy\n0,1,0\n35,1,99\n")}),
              HasSubstr("old.csv:3:6: error: the original fails this test: energy 15 for 99"));
  EXPECT_THAT(refusal({"mutate", model(), "--show", "x", "-o", place("pump.toml")}),
              HasSubstr("is not replaced"));
  EXPECT_FALSE(std::filesystem::exists(place("suite")));

  const Reply fault = sosie(with_side("y = \"x\"", "y = \"x / (x - x)\""));
  EXPECT_EQ(fault.status, 3);
  EXPECT_THAT(fault.messages, AllOf(HasSubstr("other.toml:6:"),
                                    HasSubstr("`sensor` divides by zero at 12 ms, with x = ")));
}

TEST(BrakeExample, HasAFaultThatOnlyTheSolverFinds) {
  const TempFile place("unused", "");
  const Words call = {"generate",    project_path("examples/brake/brake.eaxml"),
                      "-o",          place.folder(),
                      "--only",      "Distributor",
                      "--operators", "ERO",
                      "--values",    "x*2"};
  const auto status_of_hill_hold = [](const nlohmann::json& report) {
    return std::ranges::find(report["mutants"], "branch 2: cost 12",
                             [](const auto& one) { return one["before"]; })
        ->at("status");
  };
  EXPECT_EQ(status_of_hill_hold(json_of(call + Words{"--no-solver", "--count", "300"})),
            "survived");
  EXPECT_EQ(status_of_hill_hold(json_of(call + Words{"--count", "10"})), "killed");
}

TEST(SlowBrakeExample, EveryMutantIsKilledOrEquivalent) {
  const TempFile place("unused", "");
  const auto made =
      json_of({"generate", project_path("examples/brake/brake.eaxml"), "-o", place.folder()});
  std::set<std::string> operators;
  for (const auto& mutant : made["mutants"]) {
    EXPECT_THAT(mutant["status"].get<std::string>(), testing::AnyOf("killed", "equivalent"))
        << mutant["diff"];
    operators.insert(mutant["operator"]);
  }
  EXPECT_THAT(operators, ElementsAre("CIO", "CRO", "ERO", "ETO", "PRO", "TRO"));
  // One would name a branch that no test has taken.
  EXPECT_TRUE(made["notes"].empty());
}

}  // namespace
}  // namespace sosie::test
