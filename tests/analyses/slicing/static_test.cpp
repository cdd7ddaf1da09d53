// What a static slice of a `.sos` model keeps and drops.

#include "analyses/slicing/slices.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::IsEmpty;

constexpr const char* total_x = "E=? [ total(x) ]";

/// The model, for the goal, loses the lines that end in `// goes` and no others.
void expect_marked_lines_go(const std::string& model, const std::string& goal = total_x) {
  const Sliced sliced(model, {"-p", goal});
  std::vector<int> marked;
  int number = 0;
  for (const std::string& line : split(model, '\n')) {
    ++number;
    if (line.ends_with("// goes")) {
      marked.push_back(number);
    }
  }
  EXPECT_EQ(sliced.report.dropped_lines, marked) << sliced.report.text;
  EXPECT_TRUE(keeps_runs(sliced, goal));
}

TEST(StaticSlice, DropsWritesThatAreOverwrittenBeforeAnyRead) {
  expect_marked_lines_go(R"(ticks 5;
    environment {
      var x = 0;
      var scratch = 0;
      step {
        scratch = 9;  // goes
        scratch = random(0..4);
        if chance(0.5) { scratch = 1; }
        x += scratch;
        scratch = 0;  // goes
      }
    })");
}

TEST(StaticSlice, FollowsValuesRoundLoopsAndTicks) {
  expect_marked_lines_go(R"(ticks 5;
    fn fill(ref into: int) {
      for _ in 0..3 {
        if chance(0.5) { return; }
        into = random(0..9);
      }
      into = 2;
    }
    environment {
      var x = 0;
      var carried = 0;
      step {
        var older = 0;
        var newer = 0;
        for _ in 0..3 {
          x += older;
          older = newer;
          newer = carried;
        }
        fill(carried);
        older = 5;  // goes
      }
    })");
}

TEST(StaticSlice, KeepsTheJumpsThatSkipWhatItKeeps) {
  expect_marked_lines_go(R"(ticks 5;
    environment {
      var x = 0;
      var y = 0;  // goes
      step {
        if chance(0.1) { return; }
        for i in 0..4 {
          if chance(0.2) { continue; }
          x += i;
          if chance(0.3) { continue; }  // goes
          y += 1;  // goes
        }
        while chance(0.9) {
          x += 1;
          if chance(0.5) { break; }
        }
        if chance(0.5) { return; }  // goes
        y = 0;  // goes
      }
    })");
}

TEST(StaticSlice, TellsFieldsApartThroughCallsAndMessages) {
  expect_marked_lines_go(R"(ticks 5;
    record Pair { a: int; b: int; }
    message Both { pair: Pair; }
    message Noise;  // goes
    fn swapped(p: Pair) -> Pair { return Pair(p.b, p.a); }
    environment { var x = 0; }
    system Sender {
      var own: Pair;
      step {
        own.a = random(0..5);  // goes
        own.b = random(0..5);
        send Both(swapped(own));
        send Noise;  // goes
      }
    }
    system Receiver {
      var heard = 0;  // goes
      step {
        for m in received(Both) { x += m.pair.a; }
        for m in received(Noise) { heard += 1; }  // goes
      }
    }
    constituents { s: Sender; r: Receiver; }
    links { s -> r { loss = 0.3; } })");
}

TEST(StaticSlice, FollowsMessagesOnlyAlongLinks) {
  expect_marked_lines_go(R"(ticks 8;
    message Ask;
    message Answer { free: int; }
    system Van {
      public var x = 0;
      step {
        if chance(0.5) { send Ask; }
        for m in received(Answer) { x += m.free; }
      }
    }
    system Ward {
      var free = 9;
      step { for m in received(Ask) { free -= 1; reply Answer(free); } }
    }
    constituents {
      east: Van[2];
      west: Van[2];  // goes
      east_ward: Ward;
      west_ward: Ward;  // goes
    }
    links {
      east[*] <-> east_ward;
      west[*] <-> west_ward;  // goes
    }
    team {
      1 of east;
      1 of west;  // goes
      links one_to_one;  // goes
    }
    order shuffled;
    events {
      at 2 { disable west_ward; }  // goes
      at 3 { west[*]->west_ward.delay = 2; }  // goes
      at random(1..5) { east_ward->east[*].loss = 0.5; }
      at random(4..8) { disable east_ward; }
    })",
                         "E=? [ total(sum(v in east: v.x)) ]");
}

