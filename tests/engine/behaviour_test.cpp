// What the statements and expressions of the .sos language do.

#include <cmath>

#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

constexpr const char* declarations = R"(
  enum Mode { idle, busy, broken }
  record Cell { x: int; y: int; }
  record Log { mean: real; cells: Cell[3]; }
  const table = [[1, 2.5], [3, 4]];
  fn twice(x: int) -> int { return 2 * x; }
  fn bump(ref x: int) -> int { x += 1; return x; }
  fn first_after_change(copy: int[9], ref same: int[9]) -> int { same[0] = 5; return copy[0]; }
)";

std::string model_with(const std::string& statements) {
  return replace_all(declarations, '\n', " ") +
         "environment { var out = 0.0; var zero = 0; step {\n" + statements + "\n} }";
}

/// What the statements leave in `out`. The variable `zero` keeps values from being folded.
std::string result_of(const std::string& statements) {
  return trace(model_with(statements), {"out"}, 1).at(1);
}

void expect_fault(const std::string& statements, const std::string& cause) {
  for (const char* engine : {"interpret", "compile"}) {
    const Reply reply = sosie_on("simulate", model_with(statements), {"--engine", engine});
    EXPECT_EQ(reply.status, 3) << statements;
    EXPECT_THAT(reply.messages, AllOf(HasSubstr("model:2:"), HasSubstr(cause),
                                      HasSubstr("(at tick 1)"), HasSubstr("--run 0")));
  }
}

TEST(Behaviour, Arithmetic) {
  EXPECT_EQ(result_of("out = (zero + 7) / 2;"), "3.5");
  EXPECT_EQ(result_of("out = 10 * div(zero - 7, 2) + (zero - 7) % 4;"), "-39");
  EXPECT_EQ(result_of("out = -(zero + 2)^2 + min(3, zero + 1, 2) + abs(zero - 4);"), "1");
  EXPECT_EQ(result_of("out = sqrt(zero + 9) + exp(zero) + log(zero + 1) + round(zero + 0.5);"),
            "5");
  EXPECT_EQ(result_of("out = 3; out *= 4; out -= 2; out /= 4;"), "2.5");
  EXPECT_EQ(result_of("out = zero != 0 and 1 / zero > 0 ? 1 : 2;"), "2");
}

TEST(Behaviour, RecordsAndArraysAreValues) {
  EXPECT_EQ(result_of("var c = Cell(1, 2); c = Cell(c.y, c.x); out = 10 * c.x + c.y;"), "21");
  EXPECT_EQ(result_of("var a: int[2][3]; var b = a; b[1][zero + 2] = 7; out = a[1][2] + b[1][2];"),
            "7");
  EXPECT_EQ(result_of("var l: Log; var m = l; m.cells[2].y = 1; out = l == m ? 1 : 2;"), "2");
  EXPECT_EQ(result_of("var l: Log; var m = l; m.mean = -l.mean; out = l == m ? 1 : 2;"), "1");
  EXPECT_EQ(result_of("out = table[zero][1] + table[1][zero] + table.size;"), "7.5");
  EXPECT_EQ(result_of("for i in 0..3 { var a: int[2]; a[1] += 1; out += a[1]; }"), "3");
}

TEST(Behaviour, Functions) {
  EXPECT_EQ(result_of("out = twice(twice(zero + 1) + twice(3));"), "16");
  EXPECT_EQ(result_of("var k = 1; out = k + 10 * bump(k) + 100 * k;"), "221");
  EXPECT_EQ(result_of("var a: int[9]; out = first_after_change(a, a) + 10 * a[0];"), "50");
  EXPECT_EQ(result_of("out = 1; return; out = 2;"), "1");
}

TEST(Behaviour, Loops) {
  EXPECT_EQ(result_of("for i in 2..9 { if i == 3 { continue; } if i == 6 { break; } out += i; }"),
            "11");
  EXPECT_EQ(result_of("var k = 1; while k < 100 { k *= 3; } out = k;"), "243");
  EXPECT_EQ(result_of("for i in 5..zero { out = 1; }"), "0");
  EXPECT_EQ(result_of("for mode in Mode { if mode == busy { out += 1; } else { out += 10; } }"),
            "21");
}

TEST(Behaviour, SetsAreSortedAndHoldEachElementOnce) {
  const std::string filled =
      "var s: set<Cell, 3>; s.insert(Cell(2, 1)); s.insert(Cell(1, 9)); s.insert(Cell(2, 0)); "
      "s.insert(Cell(1, 9));";
  EXPECT_EQ(result_of(filled + "for c in s { out = 100 * out + 10 * c.x + c.y; }"), "192021");
  EXPECT_EQ(
      result_of(filled + "s.remove(Cell(2, 0)); s.remove(Cell(7, 7)); out = s.size + s[1].y;"),
      "3");
  EXPECT_EQ(result_of(filled + "out = count(y in 0..10: Cell(2, y) in s);"), "2");
  EXPECT_EQ(result_of(filled + "for c in s { s.remove(c); out += 1; } out += s.empty ? 10 : 0;"),
            "13");
}

