// Violations and default watches, on models whose runs can be worked out by hand.

#include <fmt/core.h>

#include "networks.hpp"
#include "programs.hpp"
#include "subjects/model/goal_in_model.hpp"
#include "subjects/model/watches.hpp"
#include "support/interrupted.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// The gap of truck i is 30 less i times the tick. Truck i is warned at tick i + 1, and brakes
/// i ticks later.
const std::string closing_trucks = R"(
  enum Mode { cruise, stop }
  environment { var load: int[20]; var alarms = 0; step { load[7] += 1; } }
  fn is_safe(t: Truck) -> bool { return t.gap > 4; }
  system Truck {
    public var gap = 30; var warned = false; var braking = false; var mode = cruise;
    step { gap -= index; warned = tick == index + 1; braking = tick == 2 * index + 1; }
  }
  constituents { truck: Truck[6]; pair: Truck[2]; }
  ticks 20;)";

const std::string counting_chain = R"(dtmc
  formula twice = 2 * x;
  module m
    x : [0..5]; y : bool;
    [] x < 5 -> (x' = x + 1);
  endmodule
  label "high" = twice > 5;)";

/// The whole violation on one line.
std::string violation_of(const std::string& model, const std::string& property,
                         bool failing_outcome = false) {
  GoalInModel asked(model, property);
  const std::optional<explanation::Violation> found =
      violation_in(asked.subject, asked.failing(failing_outcome), never_set);
  if (!found) {
    return "none";
  }
  Words who;
  for (const std::size_t constituent : found->constituents) {
    who.push_back(asked.subject.entity_table().constituent_name(constituent));
  }
  return fmt::format("{} {:.6g}{} [{}] {}", found->is_timeout ? "timeout" : "at", found->time,
                     found->since ? fmt::format(" since {:.6g}", *found->since) : "",
                     join(who + assignments_in(found->elements), " "),
                     join(assignments_in(found->values), " "));
}

std::string of_trucks(const std::string& formula, bool failing_outcome = false) {
  return violation_of(closing_trucks, "P=? [ " + formula + " ]", failing_outcome);
}

Words default_columns(const std::string& model, const std::string& property,
                      const std::vector<std::size_t>& constituents = {}) {
  GoalInModel asked(model, property);
  Words names;
  for (const Watch& watch : read_watches(asked.subject, {}, {&asked.goal, 1}, constituents)) {
    names.push_back(watch.name);
  }
  return names;
}

TEST(Violation, NamesTheMemberThatBreaksACondition) {
  for (const char* formula :
       {"G all(t in truck: t.gap > 4)", "G truck[5].gap > 4", "all(t in truck: G t.gap > 4)",
        "G min(t in truck: t.gap) > 4", "G all(t in truck: is_safe(t))",
        "G (truck[4].gap > 4 and is_safe(truck[5]))"}) {
    EXPECT_THAT(of_trucks(formula),
                AllOf(HasSubstr("at 6 [truck[5]] "), HasSubstr("truck[5].gap=0")))
        << formula;
  }
  EXPECT_EQ(of_trucks("F any(t in truck: t.gap <= 10)", true), "at 4 [truck[5]] truck[5].gap=10");
  EXPECT_THAT(of_trucks("G count(t in truck: t.gap < 0) < 2"),
              HasSubstr("at 8 [truck[4] truck[5]]"));
}

TEST(Violation, NamesElementsAndWhatTheySelect) {
  EXPECT_THAT(of_trucks("G all(i in 0..20: load[i] < 3)"),
              AllOf(HasSubstr("at 3 [i=7] "), HasSubstr("load[7]=3")));
  EXPECT_EQ(of_trucks("G all(p in 0..3: truck[2 * p].gap > 0 or truck[2 * p + 1].gap > 0)"),
            "at 8 [truck[4] truck[5] p=2] truck[4].gap=-2 truck[5].gap=-10");
  EXPECT_EQ(of_trucks("all(t in truck where t.index > 0: G truck[t.index - 1].gap > 4)"),
            "at 7 [truck[5]] truck[5].gap=-5 truck[4].gap=2");
}

