// Criteria, the written file, its record, and what the command says.

#include <nlohmann/json.hpp>

#include "analyses/slicing/slices.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

constexpr const char* depot = R"(// A depot and its vans.

const vans = 2;   // how many there are
const colour = 3; // of no account

environment {
  var delivered = 0;
  var painted = 0;
}

// Paints a van.
fn paint() {
  painted += colour;
}

system Van {
  var fuel = 9;
  var trips = 0;
  step {
    // Only with fuel.
    paint();
    if fuel > 0 and chance(0.5) {
      fuel -= 1;   /* one
                      litre */
      delivered += 1; trips += 1;
    } else if chance(0.5) {
      trips = 0;
    } else {
      paint();
    }

    // Bookkeeping.
    trips += 1;
  }
}

constituents { van: Van[vans]; }
ticks 9;

goal enough: P=? [ F delivered > 8 ];
goal shiny: P=? [ F painted > 8 ];
)";

constexpr const char* depot_slice = R"(// sosie-slice format 1
//   of: whole
//   goal: "enough": P=? [ F delivered > 8 ]
// end of sosie-slice

// A depot and its vans.

const vans = 2;   // how many there are

environment {
  var delivered = 0;
}

system Van {
  var fuel = 9;
  step {
    // Only with fuel.
    if fuel > 0 and chance(0.5) {
      fuel -= 1;   /* one
                      litre */
      delivered += 1;
    }
  }
}

constituents { van: Van[vans]; }
ticks 9;

goal enough: P=? [ F delivered > 8 ];
)";

TEST(SliceCommand, KeepsTheLayoutAndTheCommentsOfWhatStays) {
  EXPECT_EQ(Sliced(depot, {"-p", "enough"}).report.text, depot_slice);
  EXPECT_EQ(Sliced(replace_all(depot, '\n', "\r\n"), {"-p", "enough"}).report.text,
            replace_all(depot_slice, '\n', "\r\n"));
}

TEST(SliceCommand, WritesTheFileAndReportsInJson) {
  const TempFile output("slice.sos", "");
  const Reply reply = sosie_on("slice", depot, {"-p", "enough", "-o", output.path(), "--json"});
  const nlohmann::json result = nlohmann::json::parse(reply.out);
  EXPECT_EQ(result.at("format"), 1);
  // Four variables, nine statements and the group; of which two, three and the group stay.
  EXPECT_EQ(result.at("statements_before"), 14);
  EXPECT_EQ(result.at("statements_after"), 6);
  EXPECT_THAT(output.content(), HasSubstr("goal enough"));
  EXPECT_EQ(sosie({"simulate", output.path()}).status, 0);
}

TEST(SliceCommand, AVariableMayBeNamedInAnyUsualWay) {
  for (const char* name : {"fuel", "van.fuel", "van[*].fuel", "Van.fuel"}) {
    const Sliced sliced(depot, {"--variable", name});
    EXPECT_THAT(sliced.code(),
                AllOf(HasSubstr("fuel -= 1;"), Not(HasSubstr("delivered")), Not(HasSubstr("goal"))))
        << name;
    EXPECT_TRUE(keeps_runs(sliced, "E=? [ van[1].fuel ]"));
  }
  EXPECT_THAT(Sliced(depot, {"--variable", "van[1].fuel"}).report.idle, ElementsAre("van[0]"));
  const Sliced local("environment { var x = 0; step { var t = 1; x += 1; t += 2; } }",
                     {"--variable", "t"});
  EXPECT_EQ(local.code(), "environment { step { var t = 1; t += 2; } }");
}

TEST(SliceCommand, ALineStandsForItsStatementsVariableOrGoal) {
  EXPECT_THAT(
      Sliced(depot, {"--line", "27"}).code(),
      AllOf(HasSubstr("trips = 0;\n    }\n"), HasSubstr("fuel -= 1"), Not(HasSubstr("delivered"))));
  EXPECT_EQ(Sliced(depot, {"--line", "8"}).code(), Sliced(depot, {"--variable", "painted"}).code());
  EXPECT_EQ(Sliced(depot, {"--line", "40"}).report.text, depot_slice);
  EXPECT_THAT(Sliced(depot, {"--line", "21"}).code(), HasSubstr("painted += colour;"));
}

