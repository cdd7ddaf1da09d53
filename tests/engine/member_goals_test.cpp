// Goals for each member, against closed forms and against the same goals written out by hand.

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

/// Each unit breaks with probability 0.1 in each of 4 ticks, and stays broken.
const std::string breaking_units = R"(
  enum Side { left, right }
  system Unit(side: Side) { var broken = false; step { if chance(0.1) { broken = true; } } }
  constituents { unit: Unit[6] { side = index < 2 ? left : right; } }
  ticks 4;)";
const double unit_lasts = std::pow(0.9, 4);

/// The count of member i is i times the tick, as long as it takes its turns.
const std::string counting_members = R"(
  system Counter { var n = 0; step { n += index; } }
  constituents { c: Counter[4]; }
  ticks 10;)";

const std::string flickering_lamps = R"(
  system Lamp { var on = false; var warm = false; step { on = chance(0.3); warm = chance(0.6); } }
  constituents { lamp: Lamp[3]; other: Lamp[2]; }
  ticks 8;)";

testing::AssertionResult is_near(const std::string& model, const std::string& formula,
                                 double reference) {
  // These are fewer runs than a difference of 0.01 needs.
  return agrees(check_model(model, "P=? [ " + formula + " ]", {"--runs", "4000"}), reference);
}

double truth_of(const std::string& model, const std::string& formula) {
  return outcome(model, "P=? [ " + formula + " ]");
}

/// The two formulas must be true in the same runs.
void expect_same(const std::string& model, const std::string& one, const std::string& other) {
  const auto estimate = [&](const std::string& formula) {
    return check_model(model, "P=? [ " + formula + " ]", {"--runs", "300"}).estimate.value();
  };
  EXPECT_EQ(estimate(fmt::format("({}) <=> ({})", one, other)), 1) << one;
  EXPECT_THAT(estimate(one), AllOf(testing::Gt(0), testing::Lt(1))) << one;
}

std::string refusal_of(const std::string& model, const std::string& formula) {
  const Reply reply = sosie_on("check", model, {"-p", "P=? [ " + formula + " ]"});
  EXPECT_EQ(reply.status, 2) << formula;
  return reply.messages;
}

TEST(MemberGoals, MultiplyTheChancesOfIndependentMembers) {
  EXPECT_TRUE(is_near(breaking_units, "all(u in unit: G not u.broken)", std::pow(unit_lasts, 6)));
  EXPECT_TRUE(is_near(breaking_units, "any(u in unit: F<=1 u.broken)", 1 - std::pow(0.9, 6)));
  EXPECT_TRUE(is_near(breaking_units, "any(u in unit where u.side == left: absence(u.broken))",
                      1 - std::pow(1 - unit_lasts, 2)));
  EXPECT_TRUE(
      is_near(breaking_units, "all(i in 1..3: F unit[i].broken)", std::pow(1 - unit_lasts, 2)));
}

TEST(MemberGoals, Nest) {
  EXPECT_TRUE(is_near(breaking_units,
                      "all(s in Side: any(u in unit where u.side == s: F u.broken))",
                      (1 - std::pow(unit_lasts, 2)) * (1 - std::pow(unit_lasts, 4))));
}

TEST(MemberGoals, GiveEachMemberItsOwnDeadline) {
  const std::string model = R"(
    system Truck {
      var warned = false; var braking = false;
      step { braking = braking or (tick > index + 1 and chance(0.4)); warned = tick == index + 1; }
    }
    constituents { truck: Truck[5]; }
    ticks 12;)";
  EXPECT_TRUE(is_near(model, "all(t in truck: G (t.warned => F<=4 t.braking))",
                      std::pow(1 - std::pow(0.6, 4), 5)));
}

TEST(MemberGoals, AreTheFormulaWrittenOutForEachMember) {
  expect_same(flickering_lamps, "F<=5 any(o in other: o.on U[1,2] not o.warm)",
              "F<=5 ((other[0].on U[1,2] not other[0].warm) or "
              "(other[1].on U[1,2] not other[1].warm))");
  expect_same(flickering_lamps, "G<=5 all(o in other where o.on: X o.warm)",
              "G<=5 ((other[0].on => X other[0].warm) and (other[1].on => X other[1].warm))");
  expect_same(flickering_lamps, "(F lamp[0].on) => not all(o in other: F<=3 o.on)",
              "(F lamp[0].on) => not ((F<=3 other[0].on) and (F<=3 other[1].on))");
  expect_same(flickering_lamps, "all(o in other: G (o.on => previous(o.warm)))",
              "G ((other[0].on => previous(other[0].warm)) and "
              "(other[1].on => previous(other[1].warm)))");
  expect_same(flickering_lamps,
              "G<=4 all(l in lamp where l.on: any(o in other: previous(o.warm) and X l.warm))",
              "G<=4 all(l in lamp: l.on => (previous(any(o in other: o.warm)) and X l.warm))");
}

