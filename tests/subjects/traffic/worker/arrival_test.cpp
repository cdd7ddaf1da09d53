// Who has arrived, and when a run is over.

#include "subjects/traffic/worker/simulation.hpp"

namespace sosie::test {
namespace {

class Arrival : public Simulation {
 protected:
  void expect_same_as_sumo(const std::string& routes, const std::string& options = "") {
    const std::string scenario = scenario_with(routes, options);
    const json plain = results(none.path(), scenario)[0];
    EXPECT_EQ(plain.at("stranded"), 0);
    EXPECT_NEAR(plain.at("travel_time"), plain_travel_time("--seed 0 --end -1 -c " + scenario),
                1e-9);
  }

  void expect_early_end(const std::string& scenario, int stranded, const std::string& note) {
    const json plain = results(none.path(), scenario)[0];
    EXPECT_EQ(plain.at("stranded"), stranded);
    EXPECT_LT(plain.at("total_time"), 3 * 3600);
    EXPECT_THAT(sosie({"simulate", none.path(), "--tests", scenario}).out, HasSubstr(note));
  }

  /// They send vehicles round the ring until then.
  [[nodiscard]] std::string rerouters_until(const std::string& end) const {
    return additional(fmt::format(
        R"(<rerouter id="on" edges="AB"><interval begin="0" end="{0}"><destProbReroute id="DA"/></interval></rerouter>
           <rerouter id="back" edges="CD"><interval begin="0" end="{0}"><destProbReroute id="BC"/></interval></rerouter>
           <rerouter id="also" edges="BC"><interval begin="0" end="{0}"><destProbReroute id="DA"/></interval></rerouter>
           <rerouter id="again" edges="DA"><interval begin="0" end="{0}"><destProbReroute id="BC"/></interval></rerouter>)",
        end));
  }

  std::string car = R"(<vehicle id="car" depart="0"><route edges="WA AB BC"/></vehicle>)";
};

TEST_F(Arrival, ACrashRemovesNobody) {
  const auto with_action = [&](const std::string& action) {
    // A gap below this factor counts as a collision.
    return results(
        none.path(),
        scenario_with(flow, R"(<collision.mingap-factor value="3"/><collision.action value=")" +
                                action + R"("/>)"))[0];
  };
  const json staying = with_action("warn");
  EXPECT_GT(staying.at("collisions"), 0);
  EXPECT_EQ(with_action("remove"), staying);
}

TEST_F(Arrival, AVehicleThatIsRemovedIsStranded) {
  const std::string scenario =
      scenario_with(car + R"(<vehicle id="late" depart="500"><route edges="EC"/></vehicle>)",
                    additional(R"(<vaporizer id="AB" begin="0" end="400"/>)"));
  const json plain = results(none.path(), scenario)[0];
  EXPECT_EQ(plain.at("stranded"), 1);
  EXPECT_GT(plain.at("travel_time"), 250);
  EXPECT_THAT(sosie({"simulate", none.path(), "--tests", scenario}).out,
              HasSubstr("removed 1 vehicle"));
}

TEST_F(Arrival, ALongLastTripIsNoGridlock) {
  expect_same_as_sumo(
      R"(<vehicle id="bus" depart="0"><route edges="AB BC CD DA" repeat="90"/></vehicle>)",
      R"(<end value="50"/>)");
}

TEST_F(Arrival, WaitingBehindALongStopIsNoGridlock) {
  expect_same_as_sumo(
      R"(<vehicle id="van" depart="0"><route edges="WA AB"/><stop lane="WA_0" duration="9000"/></vehicle>)" +
          replace_all(car, R"(depart="0")", R"(depart="30")"),
      R"(<time-to-teleport value="-1"/>)");
}

TEST_F(Arrival, VehiclesThatCircleEndTheRun) {
  expect_early_end(scenario_with(car, rerouters_until("1e8")), 1, "never arrive");
}

TEST_F(Arrival, VehiclesThatCircleForAWhileAreAwaited) {
  expect_same_as_sumo(car, rerouters_until("9000"));
}

TEST_F(Arrival, VehiclesThatStopForGoodEndTheRunAfterTheLastDeparture) {
  const std::string scenario = scenario_with(
      R"(<vehicle id="taxi" depart="0"><route edges="WA AB"/><stop lane="AB_0" triggered="true" parking="true"/></vehicle>
         <vehicle id="wreck" depart="0"><route edges="EC CB"/><stop lane="CB_0" duration="1e7" parking="true"/></vehicle>
         <vehicle id="last" depart="5000"><route edges="NB"/></vehicle>)");
  expect_early_end(scenario, 2, "never arrive");
  EXPECT_EQ(results(none.path(), scenario)[0].at("vehicles"), 3);
}

TEST_F(Arrival, ALightThatStaysRedIsAGridlock) {
  expect_early_end(scenario_with(flow, R"(<time-to-teleport value="-1"/>)" + additional(R"(
          <tlLogic id="A" programID="shut" type="static"><phase duration="9" state="rrrrrr"/></tlLogic>)")),
                   80, "in a gridlock");
}

}  // namespace
}  // namespace sosie::test
