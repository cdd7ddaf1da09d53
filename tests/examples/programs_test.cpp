// The examples in Java and Python.

#include "campaigns.hpp"

namespace sosie::test {
namespace {

const std::string java_tsunami = project_path("examples/java/tsunami.toml");
const std::string wildfire = project_path("examples/python/wildfire.toml");

TEST(SlowExamples, TheJavaTsunamiAgreesWithTheModel) {
  // With 4,000 runs of Java the tolerance is up to 0.037. The benchmark makes more.
  const std::vector<estimation::GoalResult> program = check_file(java_tsunami, {"--runs", "4000"});
  const std::vector<estimation::GoalResult> model =
      check_file(project_path("examples/tsunami/tsunami.sos"), {"--runs", "60000"});
  ASSERT_EQ(program.size(), model.size());
  for (std::size_t goal = 0; goal < model.size(); ++goal) {
    const double reference = model[goal].estimate.value();
    EXPECT_TRUE(agrees(program[goal], reference, std::sqrt(reference * (1 - reference) / 60'000)));
  }
}

TEST(SlowExamples, FigureOneGivesItsCorrectSlice) {
  const TempFile home("home", "");
  const json report = json_of({"slice", project_path("examples/java/status.toml"), "--variable",
                               "status", "-o", home.folder() + "/slice"});
  // The paper's slice (d) lacks lines 5, 8 and 9, and the class here takes one line before them.
  EXPECT_EQ(report["sources"][0]["dropped_lines"], json({6, 9, 10}));
  EXPECT_EQ(report["sample"]["escapes"], 0);
  EXPECT_TRUE(agrees(
      check_file(home.folder() + "/slice/status.toml", {"-p", "P=? [ status == 2 ]"}).at(0), 0.2));
}

TEST(SlowExamples, TheWildfireLosesItsVisitorsAndBatteries) {
  const TempFile home("home", "");
  const std::string folder = home.folder() + "/slice";
  const std::string page = home.folder() + "/slice.html";
  json_of({"slice", wildfire, "-p", "in_time", "-o", folder, "--report", page});
  const std::string code = content_of(folder + "/wildfire.py");
  EXPECT_THAT(code, AllOf(Not(HasSubstr("\"visitors\"")), Not(HasSubstr("charge")),
                          Not(HasSubstr("gate")), HasSubstr("# One for each constituent")));
  EXPECT_THAT(content_of(page), testing::ContainsRegex("class=\"dim\"> *arrivals = "));

  const std::string slice = folder + "/wildfire.toml";
  const Words options = {"--runs", "500", "--seed", "7"};
  const estimation::GoalResult whole = check_file(wildfire, options + Words{"-p", "in_time"}).at(0);
  const estimation::GoalResult sliced = check_file(slice, options).at(0);
  EXPECT_EQ(sliced.estimate, whole.estimate);
  EXPECT_EQ(sliced.steps, whole.steps);
  EXPECT_THAT(sosie({"simulate", slice, "--csv"}).out,
              testing::StartsWith("run,tick,burnt,alarm\n"));
  EXPECT_THAT(sosie({"check", slice, "-p", "P=? [ F burnt > 9 ]"}).messages,
              HasSubstr("does not preserve this property"));
}

TEST(SlowExamples, ABlindTowerIsFound) {
  const json ranking = json_of({"localize", wildfire, "--set", "tower[2].sight=0"})["ranking"];
  EXPECT_EQ(ranking[0]["entity"], "tower[2]");
}

}  // namespace
}  // namespace sosie::test
