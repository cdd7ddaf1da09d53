// Policies on the real SUMO, in the district of the example.

#include <fmt/core.h>

#include <filesystem>

#include "subjects/traffic/worker/simulation.hpp"

namespace sosie::test {
namespace {

TEST_F(Simulation, WithoutPoliciesIsPlainSumo) {
  const json runs = results(none.path(), district, {"--runs", "3", "--seed", "7"})[0].at("runs");
  for (std::size_t run = 0; run < 3; ++run) {
    EXPECT_NEAR(runs[run].at("travel_time"),
                plain_travel_time(fmt::format("-c {} --seed {}", district, 7 + run)), 1e-9);
  }
}

TEST_F(Simulation, RoutesThatAreReadBitByBitGiveTheSameRuns) {
  // So many that SUMO does not read the file in one go.
  std::string routes = replace_all(flow, R"(period="10")", R"(probability="0.1")");
  for (int second = 100; second < 900; second += 8) {
    routes += fmt::format(
        R"(<vehicle id="{0}" depart="{0}"><route edges="EC CB BA AW"/></vehicle>{1:2000})", second,
        "");
  }
  const std::string scenario = scenario_with(routes);
  const json together =
      json_of({"simulate", example_policies, none.path(), "--tests", scenario, "--runs", "1"})
          .at("tests")[0]
          .at("results");
  EXPECT_NEAR(together[1].at("travel_time"), plain_travel_time("--seed 0 -c " + scenario), 1e-9);
  EXPECT_EQ(together[0], results(example_policies, scenario)[0]);
}

TEST_F(Simulation, AScheduledProgramComesAfterAPolicy) {
  static_cast<void>(none.beside("night.add.xml", R"(<additional>
      <tlLogic id="A" programID="night" type="static"><phase duration="9" state="oooooo"/></tlLogic>
      <WAUT id="w" refTime="0" startProg="0"><wautSwitch time="105" to="night"/></WAUT>
      <wautJunction wautID="w" junctionID="A"/></additional>)"));
  const std::string early =
      none.beside("early.xml", policies_of({"early|1|all|NV(ALL)|E|1|0|BA|9|r"}));
  const std::string signals = none.folder() + "/signals.xml";
  results(early, scenario_with(flow, R"(<additional-files value="night.add.xml"/>)"),
          {"--signals", signals});
  const Source source{signals, content_of(signals)};
  const xml::Element light = xml::read(source).children.at(0);
  EXPECT_TRUE(std::ranges::any_of(light.children, [](const xml::Element& phase) {
    return phase.required_attribute("state").raw == "oooooo" &&
           std::stoi(phase.required_attribute("duration").raw) > 500;
  }));
}

TEST_F(Simulation, APlannedStopIsNoGridlock) {
  const std::string parked =
      R"(<vehicle id="p" depart="0"><route edges="WA AB"/><stop lane="AB_0" until="7200" parking="true"/></vehicle>)";
  const json plain = results(none.path(), scenario_with(parked, R"(<end value="100"/>)"))[0];
  EXPECT_EQ(plain.at("stranded"), 0);
  EXPECT_GE(plain.at("travel_time"), 7200);
}

TEST_F(Simulation, GeneratedVehiclesAllDepartInAJam) {
  const std::string scenario =
      scenario_with(replace_all(flow, R"(period="10")", R"(period="1")"), R"(<end value="160"/>)");
  const json file =
      json_of({"generate", none.path(), "--tests", scenario, "-o", none.folder(), "--count", "1"})
          .at("files")[0];
  EXPECT_EQ(results(none.path(), file.at("path"))[0].at("vehicles"), file.at("vehicles"));
}

TEST_F(Simulation, AgreesWithALoopInPython) {
  const std::string printed =
      output_of(fmt::format("/usr/bin/python3 {} {} {} --runs 2",
                            project_path("bench/traci_loop.py"), district, example_policies));
  const json loop = json::parse(printed);
  const json runs =
      results(example_policies, district, {"--runs", "2", "--amber", "0"})[0].at("runs");
  for (std::size_t run = 0; run < 2; ++run) {
    EXPECT_NEAR(runs[run].at("travel_time"), loop.at(run).at("travel_time"), 1e-9);
    EXPECT_EQ(runs[run].at("total_time"), loop.at(run).at("total_time"));
  }
}

TEST_F(Simulation, ItsSignalsGiveTheSameRunInPlainSumo) {
  const std::string scenario = scenario_with(flow, R"(<begin value="95"/>)");
  for (const std::string& test : {district, scenario}) {
    const json report = json_of({"simulate", example_policies, "--tests", test, "--run", "2",
                                 "--signals", none.folder() + "/signals.xml"});
    const json both = report.at("tests")[0].at("results");
    EXPECT_NEAR(
        both[0].at("travel_time"),
        plain_travel_time(replace_all(report.at("watch").get<std::string>(), "sumo-gui", "")),
        1e-9);
    EXPECT_NE(both[0].at("travel_time"), both[1].at("travel_time"));
  }
}

TEST_F(Simulation, BlinkingCrossroadsCanBeWatchedToo) {
  output_of("netgenerate --grid --grid.number 1 --grid.attach-length 100 --tls.set A0 -o " +
            none.folder() + "/cross.net.xml");
  static_cast<void>(none.beside(
      "cross.rou.xml", R"(<routes><flow id="a" end="200" period="9" from="left0A0" to="A0right0"/>
      <flow id="b" end="200" period="7" from="top0A0" to="A0right0"/></routes>)"));
  const std::string scenario = none.beside(
      "cross.sumocfg",
      R"(<configuration><n value="cross.net.xml"/><r value="cross.rou.xml"/><b value="20"/></configuration>)");
  const std::string blinking =
      none.beside("blinking.xml", policies_of({"free|1|all|NV(ALL)|L|6|0|all|20|y"}));
  const json report = json_of(
      {"simulate", blinking, "--tests", scenario, "--signals", none.folder() + "/signals.xml"});
  const std::string command = report.at("watch");
  EXPECT_THAT(command, HasSubstr(" -n "));
  EXPECT_NEAR(report.at("tests")[0].at("results")[0].at("travel_time"),
              plain_travel_time(replace_all(command, "sumo-gui", "")), 1e-9);
}

TEST_F(Simulation, WarnsOfTripsThatSumoDrops) {
  const std::string late = R"(<vehicle id="late" depart="50"><route edges="WA"/></vehicle>)";
  EXPECT_THAT(
      sosie({"simulate", none.path(), "--tests", scenario_with(flow + "\n" + late)}).messages,
      HasSubstr("own.rou.xml:2: SUMO drops"));
  EXPECT_EQ(sosie({"simulate", none.path(), "--tests", scenario_with(late + flow)}).messages, "");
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
  const json test =
      json_of({"simulate", none.path(), example_policies, "--tests", district}).at("tests")[0];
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
  EXPECT_THAT(message_for("p|1|all|1|G|1|0|WA|9|g",
                          scenario_with(R"(<trip id="t" depart="300" from="AW" to="AB"/>)")),
              AllOf(HasSubstr("own.sumocfg"), HasSubstr("no valid route")));
}

TEST_F(Simulation, GeneratedTestsRunAndDiffer) {
  const std::string folder = none.folder() + "/new/tests";
  const Words generate = {"generate", example_policies, "--tests", district,
                          "-o",       folder,           "--count", "4"};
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
  const Words fewer = {"generate", example_policies, "--tests", district,
                       "-o",       folder,           "--count", "2"};
  EXPECT_THAT(sosie(fewer).messages, HasSubstr("earlier tests, which stay: test03, test04"));
  const std::string edited = content_of(folder + "/test02.rou.xml") + "<!-- mine -->\n";
  const std::string path = none.beside("new/tests/test02.rou.xml", edited);
  EXPECT_THAT(sosie(generate).messages, HasSubstr("is not as it was generated"));
  EXPECT_EQ(content_of(path), edited);
}

}  // namespace
}  // namespace sosie::test
