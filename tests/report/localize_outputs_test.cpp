// All outputs of `localize`, from findings that are written by hand.

#include <nlohmann/json.hpp>
#include <sstream>

#include "harness.hpp"
#include "report/localize_report.hpp"

namespace sosie::test {
namespace {

using localization::Confirmation;

/// Twenty trucks, of which `truck[2]` and `truck[3]` are a pair, and `truck[4]` is only suspected.
subjects::LocalizeReport report_of_interventions() {
  subjects::LocalizeReport report{"convoy.sos", localization::Method::bayes, 1, 0.95};
  report.goal_title = report.goal_text = "P=? [ G safe ]";
  report.spectra.graph.kinds = {{"truck", false, 20}};
  localization::Unjudged unjudged{{}, "they have no peers"};
  for (EntityId truck = 0; truck < 20; ++truck) {
    report.spectra.graph.entities.push_back({"truck[" + std::to_string(truck) + "]"});
    if (truck == 0 || truck > 5) {
      unjudged.entities.push_back(truck);
    }
  }
  const Confirmation pair{0.6, 0.9, 0.3, {0.25, 0.35}, 500, true};
  const Confirmation single{0.6, 0.6, 0, {-0.01, 0.01}, 2000};
  report.findings = {
      .whole = localization::GoalValue{0.6, {0.58, 0.62}, 2000},
      .accusations = {{{2, 3}, pair, pair.harm, pair.interval, {"truck[2].brake=8"}}},
      .unconfirmed = {{{4}, single, single.harm, single.interval}},
      .unjudged = {unjudged},
      .varied = {"brake"},
      .kept = {"place"},
      .by_intervention = true};
  return report;
}

template <typename Print>
std::string printed_by(const Print& print) {
  std::ostringstream out;
  print(out);
  return out.str();
}

std::string text_of_report(const subjects::LocalizeReport& report, std::size_t top) {
  return printed_by([&](std::ostream& out) { report::print_text(out, report, top); });
}

TEST(LocalizeOutputs, TheTextBeginsWithTheWholeSystem) {
  const std::string text = text_of_report(report_of_interventions(), 10);
  EXPECT_THAT(text, testing::StartsWith("P=? [ G safe ]\n"
                                        "  whole system: 0.600, 95% interval [0.580, 0.620]\n"
                                        "  stands out: truck[2] with truck[3]; "
                                        "suspected but not confirmed: truck[4]\n"));
  EXPECT_THAT(text, AllOf(HasSubstr("0.300  [0.250, 0.350]"), HasSubstr("varied: brake"),
                          HasSubstr("kept as they are: place"),
                          HasSubstr("--set 'truck[2].brake=8'"), Not(HasSubstr("never tried"))));
}

TEST(LocalizeOutputs, NameAllThatWasNotJudgedIfNothingStandsOut) {
  subjects::LocalizeReport report = report_of_interventions();
  report.findings.accusations.clear();
  for (const std::size_t top : {0U, 10U}) {
    EXPECT_THAT(text_of_report(report, top),
                AllOf(HasSubstr("nothing stands out among those judged"),
                      HasSubstr("not judged: truck[0], truck[6 to 19]")));
  }
}

TEST(LocalizeOutputs, ClearNobodyIfTheModelFailed) {
  subjects::LocalizeReport report = report_of_interventions();
  report.findings.accusations.clear();
  report.failure = subjects::FailedRun{0, Diagnostic(std::string("division by zero")), ""};
  EXPECT_THAT(report::summary_of(report, report::entries_of(report)),
              testing::StartsWith("cannot tell: the model failed in a run"));
}

TEST(LocalizeOutputs, AgreeOnWhoIsAccused) {
  const subjects::LocalizeReport report = report_of_interventions();
  const auto parsed = nlohmann::json::parse(
      printed_by([&](std::ostream& out) { report::print_json(out, report); }));
  EXPECT_EQ(parsed.at("whole"), 0.6);
  EXPECT_THAT(parsed.at("accused").get<Words>(), ElementsAre("truck[2]", "truck[3]"));
  ASSERT_EQ(parsed.at("pairs").size(), 1);
  const nlohmann::json& pair = parsed.at("pairs").at(0);
  EXPECT_EQ(pair.at("entities"), parsed.at("accused"));
  EXPECT_EQ(pair.at("low"), 0.25);
  EXPECT_EQ(parsed.at("not_judged").at(0).at("entities").size(), 15);
  const nlohmann::json& ranking = parsed.at("ranking");
  ASSERT_EQ(ranking.size(), 20);
  EXPECT_EQ(ranking.at(1).at("harm"), pair.at("harm"));
  for (std::size_t at = 1; at < ranking.size(); ++at) {
    EXPECT_LE(ranking.at(at).at("score"), ranking.at(at - 1).at("score"));
    EXPECT_EQ(ranking.at(at).at("stands_out"), at < 2);
    EXPECT_EQ(ranking.at(at).at("tried"), at < 5);
  }
  EXPECT_THAT(printed_by([&](std::ostream& out) { report::print_csv(out, report); }),
              HasSubstr("\n1,truck[2],0.3,constituent,true,0,,,0.3,0.25,0.35,true,,truck[3]\n"));
  EXPECT_THAT(printed_by([&](std::ostream& out) { report::print_dot(out, report); }),
              AllOf(HasSubstr(R"("truck[3]", fillcolor="#b2182b")"),
                    Not(HasSubstr(R"("truck[4]", fillcolor="#b2182b")")),
                    HasSubstr(R"(n2 -> n3 [label="pair")")));
}

TEST(LocalizeOutputs, NameAConstantThatDiffersFromTheBaseline) {
  subjects::LocalizeReport report = report_of_interventions();
  report.findings.accusations.clear();
  report.findings.differences = {{"gap", "2", "10"}};
  EXPECT_THAT(text_of_report(report, 10), AllOf(HasSubstr("stands out: the constant gap"),
                                                testing::ContainsRegex("gap +2 +10")));
}

}  // namespace
}  // namespace sosie::test
