// Energy against values that are worked out in the comments.

#include <fmt/core.h>

#include "subjects/energy/architectures.hpp"

namespace sosie::test {
namespace {

constexpr double rounding = 1e-9;

std::string time_table() {
  return "[time]\nunit = 'ms'\nbound = 50\nhold = 10\n";
}

std::string two_in_a_row() {
  return eaxml(R"(
    Source :: out y
    Sink :: in x
    Top :: part sink Sink :: part source Source :: wire sink.x source.y)");
}

TEST(Energy, OfAPeriodicComponentStartsAfterOnePeriod) {
  const std::string side =
      time_table() +
      "[types.Lone]\nperiod = 10\nexecution = 2\npower = 3\nbranches = [{ cost = 0.5 }]";
  // It runs from 10 to 12, from 20 to 22, and so on, and pays for its branch at each end.
  for (const auto& [time, energy] : std::vector<std::pair<double, double>>{
           {10, 0}, {11, 3}, {12, 6.5}, {20, 6.5}, {41.5, 3 * 6.5 + 4.5}}) {
    EXPECT_NEAR(energy_of(eaxml("Lone"), side, time), energy, rounding) << time;
  }
}

TEST(Energy, FollowsEventsAlongAChainOfContainers) {
  const std::string model = eaxml(R"(
    Source :: out y
    Stage :: in x :: out y
    Box :: in x :: out y :: part stage Stage :: wire x stage.x :: wire y stage.y
    Top :: part source Source :: part a Box :: part b Box :: wire source.y a.x :: wire a.y b.x)");
  const std::string side = time_table() + R"(
    [types.Source]
    period = 10
    execution = 1
    power = 1
    [types.Stage]
    trigger = "event"
    execution = 2
    power = 10
    [components.b_stage]
    power = 100)";
  // From 10 to 11, to 13, and to 15.
  EXPECT_NEAR(energy_of(model, side, 12), 1 + 10, rounding);
  EXPECT_NEAR(energy_of(model, side, 14), 1 + 20 + 100, rounding);
  EXPECT_NEAR(energy_of(model, side, 39), 3 * 221, rounding);
}

TEST(Energy, AwaitsAllPortsOfATriggerAndTheEndOfARun) {
  const std::string model = eaxml(R"(
    Source :: out y
    Join :: in x :: in z
    Top :: part fast Source :: part slow Source :: part join Join :: wire fast.y join.x :: wire slow.y join.z)");
  const std::string side = time_table() + R"(
    [types.Source]
    execution = 1
    power = 0
    [components]
    fast.period = 2
    slow.period = 10
    [types.Join]
    trigger = "event"
    execution = 3
    power = 1
    )";
  // From 11 to 14, and from 21 to 24. On `x` alone it never rests after 3.
  EXPECT_NEAR(energy_of(model, side, 30), 6, rounding);
  EXPECT_NEAR(energy_of(model, side + "on = ['x']", 30), 27, rounding);
}

TEST(Energy, SeesAWriteBeforeAReadOfTheSameMomentHoweverLate) {
  const std::string side = time_table() + R"(
    [types.Source]
    period = 0.1
    execution = 0.1
    power = 0
    state = { runs = 0 }
    branches = [{ set = { runs = "runs + 1", y = "runs + 1" } }]
    [types.Sink]
    period = 0.3
    execution = 0.1
    power = 0
    branches = [{ when = "x % 3 == 2", cost = 1 }])";
  // The source ends its run number 3k - 1 when the sink starts its k-th.
  EXPECT_NEAR(energy_of(two_in_a_row(), side, 300.1), 1000, rounding);
}

TEST(Energy, TakesTheLastOfTwoWritersOfOnePort) {
  const std::string model = eaxml(R"(
    Source :: out y
    Sink :: in x
    Top :: in u :: part a Source :: part b Source :: part sink Sink :: wire b.y sink.x :: wire a.y sink.x :: wire u sink.x)");
  const std::string side = time_table() + R"(
    [inputs]
    u = 3
    [types]
    Source = { period = 5, execution = 5, power = 0 }
    Sink = { period = 10, execution = 1, power = 0, branches = [{ when = "x == 2", cost = 1 }] }
    [components]
    a.branches = [{ set = { y = 1 } }]
    b.branches = [{ set = { y = 2 } }])";
  EXPECT_NEAR(energy_of(model, side, 45), 4, rounding);
}

