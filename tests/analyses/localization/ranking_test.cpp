// Rankings from tables whose faults are known.

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "analyses/localization/localized.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::IsEmpty;

/// The six probabilities of Figure 2 in the paper, whose link CS3-CS4 is in the fourth and sixth.
constexpr const char* figure_2 = R"(members,probability
CS1 CS2 CS1-CS2,0.9
CS1 CS2 CS4 CS2-CS4,0.6
CS1 CS3 CS1-CS3,0.4
CS3 CS4 CS3-CS4,0.3
CS2 CS4 CS2-CS4,0.7
CS2 CS3 CS4 CS4-CS3,0.1
)";

double score_in_figure_2(const std::string& method) {
  return entry_of(localized_table(figure_2, {"--method", method}), "CS3-CS4").score;
}

TEST(Formulas, TarantulaGivesTheValueOfFigure2) {
  EXPECT_NEAR(score_in_figure_2("tarantula"), 0.8, 1e-12);
}

// The link has 1.6 failures and 0.4 passes, of 3 and 3.
TEST(Formulas, TheOthersFollowTheirDefinitions) {
  EXPECT_NEAR(score_in_figure_2("ochiai"), 1.6 / std::sqrt(3 * 2.0), 1e-12);
  EXPECT_NEAR(score_in_figure_2("dstar"), 1.6 * 1.6 / (0.4 + 1.4), 1e-12);
  EXPECT_NEAR(score_in_figure_2("op2"), 1.6 - 0.4 / 4, 1e-12);
}

TEST(Formulas, CountEachTeamOnceHoweverOftenItRan) {
  const auto report =
      localized_table("members,passes,runs\nA,1,4\nB,900,1000\n", {"--method", "tarantula"});
  EXPECT_NEAR(entry_of(report, "A").score, (0.75 / 0.85) / (0.75 / 0.85 + 0.25 / 1.15), 1e-12);
}

TEST(Formulas, SurviveEmptySumsAndRankTheUntriedLast) {
  const std::string table = "A,B,C,result\n1,0,0,fail\n0,1,0,pass\n";
  EXPECT_EQ(entry_of(localized_table(table, {"--method", "dstar"}), "A").score, infinity);
  const auto report = localized_table(table, {"--method", "op2"});
  EXPECT_EQ(&entry_of(report, "C"), &report.ranking.back());
  EXPECT_LE(report.ranking[2].score, report.ranking[1].score);
  EXPECT_EQ(
      entry_of(localized_table("A,B,p\n1,0,1\n0,1,1\n", {"--method", "tarantula"}), "A").score, 0);
}

struct Field {
  int teams = 100;
  int runs_each = 100;
  double healthy = 0.8;
  /// Each leaves this share of a team's chance.
  double factor = 0.5;
  std::set<std::string> faults = {};
};

/// Teams of three pairs from ten of `a` and ten of `b`.
std::string table_of(const Field& field, random::Stream stream) {
  std::string table = "members,passes,runs\n";
  std::vector<int> first = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  std::vector<int> second = first;
  for (int team = 0; team < field.teams; ++team) {
    random::shuffle(first, stream);
    random::shuffle(second, stream);
    Words members;
    for (std::size_t pair = 0; pair < 3; ++pair) {
      members = members + Words{fmt::format("a{}", first[pair]), fmt::format("b{}", second[pair]),
                                fmt::format("a{}-b{}", first[pair], second[pair])};
    }
    double chance = field.healthy;
    for (const std::string& member : members) {
      chance *= field.faults.contains(member) ? field.factor : 1;
    }
    int passes = 0;
    for (int run = 0; run < field.runs_each; ++run) {
      passes += random::unit(stream) < chance ? 1 : 0;
    }
    table += fmt::format("{},{},{}\n", join(members, " "), passes, field.runs_each);
  }
  return table;
}