TEST(MemberGoals, ComputeNothingForThoseThatAFilterLeavesOut) {
  EXPECT_EQ(truth_of(counting_members, "all(x in c where x.index > 0: G x.n >= c[x.index - 1].n)"),
            1);
  EXPECT_EQ(truth_of(counting_members, "G all(i in 0..4 where i > 0: F c[i - 1].n < c[i].n)"), 1);
  EXPECT_EQ(truth_of(counting_members, "all(i in 3..3: F false)"), 1);
  EXPECT_EQ(truth_of(counting_members, "any(x in c where x.n > 0: F true)"), 0);
}

TEST(MemberGoals, CountOnlyTheTeam) {
  const std::string model = breaking_units + "team { 2 of unit; }";
  EXPECT_TRUE(is_near(model, "all(u in unit: F u.broken)", std::pow(1 - unit_lasts, 2)));
  EXPECT_TRUE(is_near(model, "any(u in unit: G not u.broken)", 1 - std::pow(1 - unit_lasts, 2)));
  EXPECT_THAT(refusal_of(model, "all(i in 0..6: F unit[i].broken)"), HasSubstr("out of the team"));
  EXPECT_TRUE(is_near(model, "all(i in 0..6 where present(unit[i]): F unit[i].broken)",
                      std::pow(1 - unit_lasts, 2)));
}

TEST(MemberGoals, JudgeAMemberOnlyWhileItIsPresent) {
  const std::string late =
      counting_members + "events { at 0 { disable c[3]; } at 5 { enable c[3]; } }";
  // It counts from tick 5 on, and so to 18.
  EXPECT_EQ(truth_of(late, "all(x in c where x.index == 3: G x.n > 0)"), 1);
  EXPECT_EQ(truth_of(late, "all(x in c where x.index == 3: G x.n < 18)"), 0);
  EXPECT_EQ(truth_of(late, "any(x in c where x.index == 3: F x.n == 0)"), 0);
  EXPECT_EQ(truth_of(late, "all(x in c where x.index == 3: x.n > 0 U x.n == 9)"), 1);
  EXPECT_EQ(truth_of(late, "G all(x in c where x.index == 3: F<=1 x.n > 0)"), 1);
  EXPECT_EQ(truth_of(late, "all(x in c: G (not present(x) => F<=5 present(x)))"), 1);
  EXPECT_EQ(truth_of(late, "all(x in c: G (not present(x) => F<=4 present(x)))"), 0);

  const std::string lost = counting_members + "events { at 3 { disable c[1]; } }";
  EXPECT_EQ(truth_of(lost, "all(x in c where x.index > 0: F x.n >= 3)"), 0);
}

TEST(MemberGoals, FollowAThousandMembersInCodeOfTheSameSize) {
  const auto size_for = [](int members) {
    SimulatedModel model(
        fmt::format("system S {{ var n = 0; step {{ n += 1; }} }} constituents {{ s: S[{}]; }}",
                    members),
        {.goals = {"P=? [ all(x in s: G<=3 (x.n == 1 => F<=1 x.n == 2)) ]"}});
    const std::unique_ptr<sosie::Run> run = model.start();
    run->advance({});
    EXPECT_EQ(model.outcomes_of(*run).at(0).value, 1);
    return model.plain().program().instructions;
  };
  EXPECT_EQ(size_for(1000), size_for(10));
}

TEST(MemberGoals, GoOnAlikeInACopyOfARun) {
  SimulatedModel model(flickering_lamps,
                       {.goals = {"P=? [ all(l in lamp: G (previous(l.on) => F<=1 l.warm)) ]"}});
  const std::unique_ptr<sosie::Run> run = model.start();
  const std::unique_ptr<sosie::Run> copy = model.start(engine::Executor::compile);
  int passes = 0;
  for (int number = 0; number < 40; ++number) {
    run->reset(number, {true});
    run->advance({});
    const double whole = model.outcomes_of(*run).at(0).value;
    passes += whole != 0 ? 1 : 0;
    run->reset(number, {true});
    run->advance({.time = 3});
    Snapshot snapshot;
    run->save(snapshot);
    copy->restore(snapshot, snapshot.key);
    copy->advance({});
    EXPECT_EQ(model.outcomes_of(*copy).at(0).value, whole) << number;
  }
  EXPECT_THAT(passes, AllOf(testing::Gt(0), testing::Lt(40)));
}

