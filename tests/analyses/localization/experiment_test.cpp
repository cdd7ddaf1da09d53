// Localization on models: the teams that it tries, and what it makes of their runs.

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "analyses/localization/localized.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::Contains;
using testing::IsEmpty;

const std::string workers = R"(
  environment { var done = 0; var enough = false; after { enough = done >= 22; } }
  system Worker(rate = 0.8) { step { if chance(rate) { done += 1; } } }
  constituents { worker: Worker[8]; }
  goal output: P=? [ F<=10 done >= 22 ];
)";
const std::string drawn_workers = workers + "team { 3 of worker; }";
const Words slow_worker = {"--set", "worker[5].rate=0.3", "--runs", "800"};
/// All eight workers together meet the stored goal in every run, and this one in most.
const Words hard_goal = {"-p", "P=? [ F<=10 done >= 60 ]"};

std::string rescue() {
  return project_path("examples/rescue/rescue.sos");
}

TEST(SlowLocalize, FindsOneFaultOfEachKindInTheRescue) {
  const auto report = localized(
      {rescue(), "--set", "robot[3].rate=0.5,drone[6].recognition=0.1,drone[1]-robot[7].delay=50"});
  EXPECT_THAT(accused(report), ElementsAre("drone[1]->robot[7]", "drone[6]", "robot[3]"));
  EXPECT_LE(report.spectra.records.size(), 3000);
  // The known answers are 0.807 for a healthy team and 0.187 with the robot.
  const localization::Diagnosis& robot = *entry_of(report, "robot[3]").diagnosis;
  const double error = (robot.harm_interval.high - robot.harm_interval.low) / 4;
  EXPECT_NEAR(robot.harm, 0.807 - 0.187, 4.5 * error);
  EXPECT_LT(error, 0.05);
}

TEST(SlowLocalize, StopsByItselfAndClearsAHealthyRescue) {
  const Reply reply = sosie({"localize", rescue(), "--runs", "100000"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out, AllOf(HasSubstr("nothing stands out"), HasSubstr("was settled")));
}

TEST(SlowLocalize, TriesADoubtfulLinkMoreThanTheOthers) {
  const auto report = localized({rescue(), "--set", "drone[1]-robot[7].delay=50"});
  // By chance, a link is in 3% of the teams.
  EXPECT_GT(static_cast<double>(entry_of(report, "drone[1]->robot[7]").teams),
            0.05 * static_cast<double>(report.spectra.records.size()));
}

TEST(Localize, TriesOnlyTeamsThatTheBlockCouldDraw) {
  const std::string model = R"(
    system S { } environment { var x = 0; step { x = random(0..9); } }
    constituents { a: S[5]; b: S[4]; hub: S; }
    links { a[*] -> b[*]; b[*] <-> hub; }
    team { 3 of a; 2 of b; links one_to_one; }
    goal g: P=? [ F=1 x > 4 ];)";
  const auto report = localized_model(model, {"--runs", "200"});
  const Graph& graph = report.spectra.graph;
  ASSERT_GE(report.spectra.records.size(), 100);
  for (const Record& record : report.spectra.records) {
    std::map<std::string, int> counts;
    std::map<EntityId, int> pairings;
    for (const EntityId member : record.members) {
      const Entity& entity = graph.entities[member];
      ++counts[graph.kinds[entity.kind].name];
      for (std::size_t side = 0; entity.ends && side < 2; ++side) {
        EXPECT_THAT(record.members, Contains((*entity.ends)[side]));
        EXPECT_LE(pairings[(*entity.ends)[side]] += entity.is_directed ? 1 : 0, 1);
      }
    }
    const std::map<std::string, int> expected = {
        {"a", 3}, {"b", 2}, {"hub", 1}, {"a->b", 2}, {"b<->hub", 2}};
    ASSERT_EQ(counts, expected);
  }
  ASSERT_EQ(report.findings.unjudged.size(), 1);
  EXPECT_THAT(names_of(graph, report.findings.unjudged[0].entities), ElementsAre("hub"));
}

