// Faults that show only together, and the confirmation of suspects, where the true harms follow
// from the model or the table.

#include <fmt/core.h>

#include <functional>
#include <numeric>
#include <set>

#include "analyses/localization/localized.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using localization::Accusation;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using Members = std::set<int>;

/// Teams of five from fifteen.
std::string table_of_crews(int teams, int runs_each,
                           const std::function<double(const Members&)>& chance_of,
                           random::Stream stream) {
  std::string table = "members,passes,runs\n";
  std::vector<int> pool(15);
  std::iota(pool.begin(), pool.end(), 0);
  for (int team = 0; team < teams; ++team) {
    random::shuffle(pool, stream);
    const double chance = chance_of({pool.begin(), pool.begin() + 5});
    int passes = 0;
    for (int run = 0; run < runs_each; ++run) {
      passes += random::unit(stream) < chance ? 1 : 0;
    }
    table += fmt::format("u{} u{} u{} u{} u{},{},{}\n", pool[0], pool[1], pool[2], pool[3], pool[4],
                         passes, runs_each);
  }
  return table;
}

double with_clash(const Members& team) {
  return team.contains(3) && team.contains(11) ? 0.2 : 0.85;
}

/// The names of each accusation, in ascending order and joined by `+`.
Words accusations_in(const subjects::LocalizeReport& report) {
  Words all;
  for (const Accusation& accusation : report.findings.accusations) {
    Words names = names_of(report.spectra.graph, accusation.entities);
    std::ranges::sort(names);
    all.push_back(join(names, "+"));
  }
  return all;
}

/// The half-width of an interval is at least two standard errors.
void expect_harm(const Accusation& accusation, double harm) {
  const double error = (accusation.interval.high - accusation.interval.low) / 4;
  EXPECT_NEAR(accusation.harm, harm, 4.5 * error);
  EXPECT_LT(error, 0.05);
}

TEST(PairsInSpectra, AreOneAccusationWithTheJointHarm) {
  for (const auto& [teams, runs] : {std::pair(120, 50), std::pair(1500, 1)}) {
    const auto report = localized_table(table_of_crews(teams, runs, with_clash, 1));
    ASSERT_THAT(accusations_in(report), ElementsAre("u11+u3"));
    expect_harm(report.findings.accusations[0], 0.65);
    EXPECT_THAT(accused(report), ElementsAre("u11", "u3"));
  }
}

TEST(PairsInSpectra, AreFoundWhereEachIsOneTeam) {
  std::string table = "members,passes,runs\n";
  for (int first = 0; first < 7; ++first) {
    for (int second = 0; second < first; ++second) {
      const int passes = first == 5 && second == 2 ? 30 : 170 + (first + second) % 5;
      table += fmt::format("u{} u{},{},200\n", first, second, passes);
    }
  }
  EXPECT_THAT(accusations_in(localized_table(table)), ElementsAre("u2+u5"));
}

TEST(PairsInSpectra, DoNotClearWhoWasAlwaysWithAMember) {
  std::string table = table_of_crews(120, 50, with_clash, 1);
  for (std::size_t at = table.find("u11"); at != std::string::npos;
       at = table.find("u11", at + 1)) {
    table.insert(at + 3, " u15");
  }
  const auto report = localized_table(table);
  ASSERT_THAT(accusations_in(report), ElementsAre("u11+u3"));
  const Graph& graph = report.spectra.graph;
  ASSERT_EQ(report.findings.accusations[0].alternatives.size(), 1);
  EXPECT_THAT(names_of(graph, report.findings.accusations[0].alternatives[0]),
              UnorderedElementsAre("u15", "u3"));
  ASSERT_EQ(report.findings.unjudged.size(), 1);
  EXPECT_THAT(names_of(graph, report.findings.unjudged[0].entities), ElementsAre("u15"));
}

