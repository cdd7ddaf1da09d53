// Hostile input gets a message that names the cause, and never a crash or a long wait.

#include <fmt/core.h>

#include "built.hpp"
#include "harness.hpp"

namespace sosie::test {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string whole;
  for (int at = 0; at < times; ++at) {
    whole += text;
  }
  return whole;
}

/// `line` with `{0}` counting from 1 and `{1}` one behind it.
std::string chained(const std::string& line, int times) {
  std::string whole;
  for (int at = 1; at <= times; ++at) {
    whole += fmt::format(fmt::runtime(line), at, at - 1) + "\n";
  }
  return whole;
}

void expect_refused(const std::string& model, const std::string& cause) {
  const Reply reply = sosie_on("check", model, {"-p", "P=? [ F<=1 true ]"});
  EXPECT_EQ(reply.status, 2) << model.substr(0, 80);
  EXPECT_THAT(reply.messages, AllOf(HasSubstr("model:"), HasSubstr(cause))) << model.substr(0, 80);
  EXPECT_LT(reply.messages.size(), 1000);
}

constexpr const char* tiny_chain = " dtmc module m x : [0..1]; endmodule";
constexpr int deep = 10'000;

TEST(BadInput, FilesThatHoldNoModel) {
  expect_refused("", "the file is empty");
  expect_refused(" \n// only a comment\n", "the file is empty");
  expect_refused(std::string("\x7F"
                             "ELF\x02\0\0",
                             7),
                 "binary file");
  expect_refused("\x89PNG\r\n", "binary file");
  expect_refused("\xFF\xFE\x01", "binary or damaged");
  expect_refused(R"({"jani-version": 2})", "version 2 of JANI");
  expect_refused(std::string(17 << 20, ' '), "larger than the limit");
  EXPECT_THAT(sosie({"check", project_path("no such file")}).messages, HasSubstr("cannot open"));
  EXPECT_THAT(sosie({"check", project_path("examples")}).messages, HasSubstr("a folder"));
}

TEST(BadInput, AnEmptySuite) {
  const TempFile suite("suite.json", "");
  EXPECT_THAT(
      sosie({"test", suite.path(), "--against", project_path("examples/car-alarm/car_alarm.uml")})
          .messages,
      HasSubstr("suite.json: error: the file is empty"));
}

TEST(BadInput, DeepNesting) {
  for (const char* opening : {"(", "-", "not ", "[", "f(", "a[", "2^", "true => ", "true ? "}) {
    expect_refused("const a = " + repeated(opening, deep) + "1;", "nesting is deeper");
  }
  expect_refused("const a = " + repeated("(", deep) + "1;" + tiny_chain, "nesting is deeper");
  expect_refused("fn f() {" + repeated("if true {", deep), "nesting is deeper");
  expect_refused("const a: " + repeated("set<", deep), "nesting is deeper");
  expect_refused("const a: int" + repeated("[1]", deep) + " = 1;", "nested deeper");
  expect_refused("links {" + repeated("for i in 0..1 {", deep), "nesting is deeper");
  expect_refused("goal g: P=? [ " + repeated("F ", deep) + "true ];", "nesting is deeper");
}

TEST(BadInput, LongChains) {
  for (const char* link : {" + 1", ".x", "[0]", " > 0 ? 1 : 2"}) {
    expect_refused("const a = 1 " + repeated(link, deep) + ";", "chains more operators");
  }
  expect_refused(chained("const c{1} = c{0};", deep), "nesting is deeper");
  expect_refused(chained("fn f{1}() {{ f{0}(); }}", deep), "nesting is deeper");
  expect_refused("fn f0() { }" + chained("fn f{0}() {{ f{1}(); }}", deep) +
                     "environment { init { f10000(); } }",
                 "nesting is deeper");
  expect_refused(chained("formula f{1} = f{0};", deep) + tiny_chain, "nesting is deeper");
  expect_refused(chained("record R{1} {{ r: R{0}; }}", deep), "nesting is deeper");
}

TEST(BadInput, LongButHonestExpressionsAreRead) {
  EXPECT_EQ(outcome(tiny_chain, "P=? [ " + repeated("x=1 | ", deep) + "x=0 ]"), 1);
  EXPECT_EQ(outcome("const c0 = 0;" + chained("const c{0} = c{1} + 1;", deep) +
                        "global g : [0..c10000] init c10000;" + tiny_chain,
                    "E=? [ g at 0 ]"),
            deep);
  EXPECT_EQ(outcome(tiny_chain, "E=? [ " + repeated("x + ", 900) + "5 at 0 ]"), 5);
}

