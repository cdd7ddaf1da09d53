// Slices and mutants of UPPAAL files.

#include <cmath>

#include "campaigns.hpp"
#include "engine/random_networks.hpp"
#include "networks.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// A pump that a valve starts, with a meter and a lamp that have no bearing on it.
std::string plant() {
  return network(R"(
    const int limit = 4; // of the delay
    broadcast chan start; clock energy;
    int starts, flashes, unused; // three counters
    void count(int &n) { n++; flashes = 0; }
    template Valve
    clock x;
    location Shut :: invariant x <= limit && energy' == 2
    location Open
    Shut -> Open :: guard x >= 2 :: sync start! :: update unused = 1
    template Pump
    location Off
    location On
    location Broken
    Off -> On :: sync start? :: update count(starts), unused += 2
    Off -> Broken :: guard starts > 5 && starts < 9 :: sync start? :: update starts = 1
    template Lamp
    location Lit :: rate 3
    Lit -> Lit :: update flashes++
    Lit -> Lit :: sync start?
    template Spare
    location A
    query Pr[<=3](<> starts == 1)
    query E[<=3; 50](max: flashes)
    ---
    system Valve, Pump, Lamp;
    gantt { Lamp: Lamp.Lit -> 1; })");
}

/// What Python's parser makes of it must be UPPAAL's root.
void expect_well_formed(const std::string& path) {
  EXPECT_EQ(output_of("python3 -c 'import sys, xml.etree.ElementTree as T; "
                      "print(T.parse(sys.argv[1]).getroot().tag)' " +
                      path),
            "nta\n");
}

std::string slice_of(const TempFile& model, const Words& options) {
  const std::string path = model.folder() + "/slice.xml";
  const Reply reply = sosie(Words{"slice", model.path(), "-o", path} + options);
  EXPECT_EQ(reply.status, 0) << reply.messages;
  expect_well_formed(path);
  return path;
}

TEST(TimedSlices, KeepWhatTheQueryNeedsInItsLayout) {
  const TempFile model("plant.xml", plant());
  const std::string path = slice_of(model, {"-p", "1"});
  const std::string text = content_of(path);
  for (const char* gone : {"Lamp", "Spare", "flashes", "unused", "energy", "gantt"}) {
    EXPECT_THAT(text, Not(HasSubstr(gone)));
  }
  EXPECT_THAT(text,
              AllOf(HasSubstr("int starts; // three counters"),
                    HasSubstr("void count(int &amp;n) { n++; }"),
                    HasSubstr("<label kind=\"invariant\" x=\"8\" y=\"-17\">x &lt;= limit</label>"),
                    HasSubstr("<location id=\"Broken\" x=\"0\" y=\"34\">"),
                    HasSubstr("system Valve, Pump;")));
  EXPECT_TRUE(agrees(check_closely(path, {}, 0.5), 0.5));
}

TEST(TimedSlices, StoreTheirQueryAndTheGivenConstants) {
  const TempFile model("plant.xml", plant());
  const std::string path =
      slice_of(model, {"-p", "Pr[<=3](<> Valve.Open && energy < 99)", "--set", "limit=6"});
  EXPECT_THAT(content_of(path), AllOf(HasSubstr("const int limit = 6;"), Not(HasSubstr("Pump")),
                                      HasSubstr("<formula>Pr[&lt;=3](&lt;&gt; Valve.Open")));
  EXPECT_TRUE(agrees(check_closely(path, {}, 0.25), 0.25));
}

TEST(TimedSlices, RefuseWhatTheyHaveLost) {
  const TempFile model("plant.xml", plant());
  const std::string path = slice_of(model, {"-p", "1"});
  EXPECT_THAT(sosie({"check", path, "-p", "Pr[#<=3](<> Pump.On)"}).messages,
              HasSubstr("does not preserve this property"));
  EXPECT_EQ(sosie({"check", path, "-p", "Pr[<=3](<> Pump.On)"}).status, 0);
}

TEST(TimedSlices, KeepAllProcessesIfStepsAreCounted) {
  const TempFile model("plant.xml", plant());
  EXPECT_THAT(content_of(slice_of(model, {"-p", "Pr[#<=3](<> Pump.On)"})),
              AllOf(HasSubstr("system Valve, Pump, Lamp;"), Not(HasSubstr("flashes"))));
}

TEST(TimedSlices, AreMadeForAVariableToo) {
  const TempFile model("plant.xml", plant());
  EXPECT_THAT(content_of(slice_of(model, {"--variable", "Valve.x"})), HasSubstr("system Valve;"));
}

