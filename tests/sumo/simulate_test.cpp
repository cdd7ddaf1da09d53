// Policies on the real SUMO, in the district of the example.

#include <fmt/core.h>

#include <filesystem>

#include "campaigns.hpp"
#include "plain_sumo.hpp"

namespace sosie::test {
namespace {

const std::string example = project_path("examples/traffic/policy.xml");
const std::string district = project_path("examples/traffic/city.sumocfg");

class Simulation : public testing::Test {
 protected:
  [[nodiscard]] std::string scenario_with(const std::string& routes,
                                          const std::string& options = "") const {
    return none.beside(
        "own.sumocfg",
        fmt::format(
            R"(<configuration><net-file value="{}"/><route-files value="{}"/>{}</configuration>)",
            project_path("examples/traffic/network/district.net.xml"),
            none.beside("own.rou.xml", "<routes>" + routes + "</routes>"), options));
  }
  static json results(const std::string& policies, const std::string& scenario,
                      const Words& options = {}) {
    return json_of(Words{"simulate", policies, "--tests", scenario} + options)
        .at("tests")[0]
        .at("results");
  }

  TempFile none{"none.xml", "<policySet/>"};
  std::string flow =
      R"(<flow id="f" begin="100" end="900" period="10"><route edges="WA AB BN"/></flow>)";
};

TEST_F(Simulation, WithoutPoliciesIsPlainSumo) {
  const json runs = results(none.path(), district, {"--runs", "3", "--seed", "7"})[0].at("runs");
  for (std::size_t run = 0; run < 3; ++run) {
    EXPECT_NEAR(runs[run].at("travel_time"),
                plain_travel_time(fmt::format("-c {} --seed {}", district, 7 + run)), 1e-9);
  }
}

TEST_F(Simulation, AgreesWithALoopInPython) {
  const std::string printed =
      output_of(fmt::format("/usr/bin/python3 {} {} {} --runs 2",
                            project_path("bench/traci_loop.py"), district, example));
  const json loop = json::parse(printed);
  const json runs = results(example, district, {"--runs", "2", "--amber", "0"})[0].at("runs");
  for (std::size_t run = 0; run < 2; ++run) {
    EXPECT_NEAR(runs[run].at("travel_time"), loop.at(run).at("travel_time"), 1e-9);
    EXPECT_EQ(runs[run].at("total_time"), loop.at(run).at("total_time"));
  }
}

TEST_F(Simulation, ItsSignalsGiveTheSameRunInPlainSumo) {
  const std::string scenario = scenario_with(flow, R"(<begin value="95"/>)");
  for (const std::string& test : {district, scenario}) {
    const json report = json_of({"simulate", example, "--tests", test, "--run", "2", "--signals",
                                 none.folder() + "/signals.xml"});
    const json both = report.at("tests")[0].at("results");
    EXPECT_NEAR(
        both[0].at("travel_time"),
        plain_travel_time(replace_all(report.at("watch").get<std::string>(), "sumo-gui", "")),
        1e-9);
    EXPECT_NE(both[0].at("travel_time"), both[1].at("travel_time"));
  }
}

TEST_F(Simulation, AnEndStopsOnlyDepartures) {
  const json plain =
      results(none.path(), scenario_with(flow, R"(<begin value="50"/><end value="195"/>)"))[0];
  EXPECT_EQ(plain.at("vehicles"), 10);
  EXPECT_EQ(plain.at("stranded"), 0);
}

TEST_F(Simulation, AJamIsNoImprovement) {
  const std::string closed =
      none.beside("closed.xml", policies_of({"closed|1|all|1|E|1|0|WA|9|r"}));
  const json both = results(closed, scenario_with(flow, R"(<time-to-teleport value="-1"/>)"));
  // None of the 80 gets anywhere, and most never get in. On average they were due 395 s after the
  // first.
  EXPECT_EQ(both[0].at("stranded"), 80);
  EXPECT_NEAR(both[0].at("total_time"), 2 * both[1].at("total_time").get<double>(), 2);
  EXPECT_NEAR(both[0].at("travel_time"), both[0].at("total_time").get<double>() - 395, 1e-9);
  EXPECT_GT(results(closed, scenario_with(flow))[0].at("teleports"), 0);
}

TEST_F(Simulation, ComparesTwoFilesRunByRun) {
  const json test = json_of({"simulate", none.path(), example, "--tests", district}).at("tests")[0];
  double sum = 0;
  double squares = 0;
  for (std::size_t run = 0; run < 10; ++run) {
    const auto time_with = [&](std::size_t file) {
      return test.at("results")[file].at("runs").at(run).at("travel_time").get<double>();
    };
    sum += time_with(1) - time_with(0);
    squares += std::pow(time_with(1) - time_with(0), 2);
  }
  constexpr double quantile = 2.262157;  // of Student's t with 9 degrees of freedom
  const json difference = test.at("differences").at("travel_time");
  EXPECT_NEAR(difference.at("high"),
              sum / 10 + quantile * std::sqrt((squares - sum * sum / 10) / 90), 1e-5);
  EXPECT_LT(test.at("differences").at("types").at("ambulance").at("travel_time").at("high"), 0);
  EXPECT_EQ(test.at("results")[1].at("collisions"), 0);
}

TEST_F(Simulation, WritesNoneOfTheScenariosOutputs) {
  const std::string detectors = none.beside(
      "loops.add.xml",
      R"(<additional><inductionLoop id="l" lane="WA_0" pos="9" period="9" file="loop.xml"/></additional>)");
  const std::string scenario = scenario_with(
      flow, R"(<additional-files value="loops.add.xml"/><summary-output value="summary.xml"/>)");
  EXPECT_EQ(results(example, scenario)[0].at("vehicles"), 80);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(none.folder()), {}), 4);
}

