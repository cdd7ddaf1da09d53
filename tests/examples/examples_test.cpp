#include <fmt/core.h>

#include <cmath>

#include "harness.hpp"

namespace sosie::test {
namespace {

/// One member of the team is faulty. Two independent programs give the answer: the Java of the
/// scenario's authors, with a standard error of 0.009, and a C++ rewrite, with 0.005.
struct RescueAnswer {
  const char* name;
  const char* fault;
  double java;
  double rewrite;
};

std::ostream& operator<<(std::ostream& out, const RescueAnswer& answer) {
  return out << answer.name;
}

class KnownRescueAnswers : public testing::TestWithParam<RescueAnswer> {};

TEST_P(KnownRescueAnswers, Agree) {
  const RescueAnswer& answer = GetParam();
  const Words options = {"--team", "drone[0]-robot[0],drone[1]-robot[1],drone[2]-robot[2]", "--set",
                         answer.fault};
  const estimation::GoalResult result =
      check_closely(project_path("examples/rescue/rescue.sos"), options, answer.rewrite);
  EXPECT_TRUE(agrees(result, answer.java, 0.009));
  EXPECT_TRUE(agrees(result, answer.rewrite, 0.005));
}

INSTANTIATE_TEST_SUITE_P(
    Slow, KnownRescueAnswers,
    testing::Values(RescueAnswer{"healthy", "robot[1].rate=1", 0.807, 0.807},
                    RescueAnswer{"robot", "robot[1].rate=0.5", 0.191, 0.187},
                    RescueAnswer{"drone", "drone[1].recognition=0.1", 0.374, 0.378},
                    RescueAnswer{"link", "drone[1]-robot[1].delay=50", 0.349, 0.370}));

TEST(SlowExamples, RescueAgreesWithRandomTeams) {
  EXPECT_TRUE(
      agrees(check_closely(project_path("examples/rescue/rescue.sos"), {}, 0.807), 0.807, 0.005));
}

/// At least `needed` successes in `trials`.
double binomial_tail(int needed, int trials, double p) {
  double mass = std::pow(1 - p, trials);
  double below = 0;
  for (int successes = 0; successes < needed; ++successes) {
    below += mass;
    mass *= (trials - successes) * p / ((successes + 1) * (1 - p));
  }
  return 1 - below;
}

TEST(SlowExamples, TsunamiPatientsAppearAsTheBinomialSays) {
  // 20 arrivals are needed in 200 ticks, or 40 after the rare doubling.
  const double expected =
      0.9999 * binomial_tail(20, 200, 0.12) + 0.0001 * binomial_tail(40, 200, 0.12);
  const std::string path = project_path("examples/tsunami/tsunami.sos");
  EXPECT_TRUE(agrees(check_closely(path, {"-p", "land_existence"}, expected), expected));
}

TEST(Examples, TsunamiAccountsForEveryPatient) {
  const std::string conserved =
      "P=? [ G land.appeared == waiting(land) + land.dead + land.rescued + "
      "count(a in ambulance: a.trip.leg == loaded) ]";
  const std::string path = project_path("examples/tsunami/tsunami.sos");
  EXPECT_EQ(check_file(path, {"-p", conserved, "--runs", "50"}).at(0).estimate, 1);
  const std::vector<estimation::GoalResult> goals = check_file(path, {"--runs", "50"});
  ASSERT_EQ(goals.size(), 6);
  EXPECT_EQ(goals[1].estimate, 1);
}

TEST(Examples, EveryKindOfFirefighterLessensTheDamage) {
  for (const char* kind : {"directed", "acknowledged", "collaborative", "virtual"}) {
    const std::string path = project_path(fmt::format("examples/firefighters/{}.sos", kind));
    const Words damage = {"-p", "damage", "--runs", "100"};
    EXPECT_LT(check_file(path, damage).at(0).interval.high,
              check_file(path, damage + Words{"--team", "crew[0]"}).at(0).interval.low)
        << kind;
  }
}

TEST(Examples, PumpsFailTogetherWhenTheirEquationsSay) {
  // With failure rate f and repair rate r, the mean time is (3f + r) / (2 f^2).
  const double expected = (3.0 / 200 + 1.0 / 8) * 200 * 200 / 2;
  const Words options = {"--properties", project_path("examples/prism/pumps.props"), "-p",
                         "first_outage"};
  EXPECT_TRUE(
      agrees(check_closely(project_path("examples/prism/pumps.sm"), options, expected), expected));
}

}  // namespace
}  // namespace sosie::test
