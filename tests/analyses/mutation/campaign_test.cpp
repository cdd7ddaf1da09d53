// What all campaigns share, on a model whose kills can be worked out by hand.

#include <bit>
#include <csignal>
#include <random>

#include "analyses/mutation/subset.hpp"
#include "campaigns.hpp"
#include "formats/xml/document.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

constexpr const char* gate = R"(const load = 0;
environment {
  var open = false;
  var unused = 0;
  step {
    open = load > 5;
    unused = 7;
  }
}
ticks 1;
goal opens: P=? [ F open ];
)";
constexpr int rule_line = 6;

class Campaign : public testing::Test {
 protected:
  [[nodiscard]] Words call(const Words& options = {}) const {
    return Words{"mutate", model.path(), "--tests", tests, "--runs", "20"} + options;
  }
  [[nodiscard]] json run(const Words& options = {}) const { return json_of(call(options)); }

  TempFile model{"gate.sos", gate};
  std::string tests = model.beside("tests.csv", "name,load\nlow,1\nedge,5\nhigh,8\ntop,9\n");
  std::string store = model.folder() + "/store.db";
};

TEST_F(Campaign, HasTheKillMatrixOfTheRule) {
  const json report = run();
  const std::map<std::string, Words> killers = {{">=", {"edge"}},
                                                {"!=", {"low"}},
                                                {"==", {"edge", "high", "top"}},
                                                {"0", {"low", "edge"}},
                                                {"4", {"edge"}},
                                                {"2", {"edge"}},
                                                {"6", {}},
                                                {"10", {"high", "top"}}};
  for (const auto& [after, expected] : killers) {
    const json mutant = mutant_with(report, rule_line, after);
    EXPECT_EQ(mutant.at("killed_by"), json(expected)) << after;
    EXPECT_EQ(mutant.at("status"), expected.empty() ? "survived" : "killed");
  }
  EXPECT_EQ(mutant_with(report, rule_line, "6").at("survival"), "never acted differently");
  EXPECT_EQ(mutant_with(report, rule_line, "4").at("better"), true);
  EXPECT_EQ(mutant_with(report, rule_line, "10").at("better"), false);
  EXPECT_EQ(mutant_with(report, 7, "8").at("survival"), "not observed");
  EXPECT_EQ(report.at("subset").size(), 3);
}

TEST_F(Campaign, ScoresOnlyWhatItHasJudged) {
  // Four of the five mutants of the 5 are killed, and none of the seven that no goal observes.
  const json report = run({"--operators", "ncr"});
  EXPECT_EQ(report.at("score"), 4.0 / 12);
  EXPECT_EQ(
      report.at("tests")[1],
      json::parse(
          R"({"name": "edge", "score": 0.25, "kills": 3, "sole_kills": 2, "subsumes": ["low"]})"));
  EXPECT_EQ(sosie(call({"--operators", "NCR", "--min-score", "33"})).status, 0);
  EXPECT_EQ(sosie(call({"--operators", "NCR", "--min-score", "34%"})).status, 1);
  EXPECT_EQ(run({"--operators", "NCR", "--exclude", mutant_with(report, rule_line, "6").at("id")})
                .at("score"),
            4.0 / 11);
  // 0 becomes 2 and 7, 5 becomes 7, and 7 becomes 9.
  EXPECT_EQ(run({"--operators", "NCR", "--values", "x+2,7"}).at("counts").at("survived"), 4);
}

TEST_F(Campaign, ASampleIsPartOfTheWhole) {
  const json whole = run();
  const json half = run({"--sample", "50%"});
  EXPECT_EQ(half.at("drawn"), (whole.at("drawn").get<int>() + 1) / 2);
  EXPECT_LT(half.at("low"), half.at("high"));
  EXPECT_THAT(half.at("mutants").get<std::vector<json>>(),
              testing::IsSubsetOf(whole.at("mutants").get<std::vector<json>>()));
  EXPECT_NE(half.at("mutants"), run({"--sample", "50%", "--seed", "1"}).at("mutants"));
  EXPECT_THAT(sosie(call({"--sample", "1", "--min-score", "50"})).out,
              HasSubstr("at least 50%: undecided"));
}