TEST(MemberGoals, RefuseWhatTheyCannotFollow) {
  EXPECT_THAT(refusal_of(counting_members, "count(x in c: F x.n > 3) > 1"), HasSubstr("temporal"));
  EXPECT_THAT(refusal_of(counting_members, "all(x in [1, 2]: F x > 1)"), HasSubstr("0..a.size"));
  EXPECT_THAT(refusal_of(counting_members, "all(i in 0..c[1].n: F i > 1)"), HasSubstr("constant"));
  EXPECT_THAT(refusal_of(counting_members, "all(x in c where F x.n > 1: true)"),
              HasSubstr("after the colon"));
  EXPECT_THAT(refusal_of(counting_members, "all(i in 0..1000: any(j in 0..1000: F i > j))"),
              HasSubstr("limit of 100,000"));
  EXPECT_THAT(refusal_of(counting_members, "(all(x in c: F x.n > 0)) and x.n > 0"),
              HasSubstr("unknown name `x`"));
}

TEST(MemberGoals, AreNamedByCheck) {
  const Words options = {"-p", "P=? [ all(x in c: G x.n < 12) ]", "--runs", "2"};
  EXPECT_THAT(sosie_on("check", counting_members, options).out,
              HasSubstr("false in run 0, for c[3] at tick 4: "));
  const auto json =
      nlohmann::json::parse(sosie_on("check", counting_members, options + Words{"--json"}).out);
  EXPECT_EQ(json["results"][0]["failing_members"], nlohmann::json::array({"c[3]"}));
  EXPECT_THAT(
      sosie_on("check", counting_members, {"-p", "P<=0.5 [ any(i in 0..3: F c[i].n == 6) ]"}).out,
      HasSubstr("fails in run 0, for c[2], i = 2 at tick 3: "));
}

TEST(MemberGoals, AreNamedFromTheSliceAlone) {
  // The gauge has a fault in each failing run, and `check` makes few runs in the whole model.
  const std::string model = R"(
    system Tank { public var level = 1; step { if chance(0.002) { level = 0; } } }
    system Gauge { var share = 1.0; step { share = 1.0 / tank[0].level; } }
    constituents { tank: Tank[1]; gauge: Gauge[1]; }
    ticks 3;
    goal wet: P=? [ all(t in tank: G t.level > 0) ];)";
  EXPECT_THAT(sosie_on("check", model, {"--runs", "300"}).out, HasSubstr(", for tank[0] at tick"));
}

TEST(MemberGoals, DoNotNameThoseThatAMemberIsComparedWith) {
  // At tick 1 the counts are 0, 1, 2 and 3.
  const Words options = {"-p", "P=? [ all(x in c: G x.n + 2 >= max(y in c: y.n)) ]", "--runs", "2"};
  EXPECT_THAT(sosie_on("check", counting_members, options).out, HasSubstr("for c[0] at tick 1: "));
}

TEST(MemberGoals, RememberNothingForAMemberThatAnIndexRulesOut) {
  const auto truth_with = [](const std::string& relation) {
    return truth_of(
        counting_members,
        "G all(x in c where x.index > 0: F<=1 previous(c[x.index - 1].n) " + relation + " x.n)");
  };
  EXPECT_EQ(truth_with("<="), 1);
  EXPECT_EQ(truth_with(">"), 0);
}

TEST(MemberGoals, KeepTheirRunsInASlice) {
  const TempFile model("lamps.sos", flickering_lamps + R"(
    const reach = 2;
    goal warms: P=? [ all(l in lamp where l.index < reach: G (l.on => F<=1 l.warm)) ];)");
  const std::string slice = model.folder() + "/slice.sos";
  ASSERT_EQ(sosie({"slice", model.path(), "-p", "warms", "-o", slice}).status, 0);
  EXPECT_THAT(content_of(slice), HasSubstr("const reach"));
  const Words options = {"-p", "warms", "--runs", "3000"};
  const auto whole = check_file(model.path(), options + Words{"--no-slice"}).at(0).estimate;
  EXPECT_EQ(check_file(model.path(), options).at(0).estimate, whole);
  EXPECT_EQ(check_file(slice, options).at(0).estimate, whole);
}

}  // namespace
}  // namespace sosie::test
