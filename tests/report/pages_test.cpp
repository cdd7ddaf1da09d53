// Reports, as a browser shows them.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using nlohmann::json;
using testing::Contains;

/// Runs Sosie with `--report`, and checks what must be true of every page.
json facts_of(const Words& words) {
  const TempFile report("report.html", "");
  const Reply reply = sosie(words + Words{"--report", report.path()});
  EXPECT_LE(reply.status, 1) << reply.messages;
  EXPECT_THAT(report.content(), AllOf(Not(HasSubstr("nan")), Not(HasSubstr("url("))));
  const std::string probe = fmt::format(R"(<script id="probe" src="file://{}"></script>)",
                                        project_path("tests/report/probe.js"));
  // The page forbids scripts, so the probe runs in a copy that does not.
  const TempFile probed("probed.html",
                        replace_all(report.content(), "Content-Security-Policy", "none") + probe);
  const std::string dom = output_of(
      fmt::format("chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
                  "--window-size=1400,900 --user-data-dir={0}.profile --dump-dom {0}",
                  shell_word(probed.path())));
  const std::size_t begin = dom.find("<body>") + 6;
  json facts = json::parse(dom.substr(begin, dom.find("</body>") - begin));
  EXPECT_EQ(facts.at("references"), 0);
  EXPECT_EQ(facts.at("overflows"), false);
  EXPECT_EQ(facts.at("strays"), 0);
  for (const json& figure : facts.at("figures")) {
    EXPECT_GT(figure.at("height"), 80);
  }
  return facts;
}

json shape_named(const json& facts, const std::string& start) {
  for (const json& shape : facts.at("shapes")) {
    if (shape.at("tip").get<std::string>().starts_with(start)) {
      return shape;
    }
  }
  throw std::runtime_error("no shape is named " + start);
}

constexpr const char* coin = R"(
  const bias = 0.5;
  enum Side { tails, heads }
  environment { var side = tails; var count = 0; step { side = chance(bias) ? heads : tails; count += 1; } }
  goal first: P=? [ F<=3 side == heads ];
)";

TEST(SlowPages, SliceDimsWhatItDrops) {
  const TempFile model("model.sos", R"(environment {
    var x = 0;
    var y = 0;  // <b>goes</b>
    step { x += 1; y += 1; }
  })");
  const json facts = facts_of({"slice", model.path(), "--variable", "x", "--why", "4"});
  EXPECT_THAT(facts.at("dimmed"), ElementsAre("", "var y = 0;", "// <b>goes</b>", "y += 1;"));
  EXPECT_THAT(facts.at("cells"), Contains("sets `x`, read by"));
}

TEST(SlowPages, LocalizeColoursTheGraphBesideTheRanking) {
  const json facts = facts_of(
      {"localize", project_path("examples/rescue/rescue.sos"), "--set", "robot[3].rate=0.5"});
  EXPECT_EQ(facts.at("shapes").size(), 120);
  EXPECT_EQ(shape_named(facts, "robot[3]: rank 1").at("fill"), "rgb(178, 24, 43)");
  EXPECT_NE(shape_named(facts, "robot[4]:").at("fill"), "rgb(178, 24, 43)");
  EXPECT_LE(facts.at("figures").at(0).at("right"), facts.at("tables").back().at("left"));
}

TEST(SlowPages, ExplainDrawsTheMessagesBesideTheGoalsVariables) {
  const TempFile model("model.sos", R"(message Ask; message Answer { n: int; } message Chat;
    environment { var answered = false; }
    system Client { step { if tick == 2 { send Ask; } for a in received(Answer) { answered = true; } } }
    system Server { step { send Chat; for a in received(Ask) { reply Answer(7); } } }
    constituents { client: Client; server: Server; }
    links { client -> server { loss = 0.3; } server -> client; }
    goal served: P=? [ F<=6 answered ];)");
  const json facts = facts_of({"explain", model.path()});
  Words tips;
  for (const json& shape : facts.at("shapes")) {
    tips.push_back(shape.at("tip"));
  }
  EXPECT_THAT(tips, AllOf(Contains("Ask from client to server: lost"),
                          Contains("Ask from client to server: read at tick 3"),
                          Contains("Answer(n: 7) from server to client: read at tick 4"),
                          Not(Contains(HasSubstr("Chat")))));
  ASSERT_EQ(facts.at("figures").size(), 2);
  EXPECT_LT(facts.at("figures").at(0).at("right"), facts.at("figures").at(1).at("right"));
  EXPECT_GT(shape_named(facts, "mended run").at("height"), 20);
  EXPECT_EQ(shape_named(facts, "failing run").at("height"), 0);
}