TEST_F(Campaign, IdsOutliveEditsElsewhere) {
  const json before = mutant_with(run({"--list"}), rule_line, ">=");
  static_cast<void>(model.beside(
      "gate.sos", replace_all(gate, "step {", "step {\n// Another rule.\nopen = load > 9;")));
  EXPECT_EQ(mutant_with(run({"--list"}), rule_line + 2, ">=").at("id"), before.at("id"));
}

TEST_F(Campaign, EachDiffIsAPatchThatGivesTheShownFile) {
  const std::string shown = model.folder() + "/shown.sos";
  const json listed = run({"--list"});
  for (const json& mutant : listed.at("mutants")) {
    const Reply reply = sosie(call({"--show", mutant.at("id"), "-o", shown}));
    const std::string patched =
        output_of("patch -s -o - " + model.path() + " " + model.beside("patch", reply.out));
    EXPECT_EQ(patched, content_of(shown));
    EXPECT_NE(patched, gate);
  }
}

TEST_F(Campaign, JudgesTheUsersOwnVersions) {
  const std::map<std::string, std::string> versions = {
      {"late", "load > 8"},
      {"later", "load > 8 /* again */"},
      {"broken", "load >"},
      {"same", "load  >  5"},
      {"unsafe", "div(1, 9 - load) < 9 and load > 5"}};
  for (const auto& [name, rule] : versions) {
    static_cast<void>(model.beside("faults/" + name + ".sos", replace_all(gate, "load > 5", rule)));
  }
  const json report = run({"--mutants", model.folder() + "/faults"});
  Words found;
  for (const json& mutant : report.at("mutants")) {
    found.push_back(json{mutant.at("id"), mutant.at("status"), mutant.at("killed_by"),
                         mutant.at("duplicate_of")}
                        .dump());
  }
  EXPECT_THAT(found,
              ElementsAre(R"(["broken","invalid",[],null])", R"(["late","killed",["high"],null])",
                          R"(["later","invalid",[],"late"])", R"(["same","equivalent",[],null])",
                          R"(["unsafe","killed",["top"],null])"));
}

TEST_F(Campaign, WritesJunitAndTheMatrix) {
  const std::string junit = model.folder() + "/junit.xml";
  const Reply reply = sosie(call({"--operators", "ROR,NCR", "--csv", "--junit", junit}));
  EXPECT_THAT(reply.out, AllOf(HasSubstr("reason,low,edge,high,top\n"), HasSubstr(",0,1,1,1\n")));
  const Source source{junit, content_of(junit)};
  const xml::Element suite = xml::read(source).children.at(0);
  EXPECT_EQ(suite.required_attribute("failures").raw, "8");
  EXPECT_EQ(std::ranges::count_if(
                suite.children,
                [](const xml::Element& test) { return test.child("failure") != nullptr; }),
            8);
  const std::string other = model.beside("network.xml", "<net/>");
  EXPECT_THAT(sosie(call({"--junit", other})).messages, HasSubstr("not replaced"));
}

