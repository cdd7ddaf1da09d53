#include <csignal>

#include "campaigns.hpp"
#include "support/text.hpp"

namespace sosie::test {
namespace {

/// These ranks stay on this machine, whatever its cores and its user.
std::string launcher(int ranks) {
  return "mpirun --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader "
         "--mca oob_tcp_if_include lo -n " +
         std::to_string(ranks);
}

json json_on(int ranks, const Words& words) {
  const Reply reply = Process(words + Words{"--json"}, ":", launcher(ranks)).finish();
  EXPECT_EQ(reply.status, 0) << reply.messages;
  return json::parse(reply.out);
}

void expect_same_on_any_ranks(const Words& words) {
  const json alone = without_timing(json_of(words));
  for (const int ranks : {1, 2, 4}) {
    const json report = json_on(ranks, words);
    EXPECT_EQ(without_timing(report), alone) << ranks;
    EXPECT_EQ(report["timing"]["handed_out"] > 0, ranks > 1);
  }
}

const std::string rescue = project_path("examples/rescue/rescue.sos");
const Words on_traffic = {"mutate",   project_path("examples/traffic/policy.xml"),
                          "--tests",  project_path("examples/traffic/city.sumocfg"),
                          "--sample", "16",
                          "--runs",   "5"};

TEST(Mpirun, AnEstimate) {
  expect_same_on_any_ranks({"check", rescue});
}

TEST(Mpirun, ASequentialTest) {
  expect_same_on_any_ranks({"check", rescue, "-p", "P>=0.78 [ F<=130 rescued > 80 ]"});
}

TEST(Mpirun, ALocalization) {
  expect_same_on_any_ranks({"localize", rescue, "--set", "robot[3].rate=0.5"});
}

TEST(Mpirun, AProgramThatEachRankBuilds) {
  const Words words = {"check", project_path("examples/java/tsunami.toml"), "--runs", "1000"};
  const json report = json_on(2, words);
  EXPECT_EQ(without_timing(report), without_timing(json_of(words)));
  EXPECT_GT(report["timing"]["handed_out"], 0);
}

TEST(Mpirun, ACampaignOnSumo) {
  expect_same_on_any_ranks(on_traffic);
}

TEST(Mpirun, ACampaignResumesAfterARankIsKilled) {
  const TempFile home("home", "");
  const std::string store = home.folder() + "/store.db";
  const Words words = on_traffic + Words{"--store", store, "--json"};
  const auto results = [&] {
    return std::stoi(output_of("(sqlite3 -readonly -cmd '.timeout 9000' " + shell_word(store) +
                               " 'SELECT count(*) FROM results' || echo 0)"));
  };
  Process job(words, ":", launcher(3));
  // Those of the original come first, so the mutants are still to be handed out.
  ASSERT_TRUE(comes_true([&] { return results() > 0; }));
  const std::vector<pid_t> processes = job.descendants();
  const auto victim = std::ranges::find_if(processes, [](pid_t process) {
    return content_of("/proc/" + std::to_string(process) + "/environ")
               .find("OMPI_COMM_WORLD_RANK=2") != std::string::npos;
  });
  ASSERT_NE(victim, processes.end());
  kill(*victim, SIGKILL);
  const Reply ended = job.finish();
  EXPECT_NE(ended.status, 0);
  // The leader reports only once it has saved. By then mpirun may pass on just the beginning.
  EXPECT_THAT(ended.out, testing::ContainsRegex(R"("unknown": [1-9])"));
  EXPECT_TRUE(comes_true([&] { return std::ranges::none_of(processes, is_running); }));
  const int saved = results();

  const json resumed = json_on(2, on_traffic + Words{"--store", store});
  EXPECT_GE(resumed["timing"]["stored_runs"], saved);
  EXPECT_EQ(without_timing(resumed), without_timing(json_of(on_traffic)));
}

}  // namespace
}  // namespace sosie::test