TEST(SlowPages, CheckDrawsTheIntervalAndTheHittingTimes) {
  const TempFile model("coin.sos", coin);
  const json facts = facts_of({"check", model.path(), "--runs", "20000"});
  EXPECT_THAT(facts.at("captions").get<Words>(),
              ElementsAre(HasSubstr("95% interval"), HasSubstr("When the goal was reached")));
  // Heads come first at tick 1, 2 or 3, half as often each time.
  const json& shapes = facts.at("shapes");
  ASSERT_EQ(shapes.size(), 5);
  EXPECT_THAT(shapes[2].at("tip").get<std::string>(), HasSubstr("from 1, below 2"));
  EXPECT_NEAR(shapes[3].at("height").get<double>() / shapes[2].at("height").get<double>(), 0.5,
              0.04);
}

TEST(SlowPages, CheckDrawsASweep) {
  const TempFile model("coin.sos", coin);
  const json facts = facts_of({"check", model.path(), "--runs", "100", "--set", "bias=0:0.25:1"});
  EXPECT_THAT(facts.at("captions").at(0).get<std::string>(), HasSubstr("as a band"));
  EXPECT_NO_THROW(shape_named(facts, "1.0000, 95% interval"));
}

TEST(SlowPages, SimulateDrawsEachRunOfEachColumn) {
  const TempFile model("coin.sos", coin);
  const json facts = facts_of({"simulate", model.path(), "--runs", "3", "--until", "5000"});
  EXPECT_EQ(facts.at("figures").size(), 2);
  EXPECT_EQ(facts.at("shapes").size(), 6);
  EXPECT_GT(shape_named(facts, "run 2").at("height"), 20);
}

constexpr const char* odd_names = R"(<img src=x>,=1+1,"a""b\N&lt;",@c;=2,probability
1,0,1,0,0.2
0,1,0,1,0.9
)";

TEST(SlowPages, NamesStayText) {
  const TempFile table("<b>teams.csv", odd_names);
  const json facts = facts_of({"localize", "--spectra", table.path(), "--method", "ochiai"});
  EXPECT_THAT(facts.at("tags").get<Words>(), AllOf(Not(Contains("img")), Not(Contains("b"))));
  EXPECT_THAT(facts.at("cells").get<Words>(),
              AllOf(Contains("<img src=x>"), Contains(R"(a"b\N&lt;)")));
}

TEST(SlowPages, MutateListsSurvivorsAndKills) {
  const TempFile model("gate.sos",
                       "environment { var n = 0; step { if n < 2 { n += 1; } } }\nticks 3; goal "
                       "two: P=? [ F n == 2 ];");
  const json facts = facts_of({"mutate", model.path(), "--operators", "ROR", "--runs", "10"});
  EXPECT_THAT(facts.dump(), AllOf(HasSubstr("< -> !="), HasSubstr("no run had another outcome"),
                                  HasSubstr("kill")));
}

TEST(Outputs, NamesStayTextInCsvAndDot) {
  const TempFile table("teams.csv", odd_names);
  const TempFile graph("graph.dot", "");
  const Reply reply = sosie({"localize", "--spectra", table.path(), "--method", "ochiai", "--csv",
                             "--dot", graph.path()});
  EXPECT_THAT(reply.out, AllOf(HasSubstr(",'=1+1,"), HasSubstr(",\"'@c;=2\",")));
  EXPECT_THAT(
      output_of("dot -Tsvg " + shell_word(graph.path())),
      AllOf(HasSubstr(">&lt;img src=x&gt;</text>"), HasSubstr(R"(>a&quot;b\N&amp;lt;</text>)")));
}

TEST(Outputs, AReportChangesNoResult) {
  const TempFile report("report.html", "");
  const Words words = {"check",  project_path("examples/prism/pumps.sm"),
                       "--runs", "200",
                       "-p",     R"(P=? [ F "dry" ])"};
  EXPECT_EQ(sosie(words).out, sosie(words + Words{"--report", report.path()}).out);
  EXPECT_THAT(report.content(), HasSubstr("When the goal was reached, in 200 of 200 runs"));
}

}  // namespace
}  // namespace sosie::test