constexpr const char* two_regions = R"(ticks 6;
  const land = 0;
  const rate = 0.5;
  environment { var saved: int[2]; var log = 0; }
  system Crew(region: int) {
    step { if chance(rate) { saved[region] += 1; } }
  }
  constituents { crew: Crew[4] { region = index % 2; } })";

TEST(StaticSlice, TellsMembersOfOneGroupApart) {
  const std::string goal = "E=? [ total(saved[land]) ]";
  const Sliced sliced(two_regions, {"-p", goal});
  EXPECT_THAT(sliced.report.idle, ElementsAre("crew[1]", "crew[3]"));
  EXPECT_THAT(sliced.report.lost, ElementsAre("saved[1]"));
  EXPECT_THAT(sliced.report.fixed, ElementsAre("crew[*].region"));
  EXPECT_TRUE(keeps_runs(sliced, goal));
  EXPECT_TRUE(keeps_runs(sliced, goal, {"--set", "rate=0.2"}));
  EXPECT_THAT(sliced.check({"--set", "crew[1].region=0"}).messages,
              HasSubstr("depends on the value of `crew[1].region`"));
  EXPECT_THAT(sliced.check({"--set", "land=1"}).messages, HasSubstr("it reads `saved[1]`"));
}

TEST(StaticSlice, CheckPresumesNothingOfAnAttributeThatIsSwept) {
  const TempFile file("model", two_regions);
  const Words options = {"-p",    "E=? [ saved[0] ]", "--runs", "200",
                         "--set", "crew[0].region=1", "--set",  "crew[1].region=0:1"};
  const auto sliced = check_file(file.path(), options);
  const auto whole = check_file(file.path(), options + Words{"--no-slice"});
  ASSERT_EQ(sliced.size(), 2);
  EXPECT_EQ(sliced[0].estimate, whole[0].estimate);
  EXPECT_EQ(sliced[1].estimate, whole[1].estimate);
  EXPECT_GT(sliced[0].estimate, sliced[1].estimate);
}

TEST(StaticSlice, SinglesOutAMemberOfALargeGroup) {
  const std::string goal = "E=? [ car[500].x ]";
  const Sliced sliced(R"(ticks 3; system Car { var x = 0; step { x += random(0..4); } }
    constituents { car: Car[1000]; })",
                      {"-p", goal});
  EXPECT_THAT(sliced.report.idle, ElementsAre("car[0..500]", "car[501..1000]"));
  EXPECT_TRUE(keeps_runs(sliced, goal));
}

TEST(StaticSlice, AStatementKeptForOneCallerMeetsRightValuesForTheOthers) {
  // `share` is kept for `x`, and its second call for `calls`. That call divides too.
  expect_marked_lines_go(R"(ticks 5;
    environment {
      var x = 0;
      var y = 0;
      var calls = 0;
      var parts = 0;
      step {
        parts = random(1..4);
        share(x, calls + 1);
        share(y, parts);
      }
    }
    fn share(ref into: int, among: int) { calls += 1; into = div(random(0..60), among); })");
}

TEST(StaticSlice, KeepsAJumpThatSparesOneConstituentAKeptStatement) {
  expect_marked_lines_go(R"(ticks 5;
    environment { var x = 0; }
    system Unit(is_shy = false) {
      step {
        x += random(0..2);
        if is_shy { return; }
        x += 10;
      }
    }
    constituents { bold: Unit; shy: Unit { is_shy = true; } })");
}

TEST(StaticSlice, SpellsOutTheKeysOfStreamsThatWouldMove) {
  const Sliced sliced(R"(ticks 5;
    fn roll() -> int { return random(0..6); }
    environment {
      var x = 0; var y = 0;
      step { y = roll() + random(0..2); if (chance(0.5)) { y = 0; } if (chance(0.5)) { x += roll(); } }
    }
    events { at 1 { y = 1; } at random(1..5) { x += random(0..9); } })",
                      {"-p", total_x});
  EXPECT_THAT(sliced.code(), AllOf(HasSubstr("step { if (chance(0.5)@2) { x += roll()@2; } }"),
                                   HasSubstr("events { event2: at random(1..5) {")));
  EXPECT_TRUE(keeps_runs(sliced, total_x));
}