TEST(Behaviours, ComputeAsCDoesAndStoreAtOnce) {
  const std::string side = time_table() + R"toml(
    [types.Source]
    period = 5
    execution = 1
    power = 0
    state = { a = -7, b = 100000 }
    branches = [{ set = { a = "b", b = "a", y = "min(a / 2, 0) * 10 + a % 2 - -abs(a - 1) + (b > a ? max(1, 2) : 9)" } }]
    [types.Sink]
    trigger = "event"
    execution = 1
    power = 0
    branches = [{ when = "x == -21", cost = 1 }, { when = "x == 100008", cost = 10 }, { cost = 1000 }]
    )toml";
  // -30 - 1 + 8 + 2; then 0 + 0 + 99999 + 9; and the first again.
  EXPECT_NEAR(energy_of(two_in_a_row(), side, 17), 12, rounding);
}

TEST(Inputs, AreUniformAndHeld) {
  const TempFile side("model.toml", time_table() + R"(
    [inputs]
    x = [-1, 2]
    [types.Lone]
    period = 5
    execution = 1
    power = 0
    branches = [{ when = "x == -1", cost = 1 }, { when = "x == 2", cost = 10 }])");
  const std::string path = side.beside("model.eaxml", eaxml("Lone :: in x"));
  // The run at 5 reads the first value, and those at 10 and 15 the second.
  const auto results = check_file(path, {"-p", "Pr[<=16](<> energy == 21)", "--runs", "20000"});
  EXPECT_TRUE(agrees(results.at(0), 1.0 / 16));
}

TEST(Names, ThatUppaalHasTakenStillWork) {
  const std::string model = eaxml(R"(
    Part :: in int :: out 2nd-out
    Top :: in time :: part energy Part :: part system Part :: wire time energy.int)");
  const std::string side = time_table() + R"(
    [inputs]
    time = 4
    int = 5
    [types.Part]
    period = 10
    execution = 1
    power = 1
    branches = [{ when = "int == 4", cost = 7, set = { _2nd_out = 1 } }])";
  EXPECT_NEAR(energy_of(model, side, 11), 9, rounding);
}

TEST(BrakeExample, DrawsWhatItsTablesAddUpToAtRest) {
  std::string side = content_of(project_path("examples/brake/brake.toml"));
  side.replace(side.find("[0, 100]"), 8, "0");
  // Each is runs * execution * power, for all components of a type. The runs at 100 have only
  // begun.
  const double sensors = 5 * 19 * 0.5 * (0.5 + 1);
  const double central = 9 * (1 * 2) + 9 * (1.5 * 2 + 0.5) + 4 * (2 * 3);
  const double corners = 4 * (9 * (1 * 3 + 0.5 * 1) + 19 * (1 * 4));
  EXPECT_NEAR(energy_of(content_of(project_path("examples/brake/brake.eaxml")), side, 100),
              sensors + central + corners, rounding);
}

TEST(BrakeExample, GivesTheSameSignalsAsItsExport) {
  const std::string path = project_path("examples/brake/brake.eaxml");
  const TempFile exported("brake.xml", "");
  const Reply reply = sosie({"convert", path, "-o", exported.path(), "--json"});
  ASSERT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out, HasSubstr(R"("output": ")" + exported.path()));
  const Words options = {"--runs", "3", "--csv"};
  const Reply direct = sosie(Words{"simulate", path} + options);
  EXPECT_THAT(direct.out, HasSubstr("run,time,energy,pedal,wheel_fl"));
  EXPECT_THAT(direct.out, HasSubstr("\n2,100,"));
  EXPECT_EQ(sosie(Words{"simulate", exported.path()} + options).out, direct.out);
  EXPECT_EQ(output_of(fmt::format("python3 -c 'import sys, xml.etree.ElementTree as T; "
                                  "print(len(T.parse(sys.argv[1]).findall(\"template\")))' {}",
                                  exported.path())),
            "52\n");
}

}  // namespace
}  // namespace sosie::test
