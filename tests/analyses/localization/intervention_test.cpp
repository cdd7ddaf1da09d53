// Localization by intervention, on models whose goals have closed forms.

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "analyses/localization/localized.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// A run passes with probability 0.8 times that of all stages working. The links make it a chain.
std::string stages(const std::string& health = "1", const std::string& more = "") {
  return fmt::format(R"(
    const n = 8;
    environment {{ var ok = true; init {{ ok = chance(0.8); }} }}
    system Stage(health = 1.0, colour = 1.0) {{ step {{ if not chance(health) {{ ok = false; }} }} }}
    constituents {{ s: Stage[n] {{ health = {}; }} }}
    links {{ for i in 0..n - 1 {{ s[i] -> s[i + 1]; }} }}
    ticks 1;
    goal works: P=? [ G ok ];
    {})",
                     health, more);
}

/// A site works if enough of its units do.
const std::string sites = R"(
  const size = 2;
  const needed = 1;
  environment { var up: int[3]; var lucky = chance(0.9); }
  system Unit(health = 1.0, site: int) { step { if chance(health) { up[site] += 1; } } }
  constituents { u: Unit[3 * size] { site = div(index, size); } }
  ticks 1;
  goal served: P=? [ F lucky and all(s in 0..3: up[s] >= needed) ];
)";

Words joint_names(const subjects::LocalizeReport& report) {
  Words all;
  for (const localization::Accusation& accusation : report.findings.accusations) {
    all.push_back(join(names_of(report.spectra.graph, accusation.entities), "+"));
  }
  return all;
}

/// The half-width of an interval is at least two standard errors.
void expect_cost(const localization::Accusation& accusation, double cost) {
  const double error = (accusation.interval.high - accusation.interval.low) / 4;
  EXPECT_NEAR(accusation.harm, cost, 4.5 * error);
  EXPECT_LT(error, 0.03);
}

Words unjudged_for(const subjects::LocalizeReport& report, const std::string& reason) {
  for (const localization::Unjudged& unjudged : report.findings.unjudged) {
    if (unjudged.reason.find(reason) != std::string::npos) {
      return names_of(report.spectra.graph, unjudged.entities);
    }
  }
  return {};
}

TEST(Intervention, FindsAFaultWithItsHarmAndRemedy) {
  const auto report = localized_model(stages(), {"--set", "s[5].health=0.5,s[2].colour=9"});
  ASSERT_THAT(joint_names(report), ElementsAre("s[5]"));
  expect_cost(report.findings.accusations[0], 0.4);
  EXPECT_THAT(report.findings.accusations[0].remedy, ElementsAre("s[5].health=1"));
  EXPECT_TRUE(report.findings.by_intervention);
  EXPECT_THAT(report.spectra.records, IsEmpty());
}

TEST(Intervention, GivesTheWholeValueAsCheckDoes) {
  const auto report = localized_model(stages("0.99"));
  const localization::GoalValue& whole = report.findings.whole.value();
  EXPECT_EQ(whole.estimate,
            check_model(stages("0.99"), "works", {"--runs", std::to_string(whole.runs)}).estimate);
  // Equal values need no further run.
  EXPECT_EQ(report.runs, whole.runs);
}

TEST(Intervention, NamesAChangeThatAllPeersShare) {
  EXPECT_THAT(localized_model(stages(), {"--set", "s[*].health=0.8"}).notes,
              Contains(HasSubstr("not judged: `s.health`")));
}

TEST(Intervention, FindsFaultsInSeriesThatMaskEachOther) {
  const auto report = localized_model(stages(), {"--set", "s[1].health=0,s[6].health=0"});
  ASSERT_THAT(joint_names(report), UnorderedElementsAre("s[1]", "s[6]"));
  expect_cost(report.findings.accusations[1], 0.8);
}

TEST(Intervention, AccusesARedundantPairTogether) {
  const auto report = localized_model(sites, {"--set", "u[2].health=0.3,u[3].health=0.3"});
  ASSERT_THAT(joint_names(report), ElementsAre("u[2]+u[3]"));
  expect_cost(report.findings.accusations[0], 0.9 * 0.7 * 0.7);
  EXPECT_EQ(report.findings.accusations[0].alone.at(0).harm, 0);
  EXPECT_THAT(accused(localized_model(sites, {"--set", "u[1].health=0,u[2].health=0"})), IsEmpty());
}

