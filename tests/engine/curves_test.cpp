// Differential equations and other curves, against their closed forms.

#include <cmath>
#include <numbers>

#include "networks.hpp"

namespace sosie::test {
namespace {

constexpr double precision = 1e-7;

TEST(Curves, AreFollowedFromTheLastEdgeToTheBound) {
  const std::string model = network(R"(
    clock y = 1, s, c = 1, t, area;
    template P
    location A :: invariant y' == -y / 2 && s' == c && c' == -s && area' == t * t)");
  EXPECT_NEAR(outcome(model, "E[<=6; 3](min: y)"), std::exp(-3), precision);
  EXPECT_NEAR(outcome(model, "E[<=3; 3](max: area)"), 9, precision);
  EXPECT_NEAR(outcome(model, "E[<=1; 3](max: s)"), std::sin(1), precision);
  EXPECT_EQ(outcome(model, "Pr[<=100]([] fabs(s - sin(t)) < 0.000001)"), 1);
}

TEST(Curves, ShowTheirPeaksBetweenSteps) {
  const std::string model =
      network("clock h, v = 7, t;\ntemplate P\nlocation A :: invariant h' == v && v' == -2");
  EXPECT_NEAR(outcome(model, "E[<=100; 3](max: h)"), 12.25, precision);
  EXPECT_EQ(outcome(model, "Pr[<=100](<> h > 12.249999)"), 1);
  EXPECT_EQ(outcome(model, "Pr[<=100](<> h > 12.250001)"), 0);
  EXPECT_NEAR(outcome(model, "E[<=3; 3](max: t * (2.1 - t))"), 1.05 * 1.05, precision);
  EXPECT_NEAR(outcome(model, "E[<=9; 3](min: fabs(t - 3.3))"), 0, precision);
}

double gain_under(const std::string& rate, const std::string& bound) {
  const std::string model = network(
      "clock x, t; const double steps[3] = {1.0, 2.0, 3.0};\n"
      "template P\nlocation A :: invariant x' == " +
      rate);
  return outcome(model, "E[<=" + bound + "; 2](max: x)");
}

TEST(Curves, MissNoPulseOfARate) {
  EXPECT_NEAR(gain_under("(t >= 14 && t <= 14.001 ? 1 : 0)", "24"), 0.001, precision);
  EXPECT_NEAR(gain_under("-x / 100 + (t > 14 && t < 18 ? 1 : 0)", "24"),
              100 * (1 - std::exp(-0.04)), precision);
  EXPECT_NEAR(gain_under("(x > 14 && x < 15 ? 0.5 : 1)", "24"), 23, precision);
  EXPECT_NEAR(gain_under("(fmod(t, 24) < 1 ? 1 : 0)", "239"), 10, precision);
  EXPECT_NEAR(gain_under("exp(-(t - 50) * (t - 50))", "100"), std::sqrt(std::numbers::pi),
              precision);
}

TEST(Curves, MeetOnlyTheFaultsThatTheRunReaches) {
  EXPECT_NEAR(gain_under("steps[fint(t)]", "2.9"), 5.7, precision);
  const std::string model = network(
      "clock x, t; const int a[2] = {1, 2};\ntemplate P\nlocation A :: invariant x' == a[fint(t)]");
  EXPECT_THAT(sosie_on("check", model, {"-p", "E[<=5](max: x)"}).messages,
              AllOf(HasSubstr("index 2 is out of range"), HasSubstr("at time 2")));
}

TEST(Curves, FailWhereARateSwitchesBackAndForth) {
  const std::string model =
      network("clock x = 1;\ntemplate P\nlocation A :: invariant x' == (x > 0 ? -1 : 1)");
  EXPECT_THAT(sosie_on("check", model, {"-p", "E[<=2](min: x)"}).messages,
              AllOf(HasSubstr("Zeno behaviour"), HasSubstr("at time 1")));
}

TEST(SlowCurves, KeepTheTiesOfAClockWhileItsRateIsSteady) {
  const std::string model = network(R"(
    clock x, t; int beats, heard; broadcast chan beat;
    template P
    location A :: invariant x <= 1
    location B :: invariant x' == -x
    A -> A :: guard x >= 1 :: sync beat! :: update x = 0, beats++
    template Q
    location A
    A -> A :: guard t == heard + 1 :: sync beat? :: update heard++)");
  EXPECT_TRUE(has_value(model, "Pr[<=100](<> heard == 100)", 1));
}

TEST(Curves, DoNotMoveByTheRoundingOfARate) {
  const std::string model = network(R"(
    clock x; double a = 0.1, b = 0.2, c = 0.3;
    template P
    location A :: invariant x' == a + b - c :: rate 1
    location B
    A -> B :: guard x > 0)");
  EXPECT_EQ(outcome(model, "Pr[<=10](<> P.B || x > 0)"), 0);
}

TEST(Events, EndWhereATankIsEmpty) {
  const std::string model = network(R"(
    clock h = 4, t; double when;
    template P
    location A :: invariant h' == -sqrt(h) && h >= 0
    location B :: invariant h' == 0
    A -> B :: guard h <= 0 :: update when = t)");
  // The level is (2 - t / 2)^2, and so is within 10^-12 of 0 for the last 2 * 10^-6.
  EXPECT_NEAR(outcome(model, "E[<=5; 3](max: when)"), 4, 1e-5);
}

TEST(Events, AreUniformUpToABoundFarAlongACurve) {
  const std::string model = network(R"(
    clock x = 1, v, t;
    template Wave
    location A :: invariant x' == v && v' == -x
    template P
    location A :: invariant t <= 3000 && x <= 2 :: rate 1000
    location B
    A -> B)");
  EXPECT_EQ(outcome(model, "Pr[<=0.01; 2](<> P.B)"), 0);
}

std::string bouncing_ball() {
  return network(R"(
    clock h = 10, v, t; urgent broadcast chan bounce; double when;
    template P
    location A :: invariant h' == v && v' == -9.81
    A -> A :: guard h == 0 && v < 0 :: sync bounce! :: update v = -0.5 * v, when = t)");
}

TEST(Events, AreLocatedOnACurve) {
  const std::string model = bouncing_ball();
  const double fall = std::sqrt(20 / 9.81);
  EXPECT_NEAR(outcome(model, "E[<=2; 3](max: when)"), fall, precision);
  EXPECT_NEAR(outcome(model, "E[#<=3; 3](max: when)"), fall * (1 + 1 + 0.5), precision);
  EXPECT_EQ(outcome(model, "Pr[<=4]([] h >= 0)"), 1);
}

TEST(SlowEvents, ThatComeEverFasterAreZenoBehaviour) {
  EXPECT_THAT(sosie_on("check", bouncing_ball(), {"-p", "Pr[<=5](<> false)"}).messages,
              AllOf(HasSubstr("Zeno"), HasSubstr("at time 4.28")));
}

const char* const heater = R"(
    clock heat = 10, t; double when;
    template P
    location A :: invariant heat' == 30 - heat && heat <= 20
    location B :: invariant heat' == 0
    A -> B :: update when = t :: guard heat >= )";

TEST(Events, HappenWhereGuardAndInvariantMeet) {
  EXPECT_NEAR(outcome(network(heater + std::string("20")), "E[<=5; 3](max: when)"),
              std::numbers::ln2, precision);
}

TEST(Events, AreUniformInTimeUpToTheEndOfACurvedInvariant) {
  const double opens = std::log(20.0 / 15);
  EXPECT_TRUE(has_value(network(heater + std::string("15")), "Pr[<=0.4](<> P.B)",
                        (0.4 - opens) / (std::numbers::ln2 - opens)));
}

TEST(SlowEvents, AreExponentialWhileACurvedGuardHolds) {
  const std::string model = network(R"(
    clock s, c = 1;
    template Wave
    location A :: invariant s' == c && c' == -s
    template P
    location A :: rate 0.25
    location B
    A -> B :: guard s > 0.5)");
  EXPECT_TRUE(
      has_value(model, "Pr[<=10](<> P.B)", 1 - std::exp(-0.25 * 2 * (2 * std::numbers::pi / 3))));
}

TEST(Events, AreFoundThroughVariablesOfFunctions) {
  const std::string model = network(R"(
    clock x; double when;
    double square() { double side = x; return side * side; }
    template P
    location A :: invariant square() <= 2
    location B
    A -> B :: guard square() >= 2 :: update when = x)");
  EXPECT_NEAR(outcome(model, "E[<=5; 3](max: when)"), std::numbers::sqrt2, precision);
}

TEST(Curves, StartAnewWhenATransitionChangesWhatTheyRead) {
  const std::string model = network(R"(
    clock y = 1, x; double k = 1;
    template Plant
    location A :: invariant y' == k * y
    template Controller
    location A :: invariant x <= 1
    location B :: invariant x <= 2
    location C
    A -> B :: guard x == 1 :: update k = -3
    B -> C :: guard x == 2 :: update y = 100 * y, k = 0.5)");
  EXPECT_NEAR(outcome(model, "E[<=3; 3](min: y)"), std::exp(-2), precision);
  EXPECT_NEAR(outcome(model, "E[<=3; 3](max: y)"), 100 * std::exp(-1.5), 10 * precision);
}

TEST(Curves, PassAJumpInTheirRate) {
  const std::string model =
      network("clock h = 3;\ntemplate P\nlocation A :: invariant h' == (h > 1 ? -2 : -0.25)");
  EXPECT_NEAR(outcome(model, "E[<=3; 3](min: h)"), 0.5, precision);
}

TEST(Curves, ThatLeaveTheNumbersAreAFault) {
  const std::string model =
      network("clock y = 1;\ntemplate P\nlocation A :: invariant y' == y * y");
  EXPECT_NEAR(outcome(model, "E[<=0.9; 3](max: y)"), 10, 10 * precision);
  const Reply reply = sosie_on("check", model, {"-p", "E[<=2; 3](max: y)"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("no longer a finite number"));
}

}  // namespace
}  // namespace sosie::test
