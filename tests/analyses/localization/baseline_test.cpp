// `localize --baseline`, on a model whose goal has a closed form.

#include <cmath>

#include "analyses/localization/localized.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// A run passes if the weather is fair, the hub is up, and every post hears it just once.
const std::string posts = R"(
  const n = 4;
  const storm = 0.1;
  const fair = 1 - storm;
  const paint = 1;
  message Call;
  environment { var heard = 0; var ok = chance(fair); }
  system Hub(uptime = 1.0) { step { if tick == 1 and chance(uptime) { send Call; } } }
  system Post(ear = 1.0, size = 1.0) {
    step {
      for _ in received(Call) { if chance(ear) { heard += 1; } }
      if tick == 1 { send Call; }
    }
  }
  constituents { hub: Hub; post: Post[n]; }
  links { hub -> post[*]; }
  ticks 2;
  goal all_hear: P=? [ F ok and heard == n ];
)";

std::string posts_with(const std::string& old_text, const std::string& new_text) {
  return replace_all(posts, old_text, new_text);
}

subjects::LocalizeReport against_posts(const std::string& model, const Words& options = {}) {
  const TempFile file("model.sos", model);
  return localized(Words{file.path(), "--baseline", file.beside("good.sos", posts)} + options);
}

Words differences_in(const subjects::LocalizeReport& report) {
  Words all;
  for (const localization::Difference& one : report.findings.differences) {
    all.push_back(one.name + ": " + one.value + ", " + one.in_baseline);
  }
  return all;
}

TEST(Baseline, JudgesAHubAmongHarmlessDifferences) {
  const TempFile file("model.sos", posts);
  const auto report = localized({file.path(), "--baseline", file.path(), "--set",
                                 "hub.uptime=0.5,paint=2,post[1].size=3,post[2].size=0"});
  EXPECT_THAT(accused(report), ElementsAre("hub"));
  ASSERT_THAT(differences_in(report), ElementsAre("hub.uptime: 0.5, 1"));
  const localization::Confirmation& found = report.findings.differences[0].confirmation.value();
  EXPECT_NEAR(found.harm, 0.45, 4.5 * 0.5 / std::sqrt(static_cast<double>(found.runs)));
  EXPECT_NEAR(report.findings.baseline.value().estimate, 0.9, 4.5 * 0.007);
}

TEST(Baseline, NamesAConstantAndNotWhatFollowsFromIt) {
  const auto report = against_posts(posts_with("storm = 0.1", "storm = 0.6"));
  EXPECT_THAT(differences_in(report), ElementsAre("storm: 0.6, 0.1"));
  EXPECT_THAT(accused(report), IsEmpty());
}

TEST(Baseline, VariesOtherDifferencesBesideAConstantThatSetsASize) {
  EXPECT_THAT(differences_in(against_posts(posts, {"--set", "n=6,post[5].size=2,post[1].ear=0.2"})),
              ElementsAre("post[1].ear: 0.2, 1"));
}

TEST(Baseline, FindsMissingAndAddedLinks) {
  const auto missing =
      against_posts(posts_with("hub -> post[*];", "for i in 0..3 { hub -> post[i]; }"));
  EXPECT_THAT(differences_in(missing), ElementsAre("hub->post[3]: missing, declared"));
  EXPECT_THAT(accused(missing), ElementsAre("hub->post[3]"));
  const auto added = against_posts(posts + "links { post[0] -> post[1]; post[2] -> hub; }");
  EXPECT_THAT(accused(added), ElementsAre("post[0]->post[1]"));
}

TEST(Baseline, TakesOneChangeToAWholeGroupAsOneDifference) {
  EXPECT_THAT(differences_in(against_posts(posts_with("ear = 1.0", "ear = 0.8"))),
              ElementsAre("post[*].ear: 0.8, 1"));
}

TEST(Baseline, NamesWhatItCannotVary) {
  const auto report = against_posts(posts_with("chance(ear)", "chance(0.8 * ear)"),
                                    {"--set", "hub-post[2].loss=0.5"});
  EXPECT_THAT(accused(report), ElementsAre("hub->post[2]"));
  EXPECT_THAT(report.notes, AllOf(Contains(HasSubstr("cannot be varied: the behaviour of `Post`")),
                                  Contains(HasSubstr("the baseline is still better"))));
  EXPECT_EQ(report.findings.unjudged.at(0).entities.size(), 4);
}

TEST(SlowBaseline, WorksWithTeams) {
  const TempFile file("model.sos", posts_with("heard == n", "heard == 2") + "team { 2 of post; }");
  EXPECT_THAT(accused(localized({file.path(), "--baseline", file.path(), "--set",
                                 "hub.uptime=0.7,post[3].ear=0"})),
              UnorderedElementsAre("hub", "post[3]"));
}

TEST(Baseline, SaysThatItIsNoBetter) {
  const auto report = against_posts(posts, {"--set", "storm=0"});
  EXPECT_THAT(report.notes, Contains(HasSubstr("the baseline is no better")));
  EXPECT_THAT(differences_in(report), IsEmpty());
}

TEST(Baseline, DoesNotDenyADropForLackOfRuns) {
  const auto report = against_posts(posts, {"--set", "hub.uptime=0.5", "--runs", "20"});
  EXPECT_THAT(report.notes, Contains(HasSubstr("too few to tell whether the baseline is better")));
  EXPECT_EQ(report.findings.unjudged.at(0).entities.size(), 1);
}

TEST(Baseline, IsNamedWhereItIsWrong) {
  const TempFile file("model.sos", posts);
  const auto with = [&](const std::string& text) {
    return sosie({"localize", file.path(), "--baseline", file.beside("other.sos", text)});
  };
  const Reply unfit = with(replace_all(posts, "heard", "told"));
  EXPECT_EQ(unfit.status, 2);
  EXPECT_THAT(unfit.messages, HasSubstr("other.sos is the baseline"));
  const Reply failing = with(posts_with("heard += 1", "heard += div(1, heard)"));
  EXPECT_EQ(failing.status, 3);
  EXPECT_THAT(failing.messages, testing::ContainsRegex("sosie simulate .*other.sos"));
}

}  // namespace
}  // namespace sosie::test
