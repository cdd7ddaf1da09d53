#include "harness.hpp"

namespace sosie::test {
namespace {

/// The faulty text stands on line 2, and the message must say so.
void expect_refused(const std::string& line, const std::string& cause) {
  const std::string known =
      "const n = 3; enum Mode { idle, busy } record Cell { x: int; y: int; } message Ping; "
      "system Robot(rate = 1.0) { var secret = 0; } constituents { robot: Robot[2]; }\n";
  const Reply reply = sosie_on("simulate", known + line);
  EXPECT_EQ(reply.status, 2) << line;
  EXPECT_THAT(reply.messages, AllOf(HasSubstr("model:2:"), HasSubstr(cause))) << line;
}

void expect_refused_in_step(const std::string& statements, const std::string& cause) {
  expect_refused("system S(speed = 1) { var x = 0; var s: set<int, 2>; var a: int[2]; step { " +
                     statements + " } }",
                 cause);
}

TEST(SosErrors, Syntax) {
  expect_refused("const a = 1\nconst b = 2;", "expected `;` at the end of this line");
  expect_refused("environment { step { ", "never closed");
  expect_refused("sytem X { }", "did you mean `system`?");
  expect_refused("const if = 1;", "is a keyword");
  expect_refused("/* open", "comment is never closed");
  expect_refused("const a = 1 \xE2\x88\x92 2;", "unexpected character");
  expect_refused("const a = 99999999999999999999;", "does not fit 64 bits");
  expect_refused_in_step("if x = 1 { }", "compare with `==`");
  expect_refused_in_step("if x > 0 && x < 2 { }", "write `and`");
  expect_refused_in_step("if !true { }", "write `not`");
}

TEST(SosErrors, Names) {
  expect_refused_in_step("x = sped;", "did you mean `speed`?");
  expect_refused_in_step("x = flor(1.5);", "did you mean `floor`?");
  expect_refused_in_step("var x = 1;", "would hide");
  expect_refused_in_step("let y = 1; let y = 2;", "already declared");
  expect_refused_in_step("x = robot[0].secret;", "is private");
  expect_refused("enum constituent { a }", "built-in type");
  expect_refused_in_step("for m in received(other.Ping) { }", "unknown message type");
  expect_refused("const n = 4;", "already declared on line 1");
  expect_refused("const a = b; const b = a;", "defined in terms of itself");
  expect_refused("fn f() { g(); } fn g() { f(); }", "recursion is not allowed");
  expect_refused("record R { r: R; }", "defined in terms of itself");
  expect_refused("const missing: int;", "add --set missing=VALUE");
  expect_refused("enum Other { idle } const a = idle;", "ambiguous");
  expect_refused("fn f() -> int { return b; } environment { var a = f(); var b = 1; }",
                 "uses `b` before it has its first value");
}

TEST(SosErrors, Types) {
  expect_refused_in_step("x = 1 / 2;", "must be of type int, but this is of type real");
  expect_refused_in_step("x /= 2;", "use `div(a, b)`");
  expect_refused_in_step("if x { }", "a condition must be of type bool");
  expect_refused_in_step("x = Cell(1, 2).z;", "has no field `z`");
  expect_refused_in_step("let c = Cell(1);", "takes 2 arguments, not 1");
  expect_refused_in_step("let c = Cell(y: 1, x: 2);", "expected `x` in this position");
  expect_refused_in_step("if idle == 0 { }", "different types: Mode and int");
  expect_refused_in_step("s.push(1);", "has no method `push`");
  expect_refused_in_step("a[2] = 1;", "index 2 is out of range");
  expect_refused_in_step("x == 1;", "assign with a single `=`");
  expect_refused_in_step("send Cell(1, 2);", "not a message type");
  expect_refused_in_step("var q: queue<int[2], 1>; x = q.pop().size;", "would be skipped");
  expect_refused_in_step("for i in 5 { }", "expected a range");
  expect_refused("fn f(x: int) -> int { if x > 0 { return 1; } }", "without a `return`");
  expect_refused("environment { var s: set<real, 2>; }", "cannot hold reals");
  expect_refused("environment { var k = 2; var a: int[k]; }", "not known before a run");
}

TEST(SosErrors, WhoMayDoWhat) {
  expect_refused_in_step("speed = 2;", "it is an attribute");
  expect_refused_in_step("n = 2;", "not a variable");
  expect_refused_in_step("for i in 0..2 { i = 1; }", "a loop's variable");
  expect_refused_in_step("s[0] = 1;", "element of a set");
  expect_refused_in_step("robot[0].rate = 0.5;", "only an event");
  expect_refused_in_step("disable robot[0];", "only an event");
  expect_refused_in_step("break;", "not inside a loop");
  expect_refused_in_step("reply Ping;", "only in a loop over `received");
  expect_refused_in_step("x = previous(x);", "only in goals");
  expect_refused_in_step("if chance(0.1)@2 or chance(0.2) { }", "already used");
  expect_refused("fn f(ref x: int) { x = 1; } environment { step { f(3); } }", "not a variable");
  expect_refused("environment { step { send Ping; } }", "only inside a system");
  expect_refused("events { at 1 { robot[0].secret = 1; } }", "belongs to a constituent");
  expect_refused("const luck = chance(0.5);", "cannot draw at random");
}

TEST(SosErrors, Structure) {
  expect_refused("links { robot[0] -> robot[2]; }", "there is no `robot[2]`");
  expect_refused("links { robot[*] <-> robot[*]; robot[1] -> robot[0]; }", "already declared");
  expect_refused("links { robot[0] -> robot[1] { loss = 2; } }", "probability from 0 to 1");
  expect_refused("links { robot[0] -> robot[1] { speed = 2; } }", "no attribute `speed`");
  expect_refused("links { robot[1] -> robot[1]; }", "to itself");
  expect_refused("team { 3 of robot; }", "there are only 2");
  expect_refused("team { 1 of robot; links one_to_one; }", "two drawn groups");
  expect_refused("constituents { spare: Robot { secret = 1; } }", "no attribute `secret`");
  expect_refused("system S(k: int) { } constituents { s: S; }", "has no default");
}

TEST(SosErrors, Goals) {
  expect_refused("goal g: P=? [ F<=3 chance(0.5) ];", "cannot draw at random");
  expect_refused("goal g: P>=1.5 [ F<=3 true ];", "between 0 and 1");
  expect_refused("goal g: E=? [ average(n, until: 0) ];", "needs a time above 0");
  expect_refused("goal g: P=? [ F[5,3] true ];", "empty");
  expect_refused("goal g: P=? [ F<=2.5 true ];", "whole number");
  expect_refused("goal g: P=? [ F tick > 1 and F tick > 2 ];", "add parentheses");
  expect_refused("goal g: P=? [ steady(true, share: 0.5) ];", "where a run ends");
  expect_refused("goal g: P=? [ duration(true, long: 3) ];", "does not take this argument");
  expect_refused("goal g: P=? [ F P>0.5 [ F true ] ];", "nested `P`");
  expect_refused("const X = 5; goal g: P=? [ F<=0 X - n > 0 ];", "`X` is a temporal operator");
  expect_refused("goal g: E=? [ max(tick) at 3 ];", "highest(x)");
  expect_refused("ticks 3; goal g: E=? [ total(tick) / 3 ];", "must stand alone");
  expect_refused("goal g: R=? [ C<=3 ];", "no rewards");
  expect_refused("ticks 5; goal g: E=? [ tick at 6 ];", "after the model's last tick");
  expect_refused("goal g: P=? [ F<=3 any(r in robot: previous(r.secret) > 0) ];",
                 "enclosing aggregate");
}

}  // namespace
}  // namespace sosie::test
