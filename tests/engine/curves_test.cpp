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

TEST(Events, AreLocatedOnACurve) {
  const std::string model = network(R"(
    clock h = 10, v, t; urgent broadcast chan bounce; double when;
    template P
    location A :: invariant h' == v && v' == -9.81
    A -> A :: guard h == 0 && v < 0 :: sync bounce! :: update v = -0.5 * v, when = t)");
  const double fall = std::sqrt(20 / 9.81);
  EXPECT_NEAR(outcome(model, "E[<=2; 3](max: when)"), fall, precision);
  EXPECT_NEAR(outcome(model, "E[#<=3; 3](max: when)"), fall * (1 + 1 + 0.5), precision);
  EXPECT_EQ(outcome(model, "Pr[<=4]([] h >= 0)"), 1);
  EXPECT_THAT(sosie_on("check", model, {"-p", "Pr[<=5](<> false)"}).messages,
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

TEST(Events, AreExponentialWhileACurvedGuardHolds) {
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
