// The example and the scenario of Song et al., "Slicing Executable System-of-Systems Models for
// Efficient Statistical Verification".

#include "analyses/slicing/slices.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// The function of the paper's Figure 1 (a) on its lines, 1 to 11.
constexpr const char* figure_1 = R"(fn report_status(ref amb: Ambulance) -> int {
  amb.status = 1;
  var distance_to_patient = random(0..100);
  if distance_to_patient < amb.max_distance {
    amb.patients += 1;
    amb.status = 2;
  }
  printed = amb.patients;
  distance_to_patient = 0;
  return amb.status;
}
record Ambulance { status: int; patients: int; max_distance: int; }
environment {
  var ambulance = Ambulance(0, 0, 50);
  var printed = 0;
  var reported = 0;
  step { reported = report_status(ambulance); }
}
ticks 5;
)";

/// Its Figure 1 (d).
constexpr const char* correct_slice = R"(fn report_status(ref amb: Ambulance) -> int {
  amb.status = 1;
  var distance_to_patient = random(0..100);
  if distance_to_patient < amb.max_distance {
    amb.status = 2;
  }
  return amb.status;
}
)";

TEST(Figure1, GivesTheCorrectSliceByBothMethodsAndEveryCriterion) {
  for (const char* method : {"static", "dynamic"}) {
    for (const Words& criterion : {Words{"--line", "10"}, Words{"--variable", "reported"},
                                   Words{"-p", "P=? [ F reported == 2 ]"}}) {
      const Sliced sliced(figure_1, criterion + Words{"--method", method});
      EXPECT_THAT(sliced.code(), testing::StartsWith(correct_slice)) << method << criterion[0];
      EXPECT_THAT(sliced.report.dropped_lines, ElementsAre(5, 8, 9, 15));
    }
  }
}

std::string tsunami() {
  return content_of(project_path("examples/tsunami/tsunami.sos"));
}

/// Both hospitals draw on one count of occupied beds.
std::string tsunami_with_one_pool() {
  return replace_all(replace_all(tsunami(), "region.occupied", "occupied"), "var sea: Region;",
                     "var sea: Region;\n  var occupied = 0;");
}

class Tsunami : public testing::TestWithParam<std::string> {
 protected:
  static void expect_same_runs(const Sliced& sliced, int runs) {
    const auto whole = outcomes_of(sliced.whole.path(), GetParam(), runs, {"--no-slice"});
    EXPECT_EQ(std::ranges::count(whole, RunOutcome{}), 0);
    EXPECT_EQ(count_differences(whole, outcomes_of(sliced.whole.path(), GetParam(), runs)), 0);
    EXPECT_EQ(count_differences(whole,
                                outcomes_of(sliced.slice.path(), GetParam(), runs, {"--no-slice"})),
              0);
  }
};

TEST_P(Tsunami, ItsSliceDropsTheSeaAndKeepsEachOf10000Runs) {
  const Sliced sliced(tsunami(), {"-p", GetParam()});
  for (const char* of_the_sea :
       {"var sea", "sea.expected", "system Helicopter", "helicopter[", "SeaHospital"}) {
    EXPECT_THAT(sliced.code(), Not(HasSubstr(of_the_sea)));
  }
  EXPECT_THAT(sliced.code(), HasSubstr("if chance(0.0001) { scale = 2; }"));
  expect_same_runs(sliced, 10'000);
}

TEST_P(Tsunami, WithOnePoolOfBedsTheSeaStaysWhereItMatters) {
  const Sliced sliced(tsunami_with_one_pool(), {"-p", GetParam()});
  // Who appears has nothing to do with beds. Who dies has, through the vehicles that are diverted.
  const bool needs_sea = GetParam() != "land_existence";
  EXPECT_EQ(sliced.code().find("drive(trip, sea);") != std::string::npos, needs_sea);
  expect_same_runs(sliced, 2'000);
}

INSTANTIATE_TEST_SUITE_P(Slow, Tsunami,
                         testing::Values("land_existence", "land_absence", "land_universality",
                                         "land_transient", "land_steady", "land_duration"),
                         [](const auto& goal) { return goal.param; });

TEST(SlowTsunami, ADoubledRunIsDoubledInTheSlice) {
  const std::string goal = "E=? [ land.expected at 0 ]";
  const Sliced sliced(tsunami(), {"-p", "land_existence"});
  const auto whole = outcomes_of(sliced.whole.path(), goal, 200'000, {"--no-slice"});
  EXPECT_GT(std::ranges::count(whole, RunOutcome({400, 0})), 0);
  EXPECT_EQ(count_differences(whole, outcomes_of(sliced.slice.path(), goal, 200'000)), 0);
}

}  // namespace
}  // namespace sosie::test