TEST(SlowIntervention, JoinsTwoFaultsThatAreFarWorseTogether) {
  std::string weaker = sites + "goal pair: P=? [ F up[1] >= 1 ];";
  weaker.replace(weaker.find("health = 1.0"), 12, "health = 0.9");
  const TempFile file("weaker.sos", weaker);
  const Words faults = {file.path(), "-p", "pair", "--set", "u[2].health=0.1,u[3].health=0.1"};
  for (const Words& options : {Words{}, Words{"--baseline", file.path()}}) {
    const auto report = localized(faults + options);
    ASSERT_THAT(joint_names(report), ElementsAre("u[2]+u[3]"));
    expect_cost(report.findings.accusations[0], 0.9 * 0.9 - 0.1 * 0.1);
    EXPECT_NEAR(report.findings.accusations[0].alone.at(1).harm, 0.9 * 0.1 - 0.1 * 0.1, 0.04);
  }
}

TEST(Intervention, SaysThatItCannotSeeASharedFault) {
  const std::string hint = "share cannot be seen without --baseline";
  EXPECT_THAT(sosie_on("localize", stages("0.8"), {}).out, HasSubstr(hint));
  EXPECT_THAT(sosie_on("localize", stages("0.8"), {"--quiet"}).out, HasSubstr(hint));
  EXPECT_THAT(sosie_on("localize", stages(), {"--set", "s[5].health=0"}).out, Not(HasSubstr(hint)));
}

TEST(Intervention, SaysThatValuesAreThoseOfAFailure) {
  EXPECT_THAT(localized_model(stages(), {"-p", "P<=0.1 [ F not ok ]"}).notes,
              Contains(HasSubstr("describes a failure: values are its probability")));
}

TEST(SlowIntervention, JudgesNobodyByRunsThatAllFail) {
  const std::string farm = R"(
    environment { var water = 0.0; }
    system Pump(flow = 1.0, mode = 0) { step { if mode == 0 and chance(0.9) { water += flow; } } }
    constituents { p: Pump[5] { flow = index == 4 ? 2 : 1; } } ticks 10;
    goal g: P=? [ F water >= 50 ];)";
  const auto weak = localized_model(farm, {"--set", "p[4].flow=1.2"});
  EXPECT_THAT(weak.ranking, IsEmpty());
  EXPECT_THAT(unjudged_for(weak, "--baseline"), ElementsAre("p[4]"));
  const auto off = localized_model(farm, {"--set", "p[2].mode=1"});
  EXPECT_THAT(off.findings.unconfirmed, IsEmpty());
  EXPECT_THAT(unjudged_for(off, "--vary-attribute"), ElementsAre("p[2]"));
  EXPECT_THAT(unjudged_for(off, "no part that was tried"),
              ElementsAre("p[0]", "p[1]", "p[3]", "p[4]"));
}

TEST(SlowIntervention, NamesNobodyAsLikelyWhomItHasCleared) {
  const std::string ring = R"(
    message Vote { v: int; }
    environment { var yes = 0; }
    system Node {
      var votes = 0;
      step {
        if tick == 1 { votes = chance(0.9) ? 1 : 0; send Vote(votes); }
        for vote in received(Vote) { votes += vote.v; }
        if tick == 4 and votes >= 2 { yes += 1; }
      }
    }
    constituents { n: Node[7]; }
    links { for i in 0..7 { n[i] <-> n[(i + 1) % 7] { loss = 0.02; } } } ticks 5;
    goal g: P=? [ F yes >= 6 ];)";
  EXPECT_THAT(sosie_on("localize", ring, {"--set", "n[2]<->n[3].loss=0.9"}).out,
              AllOf(HasSubstr("stands out: n[2]<->n[3]"), Not(HasSubstr("likely"))));
}

