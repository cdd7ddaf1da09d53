// Field records in which few teams ran many times, each under conditions of its own.

#include <fmt/core.h>

#include "analyses/localization/localized.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// 40 runs each of 30 teams of three from ten. A team's own deviation is as large as a run's, and
/// `unit0` takes `damage` from its teams.
std::string records_of_teams(bool has_margins, double damage, random::Stream stream) {
  std::string table = has_margins ? "members,margin\n" : "members,result\n";
  std::vector<int> units = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (int team = 0; team < 30; ++team) {
    random::shuffle(units, stream);
    const bool is_harmed = units[0] == 0 || units[1] == 0 || units[2] == 0;
    const double level = 1 + random::normal(stream) - (is_harmed ? damage : 0);
    for (int run = 0; run < 40; ++run) {
      const double margin = level + random::normal(stream);
      const std::string verdict = margin > 0 ? "pass" : "fail";
      table += fmt::format("unit{} unit{} unit{},{}\n", units[0], units[1], units[2],
                           has_margins ? fmt::format("{}", margin) : verdict);
    }
  }
  return table;
}

// At a true rate of 5%, three alarms in eight would have a chance below 1%.
TEST(SlowRepeatedTeams, AreNoProofAgainstTheirMembers) {
  for (const bool has_margins : {false, true}) {
    int alarms = 0;
    for (std::uint64_t trial = 0; trial < 8; ++trial) {
      const std::string table = records_of_teams(has_margins, 0, random::mix(trial));
      alarms += accused(localized_table(table)).empty() ? 0 : 1;
    }
    EXPECT_LE(alarms, 2) << has_margins;
  }
}

TEST(SlowRepeatedTeams, StillShowAFault) {
  for (const bool has_margins : {false, true}) {
    EXPECT_THAT(accused(localized_table(records_of_teams(has_margins, 3.5, 1))),
                ElementsAre("unit0"));
  }
}

TEST(RepeatedTeams, CountAsTheirSums) {
  const auto rows =
      localized_table("members,result\nA,pass\nB,fail\nA,pass\nB,pass\nA,fail\nB,fail\n");
  const auto sums = localized_table("members,passes,runs\nA,2,3\nB,1,3\n");
  EXPECT_EQ(rows.runs, 6);
  EXPECT_EQ(entry_of(rows, "B").teams, 1);
  EXPECT_EQ(entry_of(rows, "B").score, entry_of(sums, "B").score);
}

}  // namespace
}  // namespace sosie::test