TEST(Localize, RunsEachTeamAsCheckWould) {
  const Words faulty = {"--set", "robot[3].rate=0.5"};
  const auto report = localized(Words{rescue(), "--runs", "10"} + faulty);
  for (std::size_t run = 0; run < 5; ++run) {
    const Record& record = report.spectra.records.at(run);
    const Reply reply =
        sosie(Words{"simulate", rescue(), "--run", std::to_string(run), "--until", "130", "--csv",
                    "--team", join(names_of(report.spectra.graph, record.members), ",")} +
              faulty);
    EXPECT_THAT(reply.out, testing::EndsWith(fmt::format(",130,{}\n", 80 + record.margin)));
  }
}

TEST(Localize, KeepsToItsRuns) {
  for (const char* method : {"bayes", "tarantula"}) {
    for (const int runs : {1, 7, 130}) {
      for (const std::string& model : {workers, drawn_workers}) {
        const auto report =
            localized_model(model, {"--method", method, "--runs", std::to_string(runs)});
        EXPECT_LE(report.runs, runs);
        EXPECT_FALSE(report.spectra.records.empty());
      }
    }
  }
}

TEST(Localize, GivesTheSameAnswerOnAnyThreadsAndInBothExecutors) {
  const auto answer = [](const Words& options) {
    nlohmann::json parsed = nlohmann::json::parse(
        sosie_on("localize", drawn_workers, slow_worker + options + Words{"--json"}).out);
    parsed.erase("timing");
    parsed.erase("model");
    return parsed;
  };
  const nlohmann::json alone = answer({"-j", "1", "--engine", "interpret"});
  EXPECT_EQ(alone, answer({"-j", "3", "--engine", "compile"}));
  EXPECT_EQ(alone.at("format"), 1);
  EXPECT_LE(alone.at("runs"), 800);
  EXPECT_EQ(alone.at("ranking").at(0).at("entity"), "worker[5]");
  EXPECT_GT(alone.at("ranking").at(0).at("score"), alone.at("ranking").at(1).at("score"));
}

class Goals : public testing::TestWithParam<const char*> {};

// Whichever way a goal is put, the slow worker is the bad one.
TEST_P(Goals, PointTheRightWay) {
  EXPECT_THAT(accused(localized_model(drawn_workers, slow_worker + Words{"-p", GetParam()})),
              ElementsAre("worker[5]"));
}

INSTANTIATE_TEST_SUITE_P(Slow, Goals,
                         testing::Values("P=? [ F<=10 enough ]", "P=? [ F enough ]",
                                         "P=? [ F<=10 done > 99 ]",
                                         "P=? [ F=10 not (99 >= done) or done == 200 ]",
                                         "P=? [ G<=10 tick - done < 50 and 3 * tick - done < 50 ]",
                                         "P<=0.1 [ F<=10 3 * tick - done > 50 ]",
                                         "P<=0.1 [ G[5,10] done < 99 ]",
                                         "P=? [ F<=10 any(i in 0..3: done > 99 + i) ]",
                                         "P=? [ steady(done > 12, share: 0.9, until: 10) ]",
                                         "P=? [ duration(done > 9, length: 6, until: 10) ]",
                                         "E=? [ done at 10 ]", "E<=3 [ time_to(enough) ]"));

TEST(Localize, MinimizeTurnsAGoalRound) {
  const Words options = slow_worker + Words{"-p", "E=? [ time_to(enough) ]"};
  EXPECT_THAT(accused(localized_model(drawn_workers, options + Words{"--minimize"})),
              ElementsAre("worker[5]"));
  EXPECT_THAT(accused(localized_model(drawn_workers, options)), IsEmpty());
}

TEST(Localize, TriesPartsOfAModelWithoutATeamBlock) {
  const auto report = localized_model(workers, slow_worker + hard_goal);
  EXPECT_THAT(accused(report), ElementsAre("worker[5]"));
  EXPECT_THAT(report.spectra.records, Not(IsEmpty()));
  // A small part misses the stored goal for this worker, but the whole system does not.
  EXPECT_THAT(accused(localized_model(workers, slow_worker)), IsEmpty());
  EXPECT_THAT(accused(localized_model(workers, {"--runs", "400"})), IsEmpty());
}