TEST(Behaviour, QueuesAreFirstInFirstOut) {
  EXPECT_EQ(result_of("var q: queue<real, 2>; q.push(1); "
                      "for i in 2..6 { q.push(i); out = 10 * out + q.pop(); } "
                      "out = 10 * out + q[0]; q.clear(); out += q.size;"),
            "12345");
}

TEST(Behaviour, AggregatesOverBools) {
  const std::string flags = "let b = [true, false, false];";
  EXPECT_EQ(result_of(flags + "out = 10 * count(x in b) + count(x in b where not x);"), "12");
  EXPECT_EQ(result_of(flags + "out = any(x in b where not x) and not all(x in b) ? 1 : 0;"), "1");
}

TEST(Behaviour, Aggregates) {
  const std::string array = "let a = [4, 1, 7, 1, 7];";
  EXPECT_EQ(result_of(array + "out = 10 * argmin(i in 0..5: a[i]) + argmax(i in 0..5: a[i]);"),
            "12");
  EXPECT_EQ(result_of(array + "out = 10 * min(x in a where x > 1) + max(x in a: -x);"), "39");
  EXPECT_EQ(result_of(array + "out = sum(x in a where x != 4: x / 2) + count(x in a where x < 5);"),
            "11");
  EXPECT_EQ(result_of(array + "out = any(x in a: x == 7) and not all(x in a: x > 1) ? 1 : 0;"),
            "1");
  EXPECT_EQ(result_of("out = all(i in 0..zero: false) and not any(i in 0..zero: true) ? 1 : 0;"),
            "1");
}

TEST(Behaviour, ADecisionTakesTheGreatestBenefitMinusCost) {
  EXPECT_EQ(result_of(R"(decide {
      action dear benefit 9 cost 8 { out = 1; }
      action barred when zero > 0 benefit 99 { out = 2; }
      action best benefit 5 cost 1 { out = 3; }
      action tied benefit 4 { out = 4; } })"),
            "3");
  EXPECT_EQ(result_of("decide { action loss cost 5 { out = 1; } }"), "1");
  EXPECT_EQ(result_of("decide { action barred when zero > 0 { out = 1; } }"), "0");
}

TEST(Behaviour, DrawsHaveTheirDistributions) {
  const auto has_chance = [](const std::string& statements, double chance) {
    return has_value(model_with(statements), "P=? [ X out == 1 ]", chance);
  };
  EXPECT_TRUE(has_chance("if chance(0.3) { out = 1; }", 0.3));
  EXPECT_TRUE(has_chance("out = random(-2..2);", 0.25));
  EXPECT_TRUE(has_chance("if uniform(2, 7) > 6 { out = 1; }", 0.2));
  EXPECT_TRUE(has_chance("if normal(10, 2) < 8 { out = 1; }", 0.158655));
  EXPECT_TRUE(has_chance("if exponential(4) > 0.25 { out = 1; }", std::exp(-1)));
  EXPECT_TRUE(has_chance("let w = [2, 3, 0, 5]; out = weighted(i in 0..4: w[i]);", 0.3));
  EXPECT_TRUE(has_chance("var s: set<int, 9>; s.insert(1); s.insert(8); out = random(s);", 0.5));
  EXPECT_TRUE(has_chance("if random(Mode) == broken { out = 1; }", 1.0 / 3));
}

TEST(Behaviour, FaultsStopTheRunWithTheirLine) {
  expect_fault("out = 9223372036854775807 + (zero + 1);", "integer overflow");
  expect_fault("out = 1e308 * (zero + 10);", "real overflow");
  expect_fault("out = floor(1e300 + zero);", "does not fit an int");
  expect_fault("out = 1 / zero;", "division by zero");
  expect_fault("out = 1 % zero;", "division by zero");
  expect_fault("out = sqrt(zero - 1);", "not a number");
  expect_fault("var a: int[3]; a[zero + 3] = 1;", "index 3 is out of range: the length is 3");
  expect_fault("var a: int[3]; out = a[zero - 1];", "index -1 is out of range");
  expect_fault("var s: set<int, 2>; for i in 0..3 { s.insert(i); }", "the set is full");
  expect_fault("var q: queue<int, 1>; q.push(1); q.push(1);", "the queue is full");
  expect_fault("var q: queue<int, 1>; out = q.pop();", "the queue is empty");
  expect_fault("out = random(0..zero);", "nothing to draw from");
  expect_fault("out = argmin(i in 0..zero: i);", "nothing to choose from");
  expect_fault("out = weighted(i in 0..2: zero);", "no weight is positive");
  expect_fault("if chance(zero + 2) { }", "between 0 and 1, but is 2");
  expect_fault("out = normal(0, zero - 1);", "cannot be negative");
}

TEST(Behaviour, AnEndlessLoopStopsTheRun) {
  for (const char* loop : {"var a: int[100000]; while zero == 0 { var b = a; }",
                           "while zero == 0 { for i in 0..3 { out += 1; } }",
                           "for i in 0..1000000 { for j in 0..1000000 { out += 1; } }"}) {
    const Reply reply = sosie_on("simulate", model_with(loop));
    EXPECT_EQ(reply.status, 3);
    EXPECT_THAT(reply.messages, AllOf(HasSubstr("model:2:"), HasSubstr("endless loop")));
  }
}

}  // namespace
}  // namespace sosie::test
