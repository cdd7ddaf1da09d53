// Which tests of `present` let a path formula read a constituent that may be out of the team.

#include "harness.hpp"

namespace sosie::test {

namespace {

/// Half of the teams lack any one robot, and an absent robot's `x` would read as 0.
constexpr const char* half_the_robots = R"(
  system Robot { public var x = 7; }
  constituents { r: Robot[4]; }
  team { 2 of r; }
  ticks 3;)";

Reply check_formula(const std::string& formula) {
  return sosie_on("check", half_the_robots, {"-p", "P=? [ " + formula + " ]", "--runs", "20"});
}

TEST(PresenceGuards, ATestThatDoesNotGuardIsRefused) {
  for (const char* formula :
       {"(F present(r[3])) | (F r[3].x==0)", "present(r[3]) | F r[3].x==0",
        "!present(r[3]) & F r[3].x==0", "!present(r[3]) => F r[3].x==0",
        "(F r[3].x==0) => present(r[3])", "present(r[2]) & F r[3].x==0",
        "(present(r[3]) | F present(r[2])) & F r[3].x==0", "present(r[3]) U r[3].x==0",
        "(present(r[3]) & F r[3].x==7) | G r[3].x==0"}) {
    const Reply reply = check_formula(formula);
    EXPECT_EQ(reply.status, 2) << formula;
    EXPECT_THAT(reply.messages, HasSubstr("out of the team")) << formula;
  }
}

TEST(PresenceGuards, AGuardedReadNeverSeesTheDefault) {
  // No robot of a team has x == 0, so only a default could change these outcomes.
  const std::vector<std::pair<std::string, double>> formulas = {
      {"present(r[3]) & F r[3].x==0", 0},        {"(F r[3].x==0) & present(r[3])", 0},
      {"(G present(r[3])) & F r[3].x==0", 0},    {"(F present(r[3])) & X r[3].x==0", 0},
      {"!present(r[3]) | G r[3].x!=0", 1},       {"present(r[3]) => G r[3].x!=0", 1},
      {"G (present(r[3]) => F r[3].x!=0)", 1},   {"!(present(r[3]) & F r[3].x==0)", 1},
      {"r[3].x==0 U (present(r[3]) & false)", 0}};
  for (const auto& [formula, expected] : formulas) {
    const auto result = check_model(half_the_robots, "P=? [ " + formula + " ]", {"--runs", "50"});
    EXPECT_EQ(result.estimate, expected) << formula;
  }
}

}  // namespace

}  // namespace sosie::test