TEST(Violation, TellsWhenTheTimeRanOut) {
  EXPECT_EQ(of_trucks("F<=9 all(t in truck: t.gap < 15)"),
            "timeout 9 [truck[0] truck[1]] truck[0].gap=30 truck[1].gap=21");
  EXPECT_EQ(of_trucks("F alarms > 0"), "timeout 20 [] alarms=0");
  EXPECT_EQ(of_trucks("all(t in truck: G (t.warned => F<=3 t.braking))"),
            "timeout 8 since 5 [truck[4]] truck[4].warned=false truck[4].braking=false");
  EXPECT_THAT(of_trucks("all(t in truck: F t.gap < 20)"), HasSubstr("timeout 20 [truck[0]] "));
  EXPECT_THAT(of_trucks("any(t in truck: F<=2 t.gap < 20)"), HasSubstr("timeout 2 [] "));
}

TEST(Violation, IsAtTheFirstStateThatDecidesANestedFormula) {
  EXPECT_THAT(of_trucks("G (truck[2].warned => G<=9 truck[2].gap > 10)"),
              HasSubstr("at 10 since 3 [truck[2]] "));
  EXPECT_THAT(of_trucks("(F<=2 alarms > 0) or (G truck[1].gap > 13)"),
              HasSubstr("at 17 [truck[1]]"));
  EXPECT_THAT(of_trucks("truck[3].gap > 20 U alarms > 0"), HasSubstr("at 4 [truck[3]]"));
}

TEST(Violation, CoversSharesDurationsAndMeasures) {
  // It may miss 2 of the 20 ticks, and misses from tick 6 on.
  EXPECT_THAT(of_trucks("steady(all(t in truck: t.gap > 4), share: 0.9)"),
              HasSubstr("at 8 [truck[4] truck[5]]"));
  EXPECT_THAT(of_trucks("duration(truck[5].gap < 4, length: 3)", true),
              HasSubstr("at 8 since 6 [truck[5]]"));
  EXPECT_EQ(violation_of(closing_trucks, "E>=0 [ lowest(min(t in truck: t.gap), until: 7) ]"),
            "at 7 [truck[5]] truck[5].gap=-5");
}

TEST(Violation, IsEmptyForARunThatPasses) {
  EXPECT_EQ(of_trucks("G truck[0].gap > 4"), "none");
}

TEST(Violation, LeavesOutDisabledMembers) {
  EXPECT_THAT(violation_of(closing_trucks + "events { at 7 { disable truck[5]; } }",
                           "P=? [ G>=7 all(t in truck: t.gap > 4) ]"),
              HasSubstr("at 7 [truck[4]]"));
}

TEST(Violation, IsThatOfAForcedReplay) {
  GoalInModel asked(R"(
    system Unit { var broken = false; step { broken = chance(0.000001) or tick == 9 - index; } }
    constituents { unit: Unit[3]; })",
                    "P=? [ all(u in unit: G<=20 not u.broken) ]");
  engine::Engine engine(asked.subject.entity_table(), {.goals = {asked.goal}, .can_replay = true},
                        engine::Executor::interpret);
  const Replay original =
      engine.open_replayer(asked.request, never_set)->replay(0, {}, {.has_events = true});
  const auto draw = std::ranges::find_if(original.events, [](const ChanceEvent& event) {
    return event.site.tick == 4 && event.constituent == 1U;
  });
  ASSERT_NE(draw, original.events.end());
  subjects::FailingRun failing = asked.failing(false);
  EXPECT_EQ(violation_in(asked.subject, failing, never_set).value().time, 7);

  const std::vector<Override> overrides = {{draw->site, draw->alternatives.at(0)}};
  failing.overrides = overrides;
  const explanation::Violation forced = violation_in(asked.subject, failing, never_set).value();
  EXPECT_EQ(forced.time, 4);
  EXPECT_THAT(forced.constituents, ElementsAre(1));
  EXPECT_THAT(assignments_in(forced.values), ElementsAre("unit[1].broken=true"));
}