TEST(SlowIntervention, FindsAllOfThreeOfWhichAnyTwoDoHarm) {
  const Words faults = {"--set", "size=3,needed=2,u[3].health=0.2,u[4].health=0.2,u[5].health=0.2"};
  EXPECT_THAT(accused(localized_model(sites, faults)), ElementsAre("u[3]", "u[4]", "u[5]"));
}

TEST(SlowIntervention, DoesNotLetABetterMemberHideAFault) {
  EXPECT_THAT(
      accused(localized_model(stages("0.8"), {"--set", "n=5,s[1].health=0.64,s[3].health=1"})),
      ElementsAre("s[1]"));
}

TEST(SlowIntervention, TellsAFaultFromSmallDifferences) {
  const std::string model = stages("0.96 + 0.005 * index");
  EXPECT_THAT(accused(localized_model(model)), IsEmpty());
  EXPECT_THAT(accused(localized_model(model, {"--set", "s[4].health=0.8"})), ElementsAre("s[4]"));
}

TEST(SlowIntervention, FindsAFaultyMajority) {
  const Words most = {"s[0]", "s[1]", "s[2]"};
  EXPECT_EQ(accused(localized_model(stages("index < 3 ? 0.7 : 1"), {"--set", "n=5"})), most);
  EXPECT_EQ(accused(localized_model(
                stages("0.98"), {"--set", "n=5,s[0].health=0.7,s[1].health=0.7,s[2].health=0.7"})),
            most);
  const auto outstanding = localized_model(stages("0.8"), {"--set", "n=5,s[2].health=1"});
  EXPECT_THAT(accused(outstanding), IsEmpty());
  EXPECT_THAT(unjudged_for(outstanding, "typical peer would be worse"), ElementsAre("s[2]"));
}

TEST(SlowIntervention, FindsFaultsOfDifferentSizesInHalfOfAKindOrMore) {
  EXPECT_THAT(
      accused(localized_model(stages("index < 2 ? 0.1 + 0.2 * index : 0.8"), {"--set", "n=4"})),
      UnorderedElementsAre("s[0]", "s[1]"));
  EXPECT_THAT(accused(localized_model(
                  stages(), {"--set", "n=5,s[0].health=0.5,s[1].health=0.7,s[2].health=0.8"})),
              UnorderedElementsAre("s[0]", "s[1]", "s[2]"));
}

TEST(SlowIntervention, CostsLittleMoreAmongManySuspects) {
  const auto runs_among = [](int count) {
    // A third have an unusual colour, and look further from their peers than the fault does.
    std::string model = stages();
    model.replace(model.find("health = 1;"), 11, "colour = index % 3 == 0 ? 2 + index : 1;");
    const auto report =
        localized_model(model, {"--set", fmt::format("n={},s[7].health=0.3", count)});
    EXPECT_THAT(accused(report), ElementsAre("s[7]"));
    return report.runs;
  };
  EXPECT_LT(runs_among(600), 2 * runs_among(12));
}

// At a true rate of 5%, five alarms in twenty have a chance of 0.3%.
TEST(SlowIntervention, SeldomAccusesAChangeThatOnlyStirsTheRuns) {
  const std::string model = R"(
    environment { var sum = 0.0; }
    system S(phase = 0.0) { step { let x = uniform(0, 1) + phase; sum += x - floor(x); } }
    constituents { s: S[7]; } links { s[0] -> s[1]; } ticks 1;
    goal g: P=? [ F sum > 3.5 ];)";
  int alarms = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    const Words options = {"--set",  "s[1].phase=0.5,s[3].phase=0.3,s[4].phase=-0.4",
                           "--runs", "6000",
                           "--seed", std::to_string(seed)};
    alarms += accused(localized_model(model, options)).empty() ? 0 : 1;
  }
  EXPECT_LT(alarms, 5);
}

TEST(Intervention, LeavesOutWhatAnEventDoesToOneMember) {
  const auto report = localized_model(stages("1", "events { at 1 { s[3].health = 0.25; } }"));
  ASSERT_THAT(joint_names(report), ElementsAre("s[3]"));
  expect_cost(report.findings.accusations[0], 0.6);
  EXPECT_THAT(report.notes, Contains(HasSubstr("which an event sets on line")));
}