const std::string warehouse = R"(
  message Box;
  environment { var shipped = 0; }
  system Picker { step { if chance(0.6) and count(p in peers) > 0 { send Box to random(peers); } } }
  system Packer(care = 0.9) { step { for _ in received(Box) { if chance(care) { shipped += 1; } } } }
  constituents { picker: Picker[10]; packer: Packer[5]; }
  links { picker[*] -> packer[*]; }
  goal out: E=? [ shipped at 40 ];
)";

TEST(SlowLocalize, TellsAConstituentFromItsLinksInPartsOfAModel) {
  EXPECT_THAT(accused(localized_model(warehouse, {"--set", "packer[2].care=0.3"})),
              ElementsAre("packer[2]"));
  EXPECT_THAT(accused(localized_model(warehouse, {"--set", "picker[6]-packer[1].loss=0.9"})),
              ElementsAre("picker[6]->packer[1]"));
}

TEST(SlowLocalize, HearsTheVerdictsWhereTheMarginsMislead) {
  const std::string model = R"(
    environment { var done = 0; var crashed = false; }
    system W(rate = 0.5, risk = 0.0) {
      init { if chance(risk) { crashed = true; } }
      step { if chance(rate) { done += 1; } }
    }
    constituents { w: W[8]; } team { 3 of w; }
    goal safe: P=? [ G<=20 not crashed and done < 100 ];)";
  EXPECT_THAT(accused(localized_model(model, {"--set", "w[3].rate=0.7,w[5].risk=0.1"})),
              ElementsAre("w[5]"));
}

TEST(SlowLocalize, DoesNotBlameTheLinkOfARedundantPair) {
  const std::string model = R"(
    environment { var served = 0; var busy = false; step { busy = false; } }
    fn serve() { if not busy and chance(0.9) { busy = true; served += 1; } }
    system Primary { step { serve(); } }
    system Backup { step { serve(); } }
    constituents { primary: Primary; backup: Backup; }
    links { primary -> backup; }
    goal up: P=? [ F<=20 served >= 17 ];)";
  EXPECT_THAT(accused(localized_model(model)), IsEmpty());
}

TEST(Localize, LeavesOutAGroupOfWhichTheBlockTakesNone) {
  const auto report = localized_model(
      workers + "constituents { spare: Worker[2]; } team { 0 of spare; }", {"--runs", "100"});
  EXPECT_EQ(entry_of(report, "spare[0]").teams, 0);
  EXPECT_GT(entry_of(report, "worker[0]").teams, 0);
}

TEST(Localize, KeepsHarmsFiniteWhereAMeasureIsNot) {
  const auto report = localized_model(drawn_workers + "ticks 10;",
                                      slow_worker + Words{"-p", "E<=9 [ time_to(done >= 16) ]"});
  EXPECT_GT(entry_of(report, "worker[5]").diagnosis->harm, 0);
  EXPECT_LT(entry_of(report, "worker[5]").diagnosis->harm, 10);
}

TEST(Localize, GivesHarmInTheMarginWhereNoRunPasses) {
  const auto report =
      localized_model(drawn_workers, slow_worker + Words{"-p", "P=? [ F<=10 done > 99 ]"});
  EXPECT_EQ(report.harm_unit, localization::HarmUnit::margin);
  // Ten ticks at 0.5 less. A run's deviation is about 2.3, and 150 have the worker.
  EXPECT_NEAR(entry_of(report, "worker[5]").diagnosis->harm, 5, 4.5 * 0.24);
}

TEST(Localize, SaysWhenItCannotTell) {
  const Reply reply = sosie_on("localize", drawn_workers, {"-p", "P=? [ F<=1 enough ]"});
  EXPECT_THAT(reply.out, AllOf(HasSubstr("cannot tell"), Not(HasSubstr("nothing stands out"))));
}

TEST(Localize, MarksWhatWasNeverTried) {
  const Reply reply = sosie({"localize", rescue(), "--runs", "4", "--top", "120"});
  EXPECT_THAT(reply.out, testing::ContainsRegex("120 .* 0  never tried"));
}

