// What native code does inline, and what the builder shares, against results worked out by hand.

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <set>

#include "engine/program/builder.hpp"
#include "engine/runtime/normal_draws.hpp"
#include "harness.hpp"

namespace sosie::test {
namespace {

TEST(BothExecutors, AMailboxGrowsWhileItsMessagesWrapRound) {
  // At tick t, t messages are sent and two are read.
  const std::string model = R"(
    kept message M { number: int; }
    system A { var n = 0; step { for _ in 0..tick { n += 1; send M(n); } } }
    system B { var last = 0; var gaps = 0;
      step { for _ in 0..2 { for m in received(M) {
        if m.number != last + 1 { gaps += 1; } last = m.number; break; } } } }
    constituents { a: A; b: B; } links { a -> b; })";
  EXPECT_EQ(trace(model, {"b.last", "b.gaps"}, 20).back(), "37,0");
}

TEST(BothExecutors, MessagesOverLinksOfUnequalDelayArriveInOrder) {
  const std::string model = R"(
    message M { sent: int; }
    system A { step { send M(tick); } }
    system B { var heard = 0;
      step { heard = 0; if tick != 5 { for m in received(M) { heard = 10 * heard + m.sent; } } } }
    constituents { a: A[3]; b: B; }
    links { a[0] -> b { delay = 3; } a[1] -> b { delay = 0; } a[2] <-> b; }
    events { at 6 { b->a[2].delay = 2; } })";
  EXPECT_THAT(trace(model, {"b.heard"}, 8),
              ElementsAre("0", "1", "12", "23", "134", "0", "356", "47", "568"));
}

TEST(BothExecutors, OneWhoComesBackGetsMessagesWithoutDelayAtOnce) {
  const std::string model = R"(
    message M { sent: int; }
    system A { step { send M(tick); } }
    system B { var heard = 0; step { for m in received(M) { heard = 10 * heard + m.sent; } } }
    constituents { a: A; b: B; } links { a -> b { delay = 0; } }
    events { at 2 { disable b; } at 5 { enable b; } at 6 { enable b; } })";
  EXPECT_EQ(trace(model, {"b.heard"}, 6).back(), "156");
}

TEST(BothExecutors, AFloodOfShortMessagesEndsAtTheLimit) {
  // A message takes 8 cells with its sender and its tick, so 2,097,152 of them fit.
  const std::string model = R"(
    kept message M { load: int[6]; }
    system S { var m: M;
      step { for _ in 0..1024 { send m; } if tick < 0 { for x in received(M) { } } } }
    constituents { s: S; r: S[512]; } links { s -> r[*]; })";
  for (const char* engine : {"interpret", "compile"}) {
    const Reply reply = sosie_on("simulate", model, {"--watch", "tick", "--engine", engine});
    EXPECT_THAT(reply.messages, AllOf(HasSubstr("too many messages"), HasSubstr("at tick 5,")));
  }
}

TEST(BothExecutors, SetsOfAnyWidthStaySorted) {
  std::set<int> numbers;
  int hits = 0;
  for (int at = 0; at < 300; ++at) {
    numbers.insert(at * 37 % 211);
    numbers.erase(at * 53 % 199);
    hits += numbers.contains(at % 211) ? 1 : 0;
  }
  const std::string expected = fmt::format("{},{},true", numbers.size(), hits);
  for (const auto& [type, element] : {std::pair("int", "n - 100"),
                                      {"Two", "Two(div(n, 10) - 9, n % 10 - 5)"},
                                      {"Four",
                                       "Four(div(n, 64) - 1, div(n, 16) % 4, "
                                       "div(n, 4) % 4 - 2, n % 4)"}}) {
    const std::string model = fmt::format(R"(
      record Two {{ a: int; b: int; }} record Four {{ a: int; b: int; c: int; d: int; }}
      fn of(n: int) -> {0} {{ return {1}; }}
      environment {{ var s: set<{0}, 211>; var hits = 0; var is_sorted = true;
        init {{
          for i in 0..300 {{
            s.insert(of(i * 37 % 211)); s.remove(of(i * 53 % 199));
            if of(i % 211) in s {{ hits += 1; }}
          }}
          var place = 0;
          for n in 0..211 {{ if of(n) in s {{ is_sorted = is_sorted and s[place] == of(n); place += 1; }} }}
        }} }})",
                                          type, element);
    EXPECT_EQ(trace(model, {"s.size", "hits", "is_sorted"}, 0).back(), expected) << type;
  }
}

TEST(BothExecutors, TheFirstRealThatIsNotFiniteIsTheFault) {
  // Dividing by the infinite product would hide it, and multiplying by 0 changes its message.
  for (const char* use : {"1 / big", "big * 0 + 1", "min(big, 1)"}) {
    const std::string model = fmt::format(R"(
      system S {{ var x = 1e200; var y = 0.0; step {{
        let big = x * x;
        y = {}; }} }}
      constituents {{ s: S; }})",
                                          use);
    for (const char* engine : {"interpret", "compile"}) {
      const Reply reply = sosie_on("simulate", model, {"--watch", "s.y", "--engine", engine});
      EXPECT_THAT(reply.messages, AllOf(HasSubstr(":3:"), HasSubstr("real overflow"))) << use;
    }
  }
}

TEST(BothExecutors, ACellIsReadAgainAfterAWriteThatMayReachIt) {
  const std::string model = R"(
    environment { var a: int[2]; var i = 0; var seen = 0;
      step {
        a[0] = 1; seen = a[0];
        a[i] = 2; seen = 10 * seen + a[0];
        for _ in 0..2 { seen = 10 * seen + a[0]; a[0] += 1; }
        if i == 1 { a[0] = 9; }
        seen = 10 * seen + a[0];
        i = 1;
      } })";
  EXPECT_THAT(trace(model, {"seen"}, 2), ElementsAre("0", "12234", "11129"));
}

TEST(ValueNumbering, SharesOnlyWhatIsSureToHaveRun) {
  engine::Program program;
  engine::Builder code(program);
  const auto logarithm = [&](engine::Cell cell) {
    return code.compute(Op::log, code.load({cell}, {}, true)).reg;
  };
  const engine::Register outer = logarithm(1);
  engine::Register inner = 0;
  code.when(engine::Builder::argument(), [&] {
    EXPECT_EQ(logarithm(1), outer);
    inner = logarithm(2);
  });
  EXPECT_NE(logarithm(2), inner);
  code.store({2}, code.real(1));
  EXPECT_EQ(logarithm(1), outer);
  code.place(code.label());
  EXPECT_NE(logarithm(1), outer);
}

TEST(NormalDraw, GivesTheSameInBatchesAsSingly) {
  // Among so many constituents, a site draws singly.
  const auto draws = [](int count) {
    return trace(fmt::format("system S {{ var x = 0.0; step {{ x = normal(0, 1); }} }} "
                             "constituents {{ s: S[{}]; }}",
                             count),
                 {"s[1].x"}, 20, {"--team", "s[1]", "--runs", "2"});
  };
  EXPECT_EQ(draws(2), draws(5000));
}

TEST(NormalDraw, HasTheCosineOfTheLibrary) {
  for (int step = 0; step <= 4096; ++step) {
    const double turn = step / 4096.0;
    const auto exact = static_cast<double>(std::cos(2 * std::numbers::pi_v<long double> * turn));
    EXPECT_NEAR(engine::cosine_of_turn(turn), exact, 6e-16) << turn;
  }
}

}  // namespace
}  // namespace sosie::test
