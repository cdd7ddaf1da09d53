// What generated tests keep of their scenario.

#include <filesystem>

#include "subjects/traffic/worker/simulation.hpp"

namespace sosie::test {
namespace {

class GeneratedTraffic : public Simulation {
 protected:
  /// The route files of tests that plain SUMO has run, with the vehicles that were reported.
  [[nodiscard]] Words routes_from(const std::string& scenario) const {
    const json report = json_of({"generate", none.path(), "--tests", scenario, "-o",
                                 none.folder() + "/made", "--count", "3"});
    Words routes;
    for (const json& file : report.at("files")) {
      const std::string path = file.at("path");
      EXPECT_THAT(output_of("sumo -X never --xml-validation.routes never -t -c " + path),
                  HasSubstr(fmt::format("Inserted: {}\n", file.at("vehicles").get<int>())));
      routes.push_back(content_of(replace_all(path, ".sumocfg", ".rou.xml")));
    }
    return routes;
  }

  static Words lines_with(const std::string& part, const std::string& text) {
    Words lines = split(text, '\n');
    std::erase_if(lines, [&](const std::string& line) { return line.find(part) == line.npos; });
    EXPECT_FALSE(lines.empty()) << part;
    return lines;
  }
};

TEST_F(GeneratedTraffic, KeepsHowVehiclesEnterAndDrive) {
  compress("types.xml", R"(<routes><vType id="slow" maxSpeed="9" tau="1.7" carFollowModel="IDM">
      <param key="note" value="a &amp; b"/></vType></routes>)");
  for (const std::string& routes : routes_from(scenario_with(R"(<include href="types.xml.gz"/>
      <flow id="w" type="slow" end="300" period="9" departSpeed="9" departPos="20" departLane="0"
            arrivalPos="30"><route edges="WA AB BN"/><param key="mark" value="west"/></flow>
      <interval begin="0" end="300"><flow id="e.1" period="9" from="EC" to="DS"/></interval>)"))) {
    EXPECT_THAT(lines_with(R"(edges="WA)", routes),
                testing::Each(AllOf(HasSubstr(R"(departSpeed="9" departPos="20" departLane="0")"),
                                    HasSubstr(R"(arrivalPos="30")"), HasSubstr("west"))));
    EXPECT_THAT(lines_with(R"(edges="EC)", routes),
                testing::Each(AllOf(Not(HasSubstr("departSpeed")), Not(HasSubstr("departLane")),
                                    HasSubstr("has.rerouting.device"))));
    EXPECT_THAT(
        lines_with(R"(<vType id="slow")", routes),
        ElementsAre(AllOf(HasSubstr(R"(tau="1.7" carFollowModel="IDM")"), HasSubstr("a &amp; b"))));
  }
}

TEST_F(GeneratedTraffic, LoadsWithDistributionsOfTypesInAnyFile) {
  const std::string mix = R"(<vTypeDistribution id="truck"><vType id="short" length="3"/>
      <vType id="long" vClass="truck"/></vTypeDistribution>)";
  const std::string mixed = replace_all(flow, "<flow", R"(<flow type="truck")");
  for (const Words& made : {routes_from(scenario_with(mixed, additional(mix))),
                            routes_from(scenario_with(mix + mixed))}) {
    EXPECT_THAT(made,
                testing::Each(AllOf(HasSubstr(R"(type="short")"), HasSubstr(R"(type="long")"))));
  }
}

TEST_F(GeneratedTraffic, KeepsStopsTimetablesAndPassengers) {
  for (const std::string& routes : routes_from(scenario_with(R"(
      <route id="line" edges="SD DA AW"><stop lane="DA_0" endPos="50" duration="5" until="90"/></route>
      <flow id="van" begin="0" end="300" period="30"><route edges="EC CB BN"/><stop lane="CB_0" duration="7"/></flow>
      <person id="rider" depart="1" departPos="48"><ride from="DA" to="AW" lines="g0"/></person>
      <vehicle id="g0" depart="20" route="line"/>)" + flow))) {
    EXPECT_THAT(lines_with(R"(edges="EC)", routes), testing::Each(HasSubstr(R"(duration="7")")));
    EXPECT_THAT(routes, AllOf(HasSubstr(R"(<vehicle id="g0" depart="20" route="line"/>)"),
                              HasSubstr(R"(until="90")"), HasSubstr(R"(<person id="rider")")));
  }
}

TEST_F(GeneratedTraffic, WritesNothingIfSumoRefusesATest) {
  // The route that a vehicle is given as it leaves does not lead to its stop.
  const std::string scenario =
      scenario_with(replace_all(flow, "</flow>", R"(<stop lane="BN_0" duration="3"/></flow>)"),
                    additional(R"(<route id="short" edges="WA AB"/><rerouter id="r" edges="WA">
          <interval begin="0" end="999"><routeProbReroute id="short"/></interval></rerouter>)"));
  const std::string folder = none.folder() + "/made";
  const Reply reply = sosie({"generate", none.path(), "--tests", scenario, "-o", folder});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("no test is written"));
  EXPECT_FALSE(std::filesystem::exists(folder));
}

}  // namespace
}  // namespace sosie::test