TEST_F(Simulation, ChecksItsInputFirst) {
  const auto message_for = [&](const std::string& row, const std::string& scenario) {
    const Reply reply =
        sosie({"simulate", none.beside("policy.xml", policies_of({row})), "--tests", scenario});
    EXPECT_EQ(reply.status, 2);
    return reply.messages;
  };
  EXPECT_THAT(message_for("p|1|all|NV(WAY)|G|1|0|WA|9|g", district),
              AllOf(HasSubstr("policy.xml:2:"), HasSubstr("no edge `WAY`"), HasSubstr("`WA`")));
  EXPECT_THAT(message_for("p|1|ambulanse|1|G|1|0|WA|9|g", district),
              HasSubstr("did you mean `ambulance`?"));
  EXPECT_THAT(message_for("p|1|all|1|G|1|0|WA|9|g", scenario_with(replace_all(flow, "AB", "XY"))),
              AllOf(HasSubstr("own.sumocfg"), HasSubstr("'XY'")));
}

TEST_F(Simulation, GeneratedTestsRunAndDiffer) {
  const std::string folder = none.folder() + "/new/tests";
  const Words generate = {"generate", example, "--tests", district, "-o", folder, "--count", "4"};
  const json report = json_of(generate);
  EXPECT_EQ(report.at("tests"), 4);
  std::set<double> times;
  for (const json& file : report.at("files")) {
    const json plain = results(none.path(), file.at("path"))[0];
    EXPECT_EQ(plain.at("vehicles"), file.at("vehicles"));
    EXPECT_NEAR(plain.at("travel_time"),
                plain_travel_time("--seed 0 -c " + file.at("path").get<std::string>()), 1e-9);
    times.insert(plain.at("travel_time").get<double>());
  }
  EXPECT_EQ(times.size(), 4);
  EXPECT_EQ(without_timing(json_of(generate)), without_timing(report));
  static_cast<void>(none.beside("new/tests/test02.rou.xml", "<routes/>"));
  EXPECT_THAT(sosie(generate).messages, HasSubstr("was not generated"));
}

}  // namespace
}  // namespace sosie::test