TEST(Violation, CoversChainsAndAutomata) {
  EXPECT_EQ(violation_of(counting_chain, "P=? [ G !\"high\" ]"), "at 3 [] x=3");
  EXPECT_EQ(violation_of(counting_chain, "P=? [ F<=2 \"high\" ]"), "timeout 2 [] x=2");
  EXPECT_EQ(violation_of(counting_chain, "P=? [ F y ]"), "timeout 5 [] y=false");
  const std::string timed = network(R"(
    clock x;
    template P
    location A :: invariant x <= 3
    location B
    A -> B :: guard x >= 3)");
  EXPECT_EQ(violation_of(timed, "Pr[<=9]([] P.A)"), "at 3 [] P.location=B");
  EXPECT_EQ(violation_of(timed, "Pr[<=9]([] x < 4.5)"), "at 4.5 [] x=4.5");
  EXPECT_EQ(violation_of(timed, "Pr[<=2](<> P.B && x > 1)"), "timeout 2 [] P.location=A x=2");
}

TEST(Violation, CoversPrograms) {
  const PythonModel model(
      "ticks = 6\n[constituents]\ncar = { count = 3 }\n[variables]\ncar.x = 'int'\n", generating(R"(
  for tick in range(7):
    yield {'car': [{'x': tick * index} for index in range(3)]})"));
  const Reply reply = model.run("check", {"-p", "P=? [ all(c in car: G c.x < 6) ]", "--runs", "2"});
  EXPECT_THAT(reply.out, HasSubstr("for car[2] at tick 3")) << reply.messages;
}

TEST(DefaultWatches, PutTheVariablesOfTheGoalFirst) {
  EXPECT_THAT(default_columns(counting_chain, "P=? [ F y & \"high\" ]"), ElementsAre("y", "x"));
  EXPECT_THAT(default_columns(closing_trucks, "P=? [ G truck[3].gap > 4 ]"),
              ElementsAre("truck[3].gap", "alarms"));
  EXPECT_THAT(default_columns(closing_trucks, "P=? [ G pair[alarms].gap > 4 ]"),
              ElementsAre("pair[0].gap", "pair[1].gap", "alarms"));
}

TEST(DefaultWatches, ShowALargeGroupByWhatDecides) {
  const auto first = [](const std::string& formula) {
    return default_columns(closing_trucks, "P=? [ " + formula + " ]").front();
  };
  EXPECT_EQ(first("G all(t in truck: t.gap > 4)"), "min(t in truck: t.gap)");
  EXPECT_EQ(first("G all(t in truck: is_safe(t))"), "min(t in truck: t.gap)");
  EXPECT_EQ(first("all(t in truck: G t.gap > 4)"), "min(t in truck: t.gap)");
  EXPECT_EQ(first("F any(t in truck: t.gap > 40)"), "max(t in truck: t.gap)");
  EXPECT_EQ(first("any(t in truck: F t.gap > 40)"), "max(t in truck: t.gap)");
  EXPECT_EQ(first("G all(i in 0..20: load[i] < 3)"), "max(x in load: x)");
  EXPECT_EQ(first("F count(t in truck: t.mode == stop) > 2"), "count(t in truck: t.mode == stop)");
  EXPECT_THAT(default_columns(closing_trucks, "P=? [ G all(t in truck: t.gap > 4) ]", {5}),
              ElementsAre("truck[5].gap", "alarms"));
}

TEST(DefaultWatches, HaveNoFaultWhereTheGoalHasNone) {
  const Reply reply =
      sosie_on("simulate", closing_trucks + "events { at 2 { disable truck[*]; } }",
               {"-p", "P=? [ G (alarms > 0 => truck[alarms - 1].gap > load[alarms - 1]) ]"});
  EXPECT_EQ(reply.status, 0) << reply.messages;
}

}  // namespace
}  // namespace sosie::test