TEST(Bayes, ExplainsAwayTheLinksOfAFaultyConstituent) {
  const std::string table = table_of({.faults = {"a3"}}, 1);
  const auto report = localized_table(table);
  EXPECT_THAT(accused(report), ElementsAre("a3"));
  EXPECT_NEAR(entry_of(report, "a3").diagnosis->harm, 0.4, 0.045);  // 4.5 standard errors
  EXPECT_LT(report.ranking[1].diagnosis->probability, 0.5);
  const auto tarantula = localized_table(table, {"--method", "tarantula"});
  EXPECT_NE(&entry_of(tarantula, "a3"), tarantula.ranking.data());
}

TEST(SlowBayes, FindsALinkAndHalfOfAKind) {
  EXPECT_THAT(accused(localized_table(table_of({.teams = 300, .faults = {"a1-b2"}}, 2))),
              ElementsAre("a1-b2"));
  EXPECT_THAT(accused(localized_table(table_of({.faults = {"b0", "b2", "b4", "b6", "b8"}}, 3))),
              ElementsAre("b0", "b2", "b4", "b6", "b8"));
}

TEST(SlowBayes, FindsAFaultInSingleRunsAndInRareFailures) {
  EXPECT_THAT(accused(localized_table(table_of({1000, 1, 0.8, 0.5, {"a5"}}, 4))),
              ElementsAre("a5"));
  EXPECT_THAT(accused(localized_table(table_of({100, 5000, 0.999, 0.98, {"b7"}}, 5))),
              ElementsAre("b7"));
}

// At a true rate of 5%, four alarms in twenty would have a chance below 2%.
TEST(SlowBayes, SeldomAccusesWhereFailuresAreRareAndRandom) {
  int alarms = 0;
  for (std::uint64_t trial = 0; trial < 20; ++trial) {
    alarms +=
        accused(localized_table(table_of({400, 1, 0.97}, random::mix(trial)))).empty() ? 0 : 1;
  }
  EXPECT_LE(alarms, 3);
}

TEST(Bayes, DoesNotTakeTeamSizeOrALeaderForAFault) {
  std::string table = "members,probability\n";
  for (unsigned subset = 1; subset < 64; ++subset) {
    Words members;
    for (unsigned member = 0; member < 6; ++member) {
      if ((subset >> member & 1U) != 0) {
        members.push_back(fmt::format("crew{}", member));
      }
    }
    const double chance = 0.1 + 0.08 * static_cast<double>(members.size()) + (subset % 2) * 0.3;
    table += fmt::format("{},{}\n", join(members, " "), chance);
  }
  EXPECT_THAT(accused(localized_table(table)), IsEmpty());
}

TEST(Bayes, NamesTogetherWhatWasAlwaysTogether) {
  std::string table = "members,passes,runs\n";
  for (int sensor = 1; sensor <= 8; ++sensor) {
    table +=
        fmt::format("base s{0} s{0}-base,{1},400\n", sensor, sensor == 2 ? 80 : 352 + 2 * sensor);
  }
  const auto report = localized_table(table);
  EXPECT_THAT(accused(report), ElementsAre("s2", "s2-base"));
  EXPECT_NEAR(entry_of(report, "s2").diagnosis->probability, 0.5, 0.025);
  EXPECT_FALSE(entry_of(report, "base").diagnosis);
  ASSERT_EQ(report.findings.unjudged.size(), 1);
  EXPECT_THAT(names_of(report.spectra.graph, report.findings.unjudged[0].entities),
              ElementsAre("base"));
}

TEST(Bayes, ComparesALoneNameWithThoseWhoseSeatItTakes) {
  std::string table = "members,passes,runs\n";
  for (int first = 1; first <= 4; ++first) {
    table += fmt::format("robot{} gateway,20,100\n", first);
    for (int second = 1; second < first; ++second) {
      table += fmt::format("robot{} robot{},90,100\n", first, second);
    }
  }
  EXPECT_THAT(accused(localized_table(table)), ElementsAre("gateway"));
}

TEST(Examples, TheRelayRecordsShowTheirWeakRelay) {
  EXPECT_THAT(accused(localized({"--spectra", project_path("examples/relay/records.csv")})),
              ElementsAre("relay 2"));
}

}  // namespace
}  // namespace sosie::test
