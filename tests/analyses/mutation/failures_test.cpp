// Mutants that fail, and mutants that no goal observes.

#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// No goal reads the shelf.
constexpr const char* depot = R"(environment {
  var parcels = 0;
  var shelf: int[200];
  step {
    parcels += 1;
    shelf[random(0..200)] = 7;
    shelf[parcels] = 1;
  }
}
ticks 3;
goal busy: P=? [ F<=3 parcels >= 3 ];
)";

/// What a campaign says of the model with `fault` in the place of `part`.
json verdict_on(const std::string& file, const std::string& text, const std::string& part,
                const std::string& fault, const Words& options = {}) {
  const TempFile model(file, text);
  const std::string version = model.beside("faults/" + file, replace_all(text, part, fault));
  return json_of(Words{"mutate", model.path(), "--mutants", version} + options).at("mutants").at(0);
}

TEST(FailingMutant, IsKilledThoughTheSliceDropsItsFailure) {
  // One draw in 201 is out of range, so 3,000 draws all miss it with a probability of 3e-7.
  const json rare = verdict_on("depot.sos", depot, "0..200", "0..201");
  EXPECT_EQ(rare.at("status"), "killed");
  EXPECT_THAT(rare.at("reason").get<std::string>(), HasSubstr("index 200 is out of range"));
  // The goal observes this change, and still holds.
  const json observed = verdict_on("depot.sos", depot, "parcels += 1", "parcels = 100 * 2");
  EXPECT_EQ(observed.at("trials").at(0).at("end"), "failed");
}

TEST(FailingMutant, IsKilledInAConstituentThatNoGoalReads) {
  const std::string model = R"(system Cart(room = 2) {
      var load = 0;
      step { load += div(6, room); }
    }
    constituents { seen: Cart; unseen: Cart { room = 3; } }
    ticks 2;
    goal load: E=? [ seen.load ];)";
  EXPECT_EQ(verdict_on("carts.sos", model, "room = 3", "room = 0").at("status"), "killed");
  EXPECT_EQ(verdict_on("carts.sos", model, "room = 3", "room = 1").at("survival"), "not observed");
}

constexpr const char* two_modules = R"(ctmc
module seen
  up : [0..1] init 1;
  [] up=1 -> 0.5 : (up'=0);
endmodule
module unseen
  n : [0..3];
  [] n<3 -> 9-n : (n'=n+1);
endmodule
)";
const Words going_down = {"-p", "P=? [ F<=2 up=0 ]"};

TEST(FailingMutant, OfAChainIsKilled) {
  for (const auto& [part, fault] : {std::pair("n<3", "n<=3"), std::pair("9-n", "1-n*2")}) {
    const json mutant = verdict_on("two.sm", two_modules, part, fault, going_down);
    EXPECT_EQ(mutant.at("status"), "killed") << fault;
    EXPECT_EQ(mutant.at("trials").at(0).at("end"), "failed") << fault;
  }
}

TEST(FailingOriginal, EndsTheCampaignThoughTheSliceDropsItsFailure) {
  const Reply reply = sosie_on("mutate", replace_all(depot, "0..200", "0..201"));
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.messages, HasSubstr("index 200 is out of range"));
}

TEST(UnobservedMutant, SurvivesAndOnlyTheSameWordsAreEquivalent) {
  const json unread = verdict_on("depot.sos", depot, "= 7", "= 8");
  EXPECT_EQ(unread.at("status"), "survived");
  EXPECT_EQ(unread.at("reason"), "no goal observes what it changes");
  // Its runs differ from the original's, and even so great an alpha must not kill it.
  for (const char* seed : {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}) {
    EXPECT_EQ(verdict_on("two.sm", two_modules, "9-n", "5-n",
                         going_down + Words{"--alpha", "0.5", "--seed", seed})
                  .at("survival"),
              "not observed");
  }
  EXPECT_EQ(verdict_on("depot.sos", depot, "= 7", "=  7 /* any */").at("status"), "equivalent");
}

TEST(StoredTrial, HidesNoFailureThatAnEditBringsIn) {
  const TempFile model("depot.sos", depot);
  const Words call = {"mutate",      model.path(), "--store", model.folder() + "/store.db",
                      "--operators", "NCR",        "--runs",  "20"};
  EXPECT_EQ(mutant_with(json_of(call), 5, "2").at("status"), "survived");
  EXPECT_EQ(json_of(call).at("timing").at("steps"), 0);
  // The slices are as before. The original gets to the index 3, and the mutant to 4.
  static_cast<void>(
      model.beside("depot.sos", replace_all(depot, "shelf[parcels]", "shelf[196 + parcels]")));
  EXPECT_EQ(mutant_with(json_of(call), 5, "2").at("status"), "killed");
}

constexpr const char* waiting =
    "environment { var done = false; step { done = chance(0.5); } }\ngoal ends: P=? [ F done ];";

TEST(HangingMutant, IsKilledAfterFewRuns) {
  const TempFile model("wait.sos", waiting);
  const json report =
      json_of({"mutate", model.path(), "--max-steps", "10000", "--mutants",
               model.beside("faults/never.sos", replace_all(waiting, "0.5", "0.0"))});
  EXPECT_EQ(report.at("mutants").at(0).at("trials").at(0).at("end"), "timed out");
  EXPECT_LT(report.at("timing").at("steps"), 5 * 10'000);
}

TEST(HangingMutant, IsKilledThoughTheOriginalIsCutOffAtTimes) {
  // One run in 8 is cut off, and 73% of the mutant's.
  EXPECT_EQ(verdict_on("wait.sos", waiting, "0.5", "0.1", {"--max-steps", "3"}).at("status"),
            "killed");
}

TEST(StoredTrial, WithTimeoutsIsJudgedAnewAtAnotherLevel) {
  const TempFile model("wait.sos", waiting);
  const Words call = {
      "mutate",      model.path(),
      "--max-steps", "30",
      "--runs",      "12",
      "--mutants",   model.beside("faults/never.sos", replace_all(waiting, "0.5", "0.0"))};
  const Words store = {"--store", model.folder() + "/store.db"};
  for (const char* alpha : {"0.3", "0.001", "0.3"}) {
    const Words level = {"--alpha", alpha};
    EXPECT_EQ(without_timing(json_of(call + store + level)), without_timing(json_of(call + level)));
  }
}

}  // namespace
}  // namespace sosie::test