TEST(Intervention, MarksTheIntervalOfAnUnboundedMeasure) {
  const std::string model = R"(
    environment { var late = 0.0; }
    system S(delay = 1.0) { step { late += delay * exponential(1); } }
    constituents { s: S[4]; } links { s[0] -> s[1]; } ticks 1;
    goal g: E<=5 [ late ];)";
  const auto report = localized_model(model, {"--set", "s[2].delay=3"});
  ASSERT_THAT(joint_names(report), ElementsAre("s[2]"));
  const localization::Confirmation& found = report.findings.accusations[0].confirmation.value();
  EXPECT_TRUE(found.is_approximate);
  EXPECT_NEAR(found.harm, 2, 4.5 * 2 / std::sqrt(static_cast<double>(found.runs)));
  EXPECT_NEAR(found.as_it_is - found.mended, found.harm, 1e-9);
}

TEST(Intervention, KeepsWhatSaysWhereAMemberStands) {
  const std::string model = R"(
    record Spot { x: int; }
    message Note { to: int; }
    environment { var seen: int[9]; var total = 0.0; }
    fn same(n: int) -> int { return n; }
    fn store(ref into: int, n: int) { into = n; }
    system S(bare: int, direct = 0, by_let = 0, by_call = 0, by_ref = 0, by_field = 0, by_mail = 0,
             in_goal = 0, shares_helper = 1, odds = 0.5, limit: int = 3) {
      var kept = 0;
      step {
        seen[direct] += 1;
        let next = by_let + 1;
        if next == tick { total += same(shares_helper); }
        seen[same(by_call)] += 1;
        store(kept, by_ref);
        seen[kept] += 1;
        if Spot(by_field) != Spot(1) { send Note(by_mail); }
        for note in received(Note) { seen[note.to] += 1; }
        seen[chance(odds) and tick < limit ? 1 : 0] += 1;
      }
    }
    constituents { s: S[2] { bare = index; } } links { s[0] -> s[1]; } ticks 1;
    goal g: P=? [ F any(one in s: one.in_goal == 1) ];)";
  const auto report = localized_model(model, {"--runs", "20"});
  EXPECT_THAT(report.findings.kept,
              ElementsAre("s.bare", "s.direct", "s.by_let", "s.by_call", "s.by_ref", "s.by_field",
                          "s.by_mail", "s.in_goal"));
  EXPECT_THAT(report.findings.varied, ElementsAre("s.shares_helper", "s.odds", "s.limit"));
}

TEST(Intervention, VariesAndKeepsWhatTheUserSays) {
  const std::string model = R"(
    environment { var ok = true; }
    system S(mode = 0) { step { if mode == 1 { ok = false; } } }
    constituents { s: S[4]; } links { s[0] -> s[1]; } ticks 1;
    goal g: P=? [ G ok ];)";
  const Words fault = {"--set", "s[2].mode=1"};
  const auto kept = localized_model(model, fault);
  EXPECT_THAT(accused(kept), IsEmpty());
  EXPECT_THAT(unjudged_for(kept, "--vary-attribute s.mode"), ElementsAre("s[2]"));
  EXPECT_THAT(accused(localized_model(model, fault + Words{"--vary-attribute", "s.mode"})),
              ElementsAre("s[2]"));
  EXPECT_THAT(
      accused(localized_model(stages(), {"--set", "s[1].health=0", "--keep-attribute", "health"})),
      IsEmpty());
  EXPECT_THAT(sosie_on("localize", model, {"--keep-attribute", "mood"}).messages,
              AllOf(HasSubstr("no attribute `mood`"), HasSubstr("s.mode")));
}

TEST(Intervention, SetsAsideValuesWithWhichTheModelFails) {
  const std::string model = R"(
    environment { var ok = true; var x = 0; }
    system S(health = 1.0, d = 0) {
      step { if index == 0 { x = div(1, d); } ok = x >= 0 and ok and chance(health); }
    }
    constituents { s: S[4] { d = index == 0 ? 1 : 0; } } links { s[0] -> s[1]; } ticks 1;
    goal g: P=? [ G ok ];)";
  const auto report = localized_model(model, {"--set", "s[2].health=0.3"});
  EXPECT_FALSE(report.failure);
  EXPECT_THAT(accused(report), ElementsAre("s[2]"));
  EXPECT_THAT(unjudged_for(report, "the model fails"), ElementsAre("s[0]"));
}

