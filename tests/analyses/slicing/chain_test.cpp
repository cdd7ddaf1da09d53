// Slices of PRISM models, against values worked out by hand.

#include <cmath>

#include "analyses/slicing/slices.hpp"

namespace sosie::test {
namespace {

testing::AssertionResult has_value(const Sliced& sliced, double reference, const Words& more = {}) {
  return agrees(check_closely(sliced.slice.path(), more, reference), reference)
         << "\n"
         << sliced.report.text;
}

/// While `a` waits, `b` takes half of the steps.
constexpr const char* two_modules = R"(
module a
  x : [0..2];
  [] x = 0 -> 0.25 : (x'=1) + 0.75 : (x'=2);
endmodule
module b
  y : bool;
  [] true -> 0.5 : (y'=!y) + 0.5 : true;
endmodule
rewards "steps" true : 1; endrewards
)";

TEST(ChainSlice, InADtmcAModuleStaysForItsShareOfTheSteps) {
  const std::string model = std::string("dtmc") + two_modules;
  const Sliced bounded(model, {"-p", "P=? [ F<=2 x = 1 ]"});
  EXPECT_THAT(bounded.code(), HasSubstr("module b\n  [] true -> true;\nendmodule"));
  EXPECT_THAT(bounded.report.notes, ElementsAre(HasSubstr("takes a share of the steps")));
  EXPECT_TRUE(has_value(bounded, 0.75 * 0.25));
  EXPECT_TRUE(has_value(Sliced(model, {"-p", "P=? [ X x = 1 ]"}), 0.5 * 0.25));
  EXPECT_TRUE(has_value(Sliced(model, {"-p", "R=? [ F x > 0 ]"}), 2));
}

TEST(ChainSlice, InADtmcAModuleGoesIfNoStepIsCounted) {
  const Sliced sliced(std::string("dtmc") + two_modules, {"-p", "P=? [ F x = 1 ]"});
  EXPECT_THAT(sliced.code(), Not(HasSubstr("module b")));
  EXPECT_TRUE(has_value(sliced, 0.25));
  EXPECT_EQ(sliced.check({"-p", "P=? [ G x < 2 ]"}).status, 0);
  for (const char* timed : {"P=? [ F<=2 x = 1 ]", "P=? [ X x = 1 ]", "P=? [ F \"deadlock\" ]",
                            "E=? [ time_to(x > 0) ]", "P=? [ G \"init\" ]"}) {
    EXPECT_THAT(sliced.check({"-p", timed}).messages, HasSubstr("does not preserve")) << timed;
  }
}

TEST(ChainSlice, InACtmcAModuleGoesUnlessTransitionsAreCounted) {
  const std::string model = std::string("ctmc") + two_modules;
  const Sliced bounded(model, {"-p", "P=? [ F<=1 x = 1 ]"});
  EXPECT_THAT(bounded.code(), Not(HasSubstr("module b")));
  EXPECT_TRUE(has_value(bounded, 0.25 * (1 - std::exp(-1))));
  EXPECT_TRUE(has_value(Sliced(model, {"-p", "P=? [ X x = 1 ]"}), 0.25 / 2));
  const Sliced deadlock(model, {"-p", "P=? [ F<=9 \"deadlock\" ]"});
  EXPECT_THAT(deadlock.code(), HasSubstr("module b"));
  EXPECT_THAT(deadlock.report.notes, ElementsAre(HasSubstr("guard of every command")));
}

TEST(ChainSlice, APartnerStaysIfItCanHoldAnActionBackOrChangeItsRate) {
  const Sliced sliced(R"(ctmc
    const int most = 5;
    module job   done : bool;  [run] !done -> 1 : (done'=true); endmodule
    module power on : bool;    [] !on -> 2 : (on'=true);  [run] on -> 2 : true; endmodule
    module tally n : [0..most]; [run] n < most -> (n'=n+1); [run] n = most -> true; endmodule)",
                      {"-p", "E=? [ time_to(done) ]"});
  EXPECT_THAT(sliced.code(), AllOf(HasSubstr("module power"), Not(HasSubstr("tally"))));
  EXPECT_THAT(sliced.report.fixed, ElementsAre("most"));
  EXPECT_TRUE(has_value(sliced, 0.5 + 0.5));
}

TEST(ChainSlice, ModulesInLockStepGoEvenWithABound) {
  const Sliced sliced(R"(dtmc
    module first x : [0..1]; [tick] x = 0 -> 0.5 : (x'=1) + 0.5 : true; [tick] x = 1 -> true; endmodule
    module second = first [ x=y ] endmodule)",
                      {"-p", "P=? [ F<=2 x = 1 ]"});
  EXPECT_THAT(sliced.code(), Not(HasSubstr("second")));
  EXPECT_TRUE(has_value(sliced, 0.75));
}

TEST(ChainSlice, ACopyKeepsTheTextOfItsOriginal) {
  const Sliced sliced(R"(ctmc
    const double slow = 1; const double fast = 3; const double unused = 5;
    module first
      x : bool; tries : [0..9];
      [] !x -> slow : (tries'=min(tries+1, 9)) & (x'=true);
    endmodule
    module second = first [ x=y, tries=tries2, slow=fast ] endmodule
    module third = first [ x=z, tries=tries3, slow=unused ] endmodule
    init !x & tries=0 & !y & tries2=0 & !z & tries3=0 endinit
    system first || second || third endsystem)",
                      {"-p", "P=? [ F<=0.5 y ]"});
  EXPECT_EQ(sliced.code(), R"(ctmc
    const double slow = 1; const double fast = 3;
    module first
      x : bool;
      [] !x -> slow : (x'=true);
    endmodule
    module second = first [ x=y, slow=fast ] endmodule
    init !x & !y endinit
)");
  EXPECT_TRUE(has_value(sliced, 1 - std::exp(-1.5)));
}

constexpr const char* with_rewards = R"(dtmc
  const int N;
  module m
    x : [0..N]; y : bool;
    [up] x < N -> (x'=x+1);
    [] true -> (y'=!y);
  endmodule
  label "odd" = y;
  rewards "flips" [] true : 1; endrewards
  rewards "ups" [up] true : 2; endrewards)";

TEST(ChainSlice, RewardsKeepTheirNumbersOrAreRefused) {
  const Sliced by_number(with_rewards, {"-p", "R{2}=? [ F x = N ]", "--set", "N=3"});
  EXPECT_THAT(by_number.code(), AllOf(HasSubstr("const int N = 3;"), Not(HasSubstr("y"))));
  EXPECT_EQ(check_file(by_number.slice.path(), {"--runs", "9"}).at(0).estimate, 6);
  EXPECT_EQ(check_file(by_number.slice.path(), {"--runs", "9", "--set", "N=4"}).at(0).estimate, 8);
  const Sliced by_name(with_rewards, {"-p", "R{\"ups\"}=? [ F x = N ]", "--set", "N=3"});
  for (const Sliced* sliced : {&by_number, &by_name}) {
    EXPECT_THAT(sliced->check({"-p", "R=? [ F x = N ]"}).messages, HasSubstr("only the rewards"));
  }
}

TEST(ChainSlice, TakesWhatItNeedsFromAPropertyFile) {
  const TempFile properties("m.props", R"(const int K = 2; const int L;
    label "high" = x >= K + L; label "even" = !y;
    "top": P=? [ F "high" ];
    "parity": P=? [ F "even" ];)");
  const Words file = {"--properties", properties.path()};
  const Sliced sliced(with_rewards, file + Words{"-p", "top", "--set", "N=3,L=1"});
  EXPECT_THAT(sliced.check({}).out, testing::StartsWith("top: P=? [ F \"high\" ]\n  1.0"));
  EXPECT_EQ(sliced.check(file + Words{"-p", "top", "--set", "N=3,L=1"}).status, 0);
  const Reply all = sliced.check(file);
  EXPECT_EQ(all.status, 2);
  EXPECT_THAT(all.messages, AllOf(HasSubstr("unknown name `y`"), HasSubstr("this is a slice")));
  EXPECT_EQ(Sliced(sliced.report.text, {"-p", "top"}).report.text, sliced.report.text);
}

}  // namespace
}  // namespace sosie::test