TEST(SlowPairsInSpectra, AreFoundBesideASingleFault) {
  const auto chance = [](const Members& team) {
    return with_clash(team) * (team.contains(7) ? 0.6 : 1);
  };
  const auto report = localized_table(table_of_crews(200, 50, chance, 2));
  ASSERT_THAT(accusations_in(report), ElementsAre("u11+u3", "u7"));
  expect_harm(report.findings.accusations[0], 0.65);
  expect_harm(report.findings.accusations[1], 0.34);
}

TEST(SlowPairsInSpectra, AreNotTwoSingleFaults) {
  // The chances with none, one and both: they multiply, add up, and add up on the probit scale.
  for (const std::array<double, 3>& chances :
       {std::array{0.8, 0.4, 0.2}, std::array{0.9, 0.6, 0.3}, std::array{0.97, 0.83, 0.5}}) {
    const auto chance = [&](const Members& team) {
      return chances.at(team.count(3) + team.count(11));
    };
    EXPECT_THAT(accusations_in(localized_table(table_of_crews(200, 50, chance, 3))),
                UnorderedElementsAre("u3", "u11"));
  }
}

// At a true rate of 4%, four alarms in twenty would have a chance below 1%.
TEST(SlowPairsInSpectra, AreSeldomMadeOfTeamsThatFailForReasonsOfTheirOwn) {
  int alarms = 0;
  for (std::uint64_t trial = 0; trial < 20; ++trial) {
    random::Stream site_stream = random::mix(100 + trial);
    const auto chance = [&](const Members&) { return random::unit(site_stream) < 0.1 ? 0.1 : 0.9; };
    const auto report = localized_table(table_of_crews(40, 100, chance, random::mix(trial)));
    alarms += join(accusations_in(report), " ").find('+') == std::string::npos ? 0 : 1;
  }
  EXPECT_LE(alarms, 3);
}

/// A run passes with probability 0.9, times `left` if both marks are present, times each member's
/// `health`. A link is marked by a loss of 1.
const std::string couriers = R"(
  const pool = 6;
  const left = 0.2;
  message Ping;
  environment {
    var marks = 0;
    var odds = 0.9;
    var ok = false;
    after { if tick == 3 { ok = chance(odds * (marks >= 2 ? left : 1)); } }
  }
  system Sender(mark = 0, health = 1.0) {
    step { if tick == 1 { marks += mark; odds *= health; send Ping; } }
  }
  system Receiver {
    var heard = false;
    step {
      for _ in received(Ping) { heard = true; }
      if tick == 3 and not heard { marks += 1; }
    }
  }
  constituents { a: Sender[pool]; b: Receiver[4]; }
  links { a[*] -> b[*]; }
  team { 3 of a; 3 of b; links one_to_one; }
  ticks 3;
  goal delivered: P=? [ F ok ];
)";

TEST(PairsWithTeams, AreConfirmedWithTheJointHarmAndNoneAlone) {
  const auto report = localized_model(couriers, {"--set", "a[1].mark=1,a[4].mark=1"});
  ASSERT_THAT(accusations_in(report), ElementsAre("a[1]+a[4]"));
  const Accusation& pair = report.findings.accusations[0];
  expect_harm(pair, 0.9 * 0.8);
  ASSERT_EQ(pair.alone.size(), 2);
  for (const localization::Confirmation& alone : pair.alone) {
    // Runs on shared seeds end alike unless both marks are present.
    EXPECT_EQ(alone.harm, 0);
    EXPECT_LT(alone.interval.high, pair.interval.low / 2);
  }
  EXPECT_THAT(report.findings.unconfirmed, IsEmpty());
}

TEST(SlowPairsWithTeams, MayHaveLinks) {
  const auto mixed = localized_model(couriers, {"--set", "a[1].mark=1,a[4]-b[2].loss=1"});
  ASSERT_THAT(accusations_in(mixed), ElementsAre("a[1]+a[4]->b[2]"));
  expect_harm(mixed.findings.accusations[0], 0.9 * 0.8);
  EXPECT_THAT(
      accusations_in(localized_model(couriers, {"--set", "a[1]-b[0].loss=1,a[4]-b[2].loss=1"})),
      ElementsAre("a[1]->b[0]+a[4]->b[2]"));
}