TEST(StaticSlice, UnreadMessagesDoNotPileUp) {
  // The whole model reads them. A slice that only dropped the loop would pass the limit on mail.
  const std::string model = R"(ticks 40;
    kept message Load { cells: int[500000]; }
    environment { var x = 0; var none_yet: int[500000]; }
    system Source { step { send Load(none_yet); } }
    system Counter { step { for m in received(Load) { x += 1; } } }
    system Bystander { step { x += 1; for m in received(Load) { } } }
    constituents { source: Source; counter: Counter; bystander: Bystander; }
    links { source -> counter; source -> bystander; })";
  EXPECT_EQ(outcome(model, "E=? [ x ]"), 79);
}

TEST(StaticSlice, AFaultIsReportedAtItsLineInTheWholeModel) {
  const std::string model =
      "ticks 3; environment { var x = 0; var y = 0; step { x += 1; y = div(6, 2 - x); } }";
  const Words options = {"-p", total_x, "--runs", "2"};
  const Reply whole = sosie_on("check", model, options + Words{"--no-slice"});
  EXPECT_EQ(whole.status, 3);
  EXPECT_THAT(whole.messages, HasSubstr("model:1:65"));
  // Where the goal does depend on it, the slice fails at the line of the whole model.
  EXPECT_THAT(sosie_on("check", model, {"-p", "E=? [ y ]"}).messages, HasSubstr("model:1:65"));
}

TEST(StaticSlice, LocalizeRanksAlikeWithAndWithout) {
  const std::string model = R"(ticks 6;
    environment { var done = 0; var noise = 0; }
    system Worker(skill = 0.9) { step { if chance(skill) { done += 1; } noise += 1; } }
    system Idler { step { noise += random(0..3); } }
    constituents { worker: Worker[5]; idler: Idler[3]; }
    team { 2 of worker; 1 of idler; }
    goal enough: P=? [ F done >= 9 ];)";
  const Words options = {
      "--set", "worker[2].skill=0.2", "--runs", "120", "--method", "ochiai", "--teams", "20"};
  const Reply sliced = sosie_on("localize", model, options + Words{"--csv"});
  EXPECT_THAT(sliced.out, HasSubstr("\n1,worker[2]"));
  EXPECT_EQ(sliced.out, sosie_on("localize", model, options + Words{"--csv", "--no-slice"}).out);
}

TEST(StaticSlice, HoldsForAllConstantsUnlessOneMakesItSmaller) {
  const std::string model = R"(ticks 4;
    const is_shared = false;
    const is_fast = true;
    environment {
      var x = 0; var y = 0;
      step { y += random(0..3); x += is_fast ? random(0..9) : 1; if is_shared { x += y; } }
    })";
  const Sliced for_x(model, {"-p", total_x});
  EXPECT_THAT(for_x.code(), Not(HasSubstr("var y")));
  EXPECT_THAT(for_x.report.fixed, testing::Contains("is_shared"));
  EXPECT_EQ(for_x.check({"--set", "is_shared=true"}).status, 2);
  const Sliced shared(model, {"-p", total_x, "--set", "is_shared=true"});
  EXPECT_THAT(shared.code(), HasSubstr("const is_shared = true;"));
  EXPECT_THAT(shared.report.fixed, IsEmpty());
  EXPECT_TRUE(keeps_runs(shared, total_x, {"--set", "is_shared=true,is_fast=false"}));
}

TEST(StaticSlice, DropsAnArgumentWithItsParameterOrField) {
  const Sliced sliced(R"(ticks 4;
    record Pair { used: int; spare: int; }
    fn first(pair: Pair, noise: int) -> int { return pair.used; }
    environment {
      var x = 0; var y = 0;
      step { y += random(0..5); x += first(Pair(random(0..9), y), y); }
    })",
                      {"-p", total_x});
  EXPECT_THAT(sliced.code(), AllOf(HasSubstr("first(Pair(random(0..9)"), Not(HasSubstr("noise")),
                                   Not(HasSubstr("spare")), Not(HasSubstr("var y"))));
  EXPECT_TRUE(keeps_runs(sliced, total_x));
}

