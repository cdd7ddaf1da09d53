#include <fmt/core.h>

#include <cmath>

#include "analyses/slicing/slices.hpp"

namespace sosie::test {
namespace {

constexpr const char* sum_of_x = "E=? [ total(x) ]";

Words dynamic(const Words& more = {}) {
  return Words{"-p", sum_of_x, "--method", "dynamic"} + more;
}

constexpr const char* rare = R"(ticks 2;
  environment {
    var x = 0;
    var scale = 1;
    init {
      if chance(1e-9) {
        scale = 2;
      }
    }
    step { x += scale * random(0..3); }
  })";

TEST(DynamicSlice, ReportsWhatNoRunReachedWithABound) {
  const Sliced sliced(rare, dynamic({"--runs", "500"}));
  const subjects::SliceReport::Sample& sample = sliced.report.sample.value();
  EXPECT_THAT(sliced.report.dropped_lines, ElementsAre(5, 6, 7, 8, 9));
  ASSERT_EQ(sample.unreached.size(), 1);
  EXPECT_EQ(sample.unreached[0].number, 7);
  const double none_in_500 = 1 - std::pow(0.05, 1.0 / 500);
  EXPECT_GE(sample.doubt, none_in_500);
  EXPECT_LT(sample.doubt, 1.1 * none_in_500);
  EXPECT_THAT(sliced.check({}).out, HasSubstr("with a probability of at most 0.006"));
  EXPECT_EQ(Sliced(sliced.report.text, dynamic()).report.text, sliced.report.text);
}

TEST(DynamicSlice, TheBoundCoversManyRareBranchesTogether) {
  // Each is too rare for a sample of 50 to be sure of, and a run takes one of them for certain.
  std::string model = "ticks 1; environment { var x = 0; step { let n = random(0..200);\n";
  for (int n = 0; n < 200; ++n) {
    model += fmt::format("if n == {} {{ x = 1; }}\n", n);
  }
  const Sliced sliced(model + "} }", dynamic({"--runs", "50"}));
  const double missed = static_cast<double>(sliced.report.sample->unreached.size()) / 200;
  EXPECT_GE(missed, 0.75);
  EXPECT_GE(sliced.report.sample->doubt, missed);
}

TEST(DynamicSlice, DropsWhatRanAndNeverFlowedToTheCriterion) {
  const std::string model = R"(ticks 3;
    environment {
      var x = 0;
      var cells: int[500];
      step {
        cells[random(0..100)] = tick;
        cells[100 + random(0..100)] = tick;
        x += cells[random(0..100)];
      }
    })";
  EXPECT_THAT(Sliced(model, {"-p", sum_of_x}).report.dropped_lines, testing::IsEmpty());
  const Sliced sliced(model, dynamic());
  EXPECT_THAT(sliced.report.dropped_lines, ElementsAre(7));
  EXPECT_EQ(sliced.report.sample->unused, 1);
  EXPECT_TRUE(keeps_runs(sliced, sum_of_x));
}

TEST(DynamicSlice, KeepsAWriteThatOnlyEverPreventsAnother) {
  // `is_open = false` is in the backward slice of no run: where it runs, `x` is not written.
  const Sliced sliced(R"(ticks 3;
    environment {
      var x = 0;
      step {
        var is_open = true;
        if chance(0.5) { is_open = false; }
        if is_open { x += 1; }
        if chance(1e-9) { x = 0; }
      }
    })",
                      dynamic());
  EXPECT_THAT(sliced.report.dropped_lines, ElementsAre(8));
  EXPECT_TRUE(keeps_runs(sliced, sum_of_x));
}

TEST(DynamicSlice, PutsBackWhatTheModelNeedsToCompile) {
  const Sliced sliced(R"(ticks 3;
    fn size() -> int {
      var n = 0;
      n = random(0..9);
      if n < 9 { return n; }
      if n > 99 { x = 0; }
      return -1;
    }
    environment { var x = 0; step { x += size(); } })",
                      dynamic());
  EXPECT_THAT(sliced.report.dropped_lines, ElementsAre(6));
  EXPECT_EQ(sliced.report.sample->put_back, 2);
  EXPECT_TRUE(keeps_runs(sliced, sum_of_x));
}

TEST(DynamicSlice, AnswersOnlyWhatItsRunsWereTracedFor) {
  const Sliced for_goal(rare, dynamic());
  EXPECT_NE(for_goal.check({"-p", "E>=0 [ total(x) ]"}).status, 2);
  EXPECT_THAT(for_goal.check({"-p", "E=? [ x ]"}).messages, HasSubstr("traced for"));

  const Sliced for_x(rare, {"--variable", "x", "--method", "dynamic", "--until", "1"});
  EXPECT_EQ(for_x.check({"-p", "P=? [ F<=1 x > 1 ]"}).status, 0);
  EXPECT_THAT(for_x.check({"-p", "P=? [ F x > 1 ]"}).messages, HasSubstr("traced only up to 1"));
  EXPECT_THAT(for_x.check({"-p", "P=? [ F<=1 scale > 1 ]"}).messages, HasSubstr("needs `scale`"));
}

TEST(DynamicSlice, DoesNotDependOnTheThreads) {
  const std::string model = content_of(project_path("examples/tsunami/tsunami.sos"));
  const Words options = {"-p", "land_transient", "--method", "dynamic", "--runs", "2", "-j"};
  const Sliced one(model, options + Words{"1"});
  EXPECT_GT(one.report.sample->doubt, 0);
  EXPECT_EQ(one.report.text, Sliced(model, options + Words{"3"}).report.text);
}

TEST(DynamicSlice, AFailingRunLeavesTheOutputAlone) {
  const std::string earlier = "// sosie-slice format 1\n// end of sosie-slice\n";
  const TempFile output("out.sos", earlier);
  const Reply reply =
      sosie_on("slice", "ticks 9; environment { var x = 0; step { x += div(1, random(0..30)); } }",
               dynamic({"-o", output.path()}));
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("replay it with: sosie simulate"));
  EXPECT_EQ(output.content(), earlier);
}

TEST(DynamicSlice, OfAChainDropsCommandsThatNoRunTook) {
  const Sliced sliced(R"(ctmc
    module main
      x : [0..3];
      [] x < 3 -> 1 : (x'=x+1);
      [] x > 0 -> 1e-9 : (x'=0);
      [reset] x > 0 -> (x'=0);
    endmodule
    module gate
      open : bool;
      [] !open -> 1e-9 : (open'=true);
      [reset] open -> (open'=false);
    endmodule)",
                      {"-p", "P=? [ F<=1 x > 0 ]", "--method", "dynamic"});
  EXPECT_THAT(sliced.report.kept_lines, ElementsAre(1, 2, 3, 4, 7));
  const double expected = 1 - std::exp(-1);
  EXPECT_TRUE(agrees(check_closely(sliced.slice.path(), {}, expected), expected));
}

}  // namespace
}  // namespace sosie::test