TEST(TimedSlices, KeepTheReceiverThatABinarySenderWaitsFor) {
  const TempFile model("model.xml", network(R"(
    chan c;
    template S
    location A :: rate 1
    location B
    A -> B :: sync c!
    template R
    location A :: rate 1
    location B
    A -> B
    B -> B :: sync c?)"));
  const double both = 1 - 2 * std::exp(-1);
  EXPECT_TRUE(agrees(check_closely(slice_of(model, {"-p", "Pr[<=1](<> S.B)"}), {}, both), both));
}

TEST(TimedSlices, DropEdgesThatNoRunEnablesIfTheyAreDynamic) {
  const TempFile model("plant.xml", plant());
  const std::string path = slice_of(model, {"-p", "1", "--method", "dynamic"});
  EXPECT_THAT(content_of(path), AllOf(Not(HasSubstr("starts &gt; 5")), HasSubstr("count(starts)")));
  EXPECT_TRUE(agrees(check_closely(path, {}, 0.5), 0.5));
}

/// Returns how many of the slices are smaller than their models.
int slice_random_networks(unsigned count) {
  int smaller = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    const RandomModel random = random_network(seeded(seed));
    const TempFile model("model.xml", random.text);
    const Words goal = {"-p", random.goals[seed % random.goals.size()]};
    const Words runs = {"--runs", "1500"};
    if (sosie(Words{"check", model.path()} + goal + runs).status != 0) {
      continue;
    }
    const std::string path = model.folder() + "/slice.xml";
    const json first = json_of(Words{"slice", model.path(), "-o", path} + goal);
    smaller += first["statements_after"] < first["statements_before"] ? 1 : 0;
    const estimation::GoalResult whole = check_file(model.path(), goal + runs).at(0);
    const estimation::GoalResult part = check_file(path, runs + Words{"--seed", "1"}).at(0);
    EXPECT_NEAR(part.estimate.value(), whole.estimate.value(),
                4.5 * std::hypot(part.standard_error.value(), whole.standard_error.value()) + 1e-9)
        << random.text;
    const json again = json_of({"slice", path, "-p", "1", "-o", model.folder() + "/again.xml"});
    EXPECT_EQ(again["statements_after"], first["statements_after"]) << random.text;
  }
  return smaller;
}

TEST(TimedSlices, OfRandomModelsKeepTheirAnswersAndAreFinal) {
  EXPECT_GT(slice_random_networks(6), 0);
}

TEST(SlowTimedSlices, OfManyRandomModelsKeepTheirAnswersAndAreFinal) {
  EXPECT_GT(slice_random_networks(25), 8);
}

TEST(TimedSlices, KeepTheFunctionsThatWorkOutAConstant) {
  const TempFile model("square.xml", network(R"(
    int times(int a, int b) { int product; product = a * b; return product; }
    int square(int x) { return times(x, x); }
    int horizon() { int ticks; ticks = 2; return ticks; }
    const int area = square(3); int result;
    template P
    location A :: urgent
    location B
    A -> B :: update result = area
    query E[<=horizon(); 5](max: result))"));
  for (const char* method : {"static", "dynamic"}) {
    EXPECT_EQ(check_file(slice_of(model, {"-p", "1", "--method", method}), {}).at(0).estimate, 9);
  }
  const json report = json_of({"mutate", model.path(), "--operators", "AOR", "--runs", "20"});
  ASSERT_FALSE(report["mutants"].empty());
  for (const json& mutant : report["mutants"]) {
    EXPECT_EQ(mutant["status"], "killed") << mutant;
  }
}

TEST(TimedMutants, AreKilledOrSurvive) {
  const TempFile model("plant.xml", plant());
  const json report = json_of({"mutate", model.path(), "-p", "1", "--runs", "300"});
  const auto status_of = [&](const std::string& place, const std::string& after) {
    const std::string text = model.content();
    const auto line = std::ranges::count(text.substr(0, text.find(place)), '\n') + 1;
    return mutant_with(report, static_cast<int>(line), after)["status"];
  };
  EXPECT_EQ(status_of("x &gt;= 2", "&lt;="), "killed");
  EXPECT_EQ(status_of("x &gt;= 2", "&gt;"), "survived");
  EXPECT_EQ(status_of("start!", ""), "killed");
  EXPECT_EQ(status_of("unused += 2", "-="), "survived");
}

TEST(TimedMutants, AreValidFilesThatDifferInOnePlace) {
  const TempFile model("plant.xml", plant());
  const json report = json_of({"mutate", model.path(), "--list"});
  std::string paths;
  int invalid = 0;
  for (const json& mutant : report["mutants"]) {
    const std::string path = model.folder() + "/m" + std::to_string(paths.size()) + ".xml";
    paths += " " + path;
    invalid += mutant["status"] == "invalid" ? 1 : 0;
    ASSERT_EQ(sosie({"mutate", model.path(), "--show", mutant["id"], "-o", path}).status, 0);
    EXPECT_NE(content_of(path), model.content());
    EXPECT_THAT(content_of(path), HasSubstr("<location id=\"Broken\" x=\"0\" y=\"34\">"));
  }
  EXPECT_GT(report["mutants"].size(), 50);
  EXPECT_LT(invalid, 5);
  EXPECT_EQ(output_of("python3 -c 'import sys, xml.etree.ElementTree as T; "
                      "print({T.parse(p).getroot().tag for p in sys.argv[1:]})'" +
                      paths),
            "{'nta'}\n");
}

}  // namespace
}  // namespace sosie::test