TEST(Localize, ReportsAFailedRunWithItsTeam) {
  const TempFile file("model.sos", R"(
    environment { var x = 0; }
    system S(d = 1) { step { x += div(1, d); } }
    constituents { s: S[4]; } team { 2 of s; }
    goal g: P=? [ F<=3 x > 9 ];)");
  const Reply reply = sosie({"localize", file.path(), "--set", "s[2].d=0"});
  EXPECT_EQ(reply.status, 3);
  const std::string command = reply.messages.substr(reply.messages.find("sosie simulate"));
  const Reply again = sosie(words_of(std::string(trim(command))));
  EXPECT_EQ(again.status, 3);
  EXPECT_THAT(again.messages, HasSubstr("s[2]"));
}

TEST(Localize, GivesUpAMarginThatBreaksTheModel) {
  const auto report =
      localized_model(drawn_workers + "events { at 10 { done = div(1, tick - 10); } }",
                      {"-p", "P=? [ F<=10 done > 1 ]", "--runs", "50"});
  EXPECT_FALSE(report.failure);
  EXPECT_THAT(report.notes, Contains(HasSubstr("margin was not used")));
}

TEST(Localize, LeavesOutPartsInWhichTheModelFails) {
  const auto report =
      localized_model(workers + "events { at 1 { done += div(0, present(worker[0]) ? 1 : 0); } }",
                      slow_worker + hard_goal);
  EXPECT_FALSE(report.failure);
  EXPECT_THAT(render_each(report.warnings),
              Contains(HasSubstr("left out because the model fails")));
  EXPECT_THAT(report.notes, Not(Contains(HasSubstr("margin was not used"))));
  EXPECT_THAT(accused(report), ElementsAre("worker[5]"));
}

TEST(Localize, SavedSpectraGiveTheSameScores) {
  for (const char* method : {"bayes", "tarantula"}) {
    const TempFile saved("teams.csv", "");
    const Words options = slow_worker + Words{"--method", method};
    ASSERT_EQ(
        sosie_on("localize", drawn_workers, options + Words{"--save-spectra", saved.path()}).status,
        0);
    const auto from_model = localized_model(drawn_workers, options);
    const auto from_file = localized({"--spectra", saved.path(), "--method", method});
    double runs_of_teams = 0;
    for (const Record& record : from_model.spectra.records) {
      runs_of_teams += record.runs;
    }
    EXPECT_EQ(from_file.runs, runs_of_teams);
    EXPECT_THAT(from_file.warnings, IsEmpty());
    // The file names entities in another order, which changes the sampler's draws.
    const double leeway = from_model.method == localization::Method::bayes ? 0.1 : 1e-12;
    EXPECT_NEAR(entry_of(from_file, "worker[5]").score, entry_of(from_model, "worker[5]").score,
                leeway);
  }
}

TEST(Localize, RefusesWhatItCannotDo) {
  const auto refusal = [](const Reply& reply) {
    EXPECT_EQ(reply.status, 2);
    return reply.messages;
  };
  EXPECT_THAT(refusal(sosie({"localize"})), HasSubstr("needs a model, or --spectra"));
  EXPECT_THAT(refusal(sosie({"localize", "--spectra", "teams.csv", "--runs", "9"})),
              HasSubstr("does not go with --runs"));
  EXPECT_THAT(refusal(sosie({"localize", "teams.csv"})), HasSubstr("--spectra teams.csv"));
  EXPECT_THAT(refusal(sosie({"localize", project_path("examples/prism/pumps.sm")})),
              HasSubstr("this model has none"));
  EXPECT_THAT(refusal(sosie_on("localize", workers, {"--method", "best"})),
              HasSubstr("`tarantula`"));
  EXPECT_THAT(
      refusal(sosie_on("localize", workers, {"--method", "op2", "-p", "E=? [ done at 1 ]"})),
      HasSubstr("pass or fail"));
  EXPECT_THAT(refusal(sosie_on("localize", workers, {"--save-spectra", "/no/such/folder/a.csv"})),
              HasSubstr("cannot write"));
  const TempFile model("model.sos", workers);
  EXPECT_THAT(refusal(sosie({"localize", model.path(), "--report", model.path()})),
              HasSubstr("already reads"));
  EXPECT_THAT(refusal(sosie({"check", rescue(), "--report", model.path()})),
              HasSubstr("is no report of Sosie"));
  EXPECT_EQ(model.content(), workers);
}

}  // namespace
}  // namespace sosie::test
