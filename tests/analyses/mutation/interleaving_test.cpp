// Groups of mutants whose runs take turns.

#include <fmt/core.h>

#include <numeric>

#include "campaigns.hpp"
#include "subjects/model/mutant_groups.hpp"

namespace sosie::test {
namespace {

using subjects::OpenJob;
using subjects::SharedWork;
using Groups = std::vector<std::vector<std::size_t>>;

TEST(MutantGroups, KeepToOneBatchAndToLittleMemory) {
  const SharedWork small{.patch = engine::Patch{.cells = 100}};
  const SharedWork large{.patch = engine::Patch{.cells = 10'000'000}};
  const SharedWork unlike;
  const std::vector<OpenJob> jobs = {{0, &small, 9},  {0, &small, 9}, {0, &large, 9},
                                     {0, &unlike, 9}, {0, &small, 9}, {1, &small, 2},
                                     {1, &small, 2},  {1, &small, 2}};
  EXPECT_EQ(subjects::groups_of(jobs, 1), (Groups{{0, 1}, {5, 6}, {2}, {7}, {3}, {4}}));
}

TEST(MutantGroups, AreSmallIfRunsOrTrialsAreLong) {
  EXPECT_GT(subjects::largest_group_for(1000, 0.04), 10);
  EXPECT_EQ(subjects::largest_group_for(10, 0.04), 1);
  EXPECT_EQ(subjects::largest_group_for(100'000, 4), 1);
  EXPECT_EQ(subjects::largest_group_for(1000, infinity), 1);
}

TEST(MutantGroups, ShrinkTowardsTheEndWithSeveralThreads) {
  const SharedWork small{.patch = engine::Patch{.cells = 100}};
  const std::vector<OpenJob> jobs(200, {0, &small, 64});
  const Groups groups = subjects::groups_of(jobs, 2);
  EXPECT_GT(groups.front().size(), 1);
  EXPECT_EQ(groups.back().size(), 1);
  std::vector<std::size_t> taken;
  for (const std::vector<std::size_t>& group : groups) {
    taken.insert(taken.end(), group.begin(), group.end());
  }
  std::vector<std::size_t> all(jobs.size());
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(taken, all);
}

// The versions change different routines, and their trials end at different runs in each test.
TEST(InterleavedTrials, EndAsEachWouldAlone) {
  const auto text_with = [](const char* hit, const char* rare, int start) {
    return fmt::format(R"(environment {{ var hits = 0; var n = 0; init {{ n = {2}; }} }}
      system Archer(skill = 0.5) {{ step {{ if uniform(0, 1) < {0} {{ hits += 1; }} }} }}
      system Judge {{ step {{ if uniform(0, 1) < {1} {{ n = div(1, n); }} }} }}
      constituents {{ archer: Archer; judge: Judge; }} ticks 1;
      goal hit: P=? [ F hits > 0 and n >= 0 ];)",
                       hit, rare, start);
  };
  const TempFile model("archer.sos", text_with("skill", "0.0", 0));
  const std::map<std::string, std::string> versions = {
      {"blind", text_with("skill * 0.0", "0.0", 0)},
      {"capped", text_with("min(skill, 0.5)", "0.0", 0)},
      {"fails_late", text_with("skill", "0.02", 0)},
      {"harmless", text_with("skill", "0.02", 1)},
      {"sure", text_with("skill + 1.0", "0.0", 0)}};
  for (const auto& [name, text] : versions) {
    static_cast<void>(model.beside("faults/" + name + ".sos", text));
  }
  const Words call = {
      "mutate",    model.path(),
      "--mutants", model.folder() + "/faults",
      "--tests",   model.beside("tests.csv", "name,archer.skill\nfair,0.5\ngood,0.9\n"),
      "--runs",    "400",
      "--engine",  "compile",
      "-j",        "1"};
  const json shared = json_of(call);
  std::vector<Words> killers;
  for (const json& mutant : shared.at("mutants")) {
    killers.push_back(mutant.at("killed_by").get<Words>());
  }
  const Words both = {"fair", "good"};
  EXPECT_EQ(killers, (std::vector<Words>{both, {"good"}, both, {}, both}));
  EXPECT_EQ(without_timing(shared), without_timing(json_of(call + Words{"--no-reuse"})));
}

}  // namespace
}  // namespace sosie::test