TEST(SliceCommand, WhyShowsAChainOfDependences) {
  const Reply kept = sosie_on("slice", depot, {"-p", "enough", "--why", "23", "--quiet"});
  EXPECT_EQ(kept.out, R"(the static slice for `enough` keeps 6 of 14 statements

line 23 stays:
  23  fuel -= 1;
        sets `van[*].fuel`, read by
  22  if fuel > 0 and chance(0.5) {
        controls
  25  delivered += 1;
        sets `delivered`, read by
      the criterion, `enough`
)");
  EXPECT_THAT(sosie_on("slice", depot, {"-p", "enough", "--why", "27"}).out,
              HasSubstr("line 27 goes: the criterion does not depend on it"));
}

TEST(SliceCommand, SaysWhyNothingCanGo) {
  EXPECT_THAT(sosie_on("slice", depot_slice, {"-p", "enough", "--why", "16"}).out,
              HasSubstr("no statement can go"));
}

TEST(SliceCommand, RefusesWhatItCannotDo) {
  const TempFile model("depot.sos", depot);
  const std::string out = model.path() + ".slice.sos";
  const std::vector<std::pair<Words, const char*>> cases = {
      {{"-o", out}, "the model's goals are enough, shiny"},
      {{"-p", "enough"}, "needs -o FILE"},
      {{"-p", "enough", "-o", model.path()}, "already reads or writes"},
      {{"-p", "enough", "-o", out + ".prism"}, "end the name in .sos"},
      {{"-p", "enough", "--line", "3", "-o", out}, "excludes"},
      {{"-p", "enough", "--runs", "5", "-o", out}, "goes with --method dynamic"},
      {{"--variable", "delivred", "-o", out}, "did you mean `delivered`?"},
      {{"--variable", "vans", "-o", out}, "is a constant"},
      {{"--line", "3", "-o", out}, "depot.sos:3:1: error: this line has no statement"},
      {{"--line", "11", "-o", out}, "depot.sos:11:1: error: this line has no statement"},
      {{"--line", "99", "-o", out}, "there is no line 99: the file has 41"},
  };
  for (const auto& [options, message] : cases) {
    const Reply reply = sosie(Words{"slice", model.path()} + options);
    EXPECT_EQ(reply.status, 2) << message;
    EXPECT_THAT(reply.messages, HasSubstr(message));
  }
  EXPECT_THAT(sosie_on("slice", "fn unused() { let x = 1; }", {"--line", "1", "-o", out}).messages,
              HasSubstr("nothing ever runs this"));
}

constexpr const char* partly_lost = R"(ticks 4;
  record Pair { a: int; b: int; }
  fn spread(n: int) -> Pair { var p: Pair; p.a = n; p.b = n; return p; }
  environment {
    var x = 0; var early = 0;
    step { early = random(0..5); x += spread(early).a; early = 0; }
  }
  system Unit { }
  constituents { unit: Unit[2]; }
  events { at 2 { disable unit[0]; } })";

TEST(SliceRecord, MakesEveryCommandRefuseWhatIsLost) {
  const Sliced sliced(partly_lost, {"-p", "E=? [ x + unit[1].index + spread(1).a ]"});
  EXPECT_THAT(sliced.report.lost, ElementsAre("early", "spread()", "unit[0].presence"));
  EXPECT_EQ(sliced.check({}).status, 0);
  EXPECT_EQ(sliced.check({"-p", "P=? [ F x > 3 and present(unit[1]) ]"}).status, 0);
  for (const char* lost : {"E=? [ early ]", "E=? [ count(u in unit) ]", "E=? [ spread(2).a ]"}) {
    for (const char* command : {"check", "simulate", "localize"}) {
      const Reply reply = sosie({command, sliced.slice.path(), "-p", lost});
      EXPECT_EQ(reply.status, 2);
      EXPECT_THAT(reply.messages, HasSubstr("does not preserve this property")) << lost;
    }
  }
  EXPECT_THAT(sosie({"simulate", sliced.slice.path()}).messages,
              HasSubstr("may not preserve early"));
  EXPECT_THROW(Sliced(sliced.report.text, {"--variable", "early"}), InputError);
  // What is lost stays lost, although nothing in the slice shows it.
  EXPECT_THAT(Sliced(sliced.report.text, {"--variable", "x"}).report.lost,
              testing::Contains("early"));
}

TEST(SliceRecord, IsFoundBelowOtherCommentsAndRefusedIfDamaged) {
  const std::string text = Sliced(partly_lost, {"--variable", "x"}).report.text;
  const auto messages_for = [](const std::string& slice) {
    return sosie_on("check", slice, {"-p", "E=? [ early ]"}).messages;
  };
  EXPECT_THAT(messages_for("// Licence\n\n" + text), HasSubstr("does not preserve"));
  EXPECT_THAT(messages_for(replace_all(text, "format 1", "format 2")),
              HasSubstr("model:1:1: error: this slice has format 2"));
  EXPECT_THAT(messages_for(replace_all(text, "lost:", "lots:")),
              HasSubstr("model:4:1: error: the record of this slice is damaged: `lots`"));
  EXPECT_THAT(messages_for(replace_all(text, "// end of sosie-slice", "")),
              HasSubstr("the record of this slice is damaged"));
  EXPECT_THAT(messages_for(text.substr(text.find('\n') + 1)), HasSubstr("is damaged"));
}

}  // namespace
}  // namespace sosie::test