const std::string crew = R"(
  environment { var done = 0; }
  system Worker { step { if chance(index == 3 ? 0.1 : 0.8) { done += 1; } } }
  system Boss { }
  constituents { w: Worker[8]; boss: Boss; }
  ticks 6;
  goal enough: P=? [ F done >= 30 ];
)";

TEST(SlowIntervention, FindsAFaultInBehaviourOnlyWherePartsAreLikeTheWhole) {
  const auto pool = localized_model(crew);
  EXPECT_THAT(accused(pool), ElementsAre("w[3]"));
  EXPECT_THAT(unjudged_for(pool, "--baseline"), ElementsAre("boss"));
  const auto chain = localized_model(crew + "links { for i in 0..7 { w[i] -> w[i + 1]; } }");
  EXPECT_THAT(accused(chain), IsEmpty());
  EXPECT_THAT(unjudged_for(chain, "different links"), testing::SizeIs(8));
}

TEST(SlowIntervention, SaysWhereAFaultInBehaviourIsMeasured) {
  EXPECT_THAT(sosie_on("localize", crew, {}).out, HasSubstr("parts that hold it"));
  std::string sound = crew;
  sound.replace(sound.find("0.1"), 3, "0.8");
  const TempFile baseline("sound.sos", sound);
  EXPECT_THAT(localized_model(crew, {"--baseline", baseline.path()}).notes,
              Contains(HasSubstr("try without --baseline")));
}

TEST(Intervention, SeesFromRunsThatEveryMemberIsNeeded) {
  const std::string model = R"(
    environment { var all_there = false; var marks = 0; after { all_there = marks >= 15; } }
    system S { step { marks += 2 ^ index; } }
    constituents { s: S[4]; } ticks 1;
    goal g: P=? [ F all_there ];)";
  EXPECT_THAT(unjudged_for(localized_model(model), "needs every member"), testing::SizeIs(4));
}

TEST(SlowIntervention, JudgesAGroupThatIsInEveryTeam) {
  const auto report = localized_model(
      stages("1", "system Spare { } constituents { spare: Spare[3]; } team { 1 of spare; }"),
      {"--set", "s[4].health=0.5"});
  EXPECT_THAT(accused(report), ElementsAre("s[4]"));
  EXPECT_THAT(unjudged_for(report, "in every team"),
              AllOf(Contains("s[0]"), Not(Contains("s[4]"))));
}

TEST(SlowIntervention, TellsAMemberOfTeamsFromItsOnlyLink) {
  const std::string model = R"(
    message M;
    environment { var heard = 0; }
    system S(health = 0.9) { step { if chance(health) { send M; } } }
    system Hub { step { for _ in received(M) { heard += 1; } } }
    constituents { s: S[6]; hub: Hub; } links { s[*] -> hub; } team { 2 of s; } ticks 2;
    goal g: P=? [ F heard == 2 ];)";
  const auto report = localized_model(model, {"--set", "s[4]-hub.loss=0.8"});
  EXPECT_THAT(accused(report), ElementsAre("s[4]->hub"));
  expect_cost(report.findings.accusations.at(0), 0.81 * 0.8);
}

TEST(Intervention, KeepsToItsRunsAndToOneAnswer) {
  const Words faults = {"--set", "u[2].health=0,u[3].health=0"};
  for (const int runs : {1, 30, 400}) {
    EXPECT_LE(localized_model(sites, faults + Words{"--runs", std::to_string(runs)}).runs, runs);
  }
  const auto answer = [&](const Words& options) {
    auto parsed = nlohmann::json::parse(sosie_on("localize", sites, faults + options).out);
    parsed.erase("timing");
    parsed.erase("model");
    return parsed;
  };
  EXPECT_EQ(answer({"--json", "-j", "1"}), answer({"--json", "-j", "3", "--no-slice"}));
}

}  // namespace
}  // namespace sosie::test