TEST_F(Campaign, RefusesSettingsUnderWhichNothingCouldBeKilled) {
  // Nine pairs give 2 / 2^9 at best, which is over 0.01 / 4.
  const Reply reply = sosie({"mutate", model.path(), "--tests", tests, "--runs", "9"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.messages, HasSubstr("--runs 10 or more"));
  EXPECT_THAT(sosie(call({"--max-steps", "0"})).messages, HasSubstr("every run of the original"));
}

TEST_F(Campaign, RerunsOnlyWhatHasChanged) {
  const Words stored = {"--store", store};
  const json first = run(stored);
  static_cast<void>(model.beside(
      "gate.sos", replace_all(gate, "unused = 7;", "unused = 8;  // no goal reads it")));
  EXPECT_EQ(run(stored).at("timing").at("steps"), 0);
  static_cast<void>(model.beside("tests.csv", "name,load\nlow,2\nedge,5\nhigh,8\ntop,9\n"));
  const json changed = run(stored);
  EXPECT_EQ(changed.at("timing").at("steps"), first.at("timing").at("steps").get<int>() / 4);
  EXPECT_EQ(without_timing(changed), without_timing(run()));
  EXPECT_EQ(run(stored + Words{"--seed", "1"}).at("timing").at("stored_runs"), 0);
}

TEST_F(Campaign, LeavesAStoreThatIsNotItsOwn) {
  const auto expect_refusal = [&](const Words& words, const std::string& cause) {
    const std::string before = content_of(store);
    const Reply reply = sosie(words + Words{"--store", store});
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.messages, AllOf(HasSubstr(store), HasSubstr(cause)));
    EXPECT_EQ(content_of(store), before);
  };
  ASSERT_EQ(sosie(call({"--store", store})).status, 0);
  expect_refusal({"mutate", model.beside("other.sos", gate)}, "another subject");
  output_of("sqlite3 " + store + " 'UPDATE campaign SET sampling = 99'");
  expect_refusal(call(), "sampling 99");
  output_of("sqlite3 " + store + " 'PRAGMA user_version = 99'");
  expect_refusal(call(), "format 99");
  static_cast<void>(model.beside("store.db", gate));
  expect_refusal(call(), "no store of Sosie");
}

TEST_F(Campaign, UsesNoResultOfAnEarlierSampling) {
  ASSERT_EQ(sosie(call({"--store", store})).status, 0);
  output_of("sqlite3 " + store +
            " 'UPDATE campaign SET sampling = 0; UPDATE results SET sampling = 0'");
  EXPECT_EQ(run({"--store", store}).at("timing").at("stored_runs"), 0);
}

const Words firefighters = {"mutate", project_path("examples/firefighters/directed.sos"), "--runs",
                            "100"};

TEST(SlowStore, ACampaignThatIsKilledEndsAsAnUnbrokenOne) {
  const TempFile store("store.db", "");
  int kills = 0;
  const json resumed =
      survive_kills(firefighters + Words{"--engine", "interpret", "-j", "1"}, store.path(), kills);
  EXPECT_GT(kills, 0);
  EXPECT_EQ(without_timing(resumed), without_timing(json_of(firefighters)));
}

TEST(SlowStore, AFullDiskLosesNothing) {
  const TempFile store("store.db", "");
  const Words stored = firefighters + Words{"--store", store.path()};
  const json part = json_of(stored + Words{"--sample", "10"});
  const Reply full =
      Process(stored, "ulimit -f " + std::to_string(store.content().size() / 1024 + 4)).finish();
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.messages, AllOf(HasSubstr(store.path()), HasSubstr("make room")));
  EXPECT_EQ(json_of(stored + Words{"--sample", "10"}).at("timing").at("steps"), 0);
  EXPECT_EQ(without_timing(json_of(stored)), without_timing(json_of(firefighters)));
}

TEST(SmallestSubset, IsAsSmallAsAnyThatTryingAllFinds) {
  constexpr unsigned tests = 9;
  std::mt19937 source(0);
  for (int round = 0; round < 100; ++round) {
    std::vector<unsigned> masks(source() % 25);
    std::vector<std::vector<std::size_t>> killers;
    for (unsigned& mask : masks) {
      mask = static_cast<unsigned>(source() % (1U << tests));
      mask &= static_cast<unsigned>(source());
      killers.emplace_back();
      for (unsigned test = 0; test < tests; ++test) {
        killers.back().insert(killers.back().end(), mask >> test & 1U, test);
      }
    }
    const auto kills_all = [&](unsigned subset) {
      return std::ranges::all_of(masks,
                                 [&](unsigned mask) { return mask == 0 || (mask & subset) != 0; });
    };
    int fewest = tests;
    for (unsigned subset = 0; subset < 1U << tests; ++subset) {
      fewest = kills_all(subset) ? std::min(fewest, std::popcount(subset)) : fewest;
    }
    unsigned found = 0;
    for (const std::size_t test : mutation::smallest_subset(killers).tests) {
      found |= 1U << test;
    }
    EXPECT_TRUE(kills_all(found));
    EXPECT_EQ(std::popcount(found), fewest);
  }
}

}  // namespace
}  // namespace sosie::test