TEST(SlowPairsWithTeams, AreFoundInALargePoolAndWithASmallHarm) {
  EXPECT_THAT(
      accusations_in(localized_model(couriers, {"--set", "pool=30,a[1].mark=1,a[24].mark=1"})),
      ElementsAre("a[1]+a[24]"));
  const auto weak = localized_model(couriers, {"--set", "left=0.8,a[1].mark=1,a[4].mark=1"});
  ASSERT_THAT(accusations_in(weak), ElementsAre("a[1]+a[4]"));
  expect_harm(weak.findings.accusations[0], 0.9 * 0.2);
}

TEST(SlowPairsWithTeams, AreNotSoughtUntilAHugeBudgetIsSpent) {
  const auto report =
      localized_model(couriers, {"--set", "a[1].mark=1,a[4].mark=1", "--runs", "1000000000"});
  EXPECT_THAT(accusations_in(report), ElementsAre("a[1]+a[4]"));
  EXPECT_LT(report.runs, 100'000);
}

TEST(SlowPairsWithTeams, AreNotTwoSingleFaults) {
  const auto report = localized_model(couriers, {"--set", "a[1].health=0.3,a[4].health=0.6"});
  ASSERT_THAT(accusations_in(report), ElementsAre("a[1]", "a[4]"));
  expect_harm(report.findings.accusations[0], 0.9 * 0.7);
  expect_harm(report.findings.accusations[1], 0.9 * 0.4);
}

TEST(SlowPairsWithTeams, AreFoundWhereATeamLeavesOutOnlyOne) {
  EXPECT_THAT(
      accusations_in(localized_model(couriers, {"--set", "pool=4,a[1].mark=1,a[2].mark=1"})),
      ElementsAre("a[1]+a[2]"));
}

TEST(SlowPairsWithTeams, ClaimNoHarmAloneIfNoTeamLacksBoth) {
  const auto report =
      localized_model(couriers, {"--set", "pool=4,a[1].health=0.3,a[2].health=0.3"});
  EXPECT_THAT(accused(report), ElementsAre("a[1]", "a[2]"));
  for (const Accusation& accusation : report.findings.accusations) {
    EXPECT_THAT(accusation.alone, IsEmpty());
  }
}

TEST(SlowConfirmation, AccusesFaultsThatDoHarmOnlyInThrees) {
  const std::string model = R"(
    environment { var marks = 0; var ok = false; after { ok = marks < 3 and chance(0.9); } }
    system S(mark = 0) { step { marks += mark; } }
    constituents { s: S[8]; } team { 5 of s; } ticks 1;
    goal g: P=? [ F ok ];)";
  EXPECT_THAT(accused(localized_model(model, {"--set", "s[1].mark=1,s[2].mark=1,s[6].mark=1"})),
              ElementsAre("s[1]", "s[2]", "s[6]"));
}

TEST(SlowConfirmation, DoesNotBearOutWhatOnlyNarrowsTheMargin) {
  // The load stays far below its limit, and runs fail by a crash that nobody causes.
  const std::string model = R"(
    environment { var load = 0.0; init { if chance(0.2) { load = 1000; } } }
    system S(weight = 1.0) { step { load += weight * random(1..4); } }
    constituents { s: S[6]; } team { 2 of s; } ticks 5;
    goal g: P=? [ G load < 500 ];)";
  const auto report = localized_model(model, {"--set", "s[2].weight=4"});
  EXPECT_THAT(accused(report), IsEmpty());
  ASSERT_EQ(report.findings.unconfirmed.size(), 1);
  EXPECT_THAT(names_of(report.spectra.graph, report.findings.unconfirmed[0].entities),
              ElementsAre("s[2]"));
  EXPECT_EQ(report.findings.unconfirmed[0].harm, 0);
}

}  // namespace
}  // namespace sosie::test