TEST(BadInput, ExponentialExpansion) {
  expect_refused("formula f0 = x;" + chained("formula f{0} = f{1} + f{1};", 60) + tiny_chain,
                 "more operators than the limit");
  expect_refused("fn f0() { }" + chained("fn f{0}() {{ f{1}(); f{1}(); }}", 60) +
                     "environment { init { f60(); } }",
                 "than the limit");
}

TEST(BadInput, HugeState) {
  expect_refused("environment { var a: int[1000000000000]; }", "too large");
  expect_refused("environment { var a: int[1000000][1000000]; }", "1e+12 cells");
  expect_refused("environment { var a: set<int, 9223372036854775807>; }", "too large");
  expect_refused("system S { var a: int[1000000]; } constituents { s: S[1000]; }",
                 "state is too large");
  expect_refused("system S { } constituents { s: S[1000000000000]; }", "more constituents");
  expect_refused("system S { } constituents { s: S[9000]; } links { s[*] -> s[*]; }", "more links");
  expect_refused("system S { } constituents { a: S; b: S; } links { for i in 0..1000000 {" +
                     repeated("a -> b;", 200) + "} }",
                 "more links");
}

TEST(SlowBadInput, WhatIsOverALimitIsRefusedWithinAGigabyte) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {"state.sos", "system S { var a: int[1000000]; } constituents { s: S[1000]; }"},
      {"crowd.sos", "system S { } constituents { s: S[1000000000]; }"},
      {"links.sos", "system S { } constituents { s: S[90000]; } links { s[*] -> s[*]; }"},
      {"calls.sos", "fn f0() { }" + chained("fn f{0}() {{ f{1}(); f{1}(); }}", 60) +
                        "environment { init { f60(); } }"},
      {"brackets.sos", repeated("(", 16 << 20)},
      {"fewer.sos", "const a = " + repeated("(", 7'000'000)},
      {"formulas.pm", "formula f0 = x;" + chained("formula f{0} = f{1} + f{1};", 60) + tiny_chain},
      {"lists.jani", R"({"jani-version": 1, "name": )" + repeated("[", 16'000'000)},
      {"tags.xml", "<nta>" + repeated("<a>", 5'000'000)},
      {"cells.xml",
       "<nta><declaration>int a[30000][30000];</declaration><template><name>P</name>"
       "<location id='a'/><init ref='a'/></template><system>system P;</system></nta>"}};
  const std::string capped = "ulimit -v 1048576; " + program_path() + " check --no-slice ";
  for (const auto& [name, text] : files) {
    const TempFile file(name, text);
    const std::string goal = name.ends_with(".xml") ? "Pr[<=1](<> true)" : "P=? [ F<=1 true ]";
    EXPECT_THAT(
        output_of(fmt::format("{}{} -p '{}' 2>&1; echo status $?", capped, file.path(), goal)),
        AllOf(HasSubstr(name + ":"), HasSubstr("status 2")));
  }
  EXPECT_THAT(output_of(capped + "/dev/zero 2>&1; echo status $?"),
              AllOf(HasSubstr("larger than the limit"), HasSubstr("status 2")));
}

TEST(BadInput, AModelThatNeverEnds) {
  for (const char* model : {"environment { var x = 0; step { x += 1; } }",
                            "dtmc module m x : int; [] true -> (x'=x+1); endmodule"}) {
    for (const char* goal : {"P=? [ F x < 0 ]", "P>0.9 [ G x >= 0 ]", "E=? [ time_to(x < 0) ]"}) {
      const estimation::GoalResult result = check_model(model, goal);
      EXPECT_LE(result.runs, 10) << goal;
      EXPECT_EQ(result.cut_off, result.runs) << goal;
      EXPECT_FALSE(result.estimate) << goal;
    }
    const Reply reply = sosie_on("check", model, {"-p", "P=? [ F x < 0 ]"});
    EXPECT_EQ(reply.status, 1);
    EXPECT_THAT(reply.out, AllOf(HasSubstr("undecided"), HasSubstr("step limit of 1,000,000")));
  }
}

TEST(BadInput, AFloodOfMessages) {
  const Reply reply = sosie_on("simulate", R"(
    kept message M { load: int[1000]; }
    system S { var m: M; step { for i in 0..1000 { send m; } if tick < 0 { for x in received(M) { } } } }
    constituents { s: S[2]; } links { s[0] -> s[1]; })",
                               {"--watch", "tick"});
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("too many messages"));
}

}  // namespace
}  // namespace sosie::test