TEST(StaticSlice, RefusesToCompareRecordsThatLostAField) {
  const Sliced sliced(R"(ticks 4;
    record Pair { a: int; b: int; }
    environment { var p: Pair; var q: Pair; step { p.a = random(0..2); q.a = 1; q.b = 1; } })",
                      {"-p", "E=? [ total(p.a + q.a) ]"});
  const Reply reply = sliced.check({"-p", "P=? [ F p == q ]"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("does not preserve"));
}

TEST(StaticSlice, AMemberThatActsGoesOnEmptyingItsMailbox) {
  const Sliced sliced(R"(ticks 3000;
    kept message Ping;
    environment { var x = 0; var y = 0; }
    system Source { step { for _ in 0..500 { send Ping; } } }
    system Sink(counts: bool) {
      fn drain(ref into: int) { for _ in received(Ping) { into += 1; } }
      step { x += random(0..2); if counts { drain(x); } else { drain(y); } }
    }
    constituents { source: Source; sink: Sink[2] { counts = index == 0; } }
    links { source -> sink[*]; })",
                      {"-p", "E=? [ x ]"});
  const auto whole = outcomes_of(sliced.whole.path(), "E=? [ x ]", 1, {"--no-slice"});
  ASSERT_TRUE(whole.front().has_value());
  EXPECT_EQ(outcomes_of(sliced.whole.path(), "E=? [ x ]", 1), whole);
  EXPECT_EQ(outcomes_of(sliced.slice.path(), "E=? [ x ]", 1), whole);
}

TEST(StaticSlice, HoldsForAnArrayThatIsSetLonger) {
  const Sliced sliced(R"(ticks 4;
    const n = 2;
    environment {
      var x = 0; var a: int[n];
      step {
        for i in 0..n { a[i] = random(0..9); }
        a[0] = 1; a[1] = random(0..2);
        x += sum(v in a: v);
      }
    })",
                      {"-p", total_x});
  EXPECT_TRUE(keeps_runs(sliced, total_x, {"--set", "n=3"}));
}

TEST(StaticSlice, FixesAConstantThatSettlesABranchThroughASize) {
  const Sliced sliced(R"(ticks 4;
    const n = 2;
    const m = table.size;
    environment {
      var x = 0; var y = 0; var table: int[n];
      step { y += 1; x += random(0..9); if m > 2 { x += y; } }
    })",
                      {"-p", total_x});
  EXPECT_THAT(sliced.report.fixed, ElementsAre("m", "n"));
}

TEST(StaticSlice, FixesTheConstantsOfMembersThatAreIdleAlready) {
  const Sliced sliced(replace_all(two_regions, "ticks", "const k = 1; idle crew[k]; ticks"),
                      {"-p", "E=? [ total(saved[land]) ]"});
  EXPECT_THAT(sliced.report.fixed, testing::Contains("k"));
}

TEST(StaticSlice, AnAttributeIsAsDeclaredUntilTheFirstEvent) {
  expect_marked_lines_go(R"(ticks 4;
    environment {
      var x = 0;
      var y = 0;  // goes
      step { x += random(0..9); }
    }
    system Unit(mode: int = 0) {
      init { x += 1; if mode == 1 {
        x += y;  // goes
        } }
    }
    constituents { unit: Unit; }
    events { at 2 { unit.mode = 1; } }  // goes)");
}

TEST(IdleConstituents, ArePresentAndNeverAct) {
  const std::string model = R"(ticks 2;
    environment { var turns = 0; }
    system Unit { var born = 7; step { turns += 1; } }
    constituents { unit: Unit[5]; lone: Unit; }
    idle unit[0]; idle unit[2..4]; idle lone;)";
  EXPECT_THAT(trace(model, {"turns", "count(u in unit)", "unit[1].born", "unit[3].born"}, 1),
              ElementsAre("0,5,7,0", "2,5,7,0"));
  EXPECT_THAT(sosie_on("simulate", model + "idle unit[3..6];").messages,
              HasSubstr("there is no `unit[5]`"));
}

}  // namespace
}  // namespace sosie::test
