// Campaigns on the real SUMO.

#include <csignal>

#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

const std::string city = project_path("examples/traffic/city.sumocfg");
const Words sampled = {"mutate",   project_path("examples/traffic/policy.xml"),
                       "--tests",  city,
                       "--sample", "24",
                       "--runs",   "5"};

TEST(PolicyCampaign, ReuseChangesNothingButTheWork) {
  const json shared = json_of(sampled);
  const json alone = json_of(sampled + Words{"--no-reuse", "-j", "3"});
  EXPECT_EQ(without_timing(shared), without_timing(alone));
  EXPECT_LT(shared.at("timing").at("steps"), alone.at("timing").at("steps"));
}

TEST(PolicyCampaign, SaysWhatBecameOfEachVersion) {
  const std::string policies =
      policies_of({"bus|1|bus|NV(WA)|G|0|0|WA|5|g", "help|2|ambulance|NV(ALL)|G|0|0|follow-all|5|g",
                   "jam|3|all|NV(EC)|G|7|5|EC|9|g"});
  const TempFile file("policy.xml", policies);
  const std::vector<std::array<std::string, 3>> versions = {
      {"idle", "<edge>WA", "<edge>NB"},
      {"alike", R"(NV(ALL)</formula><formula side="operator">G)",
       R"(2*NV(ALL)</formula><formula side="operator">G)"},
      {"slight", "<time>9", "<time>10"},
      {"closed", "<time>9</time><light>g", "<time>9000</time><light>r"},
      {"blinking", "</policySet>", policies_of({"free|0|all|1|E|1|0|all|9|y"}).substr(12)},
      {"lost", "NV(EC)", "NV(CE2)"}};
  for (const auto& [name, part, other] : versions) {
    static_cast<void>(file.beside("faults/" + name + ".xml", replace_all(policies, part, other)));
  }
  const json report =
      json_of({"mutate", file.path(), "--tests", city, "--mutants", file.folder() + "/faults"});
  std::map<std::string, json> found;
  for (const json& mutant : report.at("mutants")) {
    found[mutant.at("id")] = mutant;
  }
  EXPECT_EQ(found["idle"].at("survival"), "never fired");
  EXPECT_EQ(found["alike"].at("survival"), "never acted differently");
  EXPECT_EQ(found["slight"].at("survival"), "effect too small");
  EXPECT_EQ(found["closed"].at("trials")[0].at("end"), "timed out");
  EXPECT_EQ(found["blinking"].at("better"), true);
  EXPECT_EQ(found["lost"].at("status"), "invalid");
  EXPECT_EQ(report.at("score"), 0.4);
}

TEST(PolicyCampaign, AnotherMetricSeesWhatTheMeanOfAllHides) {
  const TempFile fault(
      "fault.xml", replace_all(content_of(sampled[1]), R"(target="ambulance")", R"(target="bus")"));
  const Words words = {"mutate", sampled[1], "--tests", city, "--mutants", fault.folder()};
  EXPECT_EQ(json_of(words).at("score"), 0);
  EXPECT_EQ(json_of(words + Words{"--metric", "travel-time:ambulance"}).at("score"), 1);
  EXPECT_THAT(sosie(words + Words{"--metric", "tram"}).messages,
              HasSubstr("no test has vehicles of the type or class `tram`"));
  // Three runs against nine give 2 / 220 at best, and have only 0.8 of alpha.
  EXPECT_THAT(sosie(words + Words{"--runs", "3"}).messages, HasSubstr("--runs 4 or more"));
}

TEST(PolicyCampaign, OneTimeoutKillsOnlyByThePapersCriterion) {
  const std::string policies = policies_of({"jam|3|all|NV(EC)|G|7|5|EC|9|g"});
  const TempFile file("policy.xml", policies);
  const Words call = {
      "mutate",
      file.path(),
      "--tests",
      city,
      "--mutants",
      file.beside("faults/closed.xml",
                  replace_all(policies, "<time>9</time><light>g", "<time>9000</time><light>r"))};
  const auto reason_with = [&](const Words& options) {
    return json_of(call + options).at("mutants").at(0).at("reason").get<std::string>();
  };
  // That five given runs of 40 are all among the mutant's ten has the probability 0.0004, and for
  // four it is 0.0023, which is more than a fifth of alpha.
  EXPECT_THAT(reason_with({}), HasSubstr("in city, 5 of the first"));
  EXPECT_THAT(reason_with({"--correction", "none"}), HasSubstr("in city, run "));
}

TEST(PolicyCampaign, ResumesAfterKillsAndLeavesNoProcess) {
  const TempFile store("store.db", "");
  int kills = 0;
  const json resumed = survive_kills(sampled + Words{"-j", "1"}, store.path(), kills);
  EXPECT_GT(kills, 0);
  EXPECT_EQ(without_timing(resumed), without_timing(json_of(sampled)));
  const Words stored = sampled + Words{"--store", store.path()};
  EXPECT_EQ(json_of(stored + Words{"--metric", "ambulance"}).at("timing").at("steps"), 0);
  EXPECT_EQ(without_timing(json_of(stored + Words{"--timeout", "1"})),
            without_timing(json_of(sampled + Words{"--timeout", "1"})));
}

class Mishap : public testing::TestWithParam<std::tuple<int, std::size_t, std::string>> {};

TEST_P(Mishap, CostsOneRunAndIsReported) {
  const auto& [signal, depth, words] = GetParam();
  Process process(sampled + Words{"--json", "-j", "1", "--patience", "1"});
  // The worker has a child for the job, which has one for a branch.
  std::vector<pid_t> line;
  ASSERT_TRUE(comes_true([&] { return (line = process.descendants()).size() > 2; }));
  kill(line[depth], signal);
  const Reply reply = process.finish();
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.messages, AllOf(HasSubstr(words), HasSubstr("made again")));
  EXPECT_EQ(without_timing(json::parse(reply.out)), without_timing(json_of(sampled)));
  EXPECT_TRUE(comes_true([&] { return std::ranges::none_of(line, is_running); }));
}

INSTANTIATE_TEST_SUITE_P(InSumo, Mishap,
                         testing::Values(std::tuple(SIGSEGV, 1, "SIGSEGV"),
                                         std::tuple(SIGKILL, 0, "SIGKILL"),
                                         std::tuple(SIGSTOP, 1, "hung")));

}  // namespace
}  // namespace sosie::test
