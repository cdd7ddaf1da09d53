// The solver against all inputs in turn, and the simulator of tests against the automata.

#include <fmt/core.h>

#include <map>

#include "campaigns.hpp"
#include "subjects/energy/architectures.hpp"
#include "subjects/energy/mutant_checker.hpp"
#include "subjects/energy/operators.hpp"

namespace sosie::test {
namespace {

using energy::solver::Answer;

std::vector<energy::Stimulus> all_stimuli(const energy::Architecture& architecture) {
  const energy::Moments moments = moments_of(architecture, architecture.testing.samples);
  std::vector<energy::Stimulus> all = {{moments, energy::InputValues(moments.changes.size())}};
  for (std::size_t change = 0; change < moments.changes.size(); ++change) {
    for (const energy::Input& input : architecture.inputs) {
      for (const energy::Stimulus& begun : std::exchange(all, {})) {
        for (std::int64_t value = input.low; value <= input.high; ++value) {
          all.emplace_back(begun).values[change].push_back(value);
        }
      }
    }
  }
  return all;
}

/// The paper's criterion.
bool tells_apart(const energy::Response& original, const energy::Response& mutant,
                 const energy::SignalThreshold& threshold) {
  if (original.fault || mutant.fault) {
    return !original.fault;
  }
  const double limit = threshold.amount * (threshold.is_relative ? original.energy.back() : 1);
  return !std::ranges::equal(original.energy, mutant.energy, [&](double one, double other) {
    return std::fabs(one - other) <= limit + 1e-9;
  });
}

/// Counts the mutants that `no` input kills, and that `some` do, which may be `few`.
void compare_with_enumeration(std::uint64_t seed, std::map<std::string, int>& counts) {
  const auto [model, side] = random_architecture(seed, /*with_faults=*/seed % 3 == 0);
  SCOPED_TRACE(side);
  Sources sources;
  std::vector<Diagnostic> warnings;
  const energy::LoadedArchitecture design =
      energy::read_design(sources.add("m.eaxml", model), &sources.add("m.toml", side), warnings);
  const energy::Architecture& original = design.architecture;
  const energy::SignalThreshold threshold =
      original.testing.threshold.value_or(energy::SignalThreshold{});
  const std::vector<energy::Stimulus> stimuli = all_stimuli(original);
  energy::Replayer right(original);
  std::vector<energy::Response> expected(stimuli.size());
  std::ranges::transform(stimuli, expected.begin(),
                         [&](const auto& one) { return right.run(one); });

  const std::atomic<bool> never = false;
  for (const auto& mutant :
       mutants_of(original, *design.side_file, mutation::ReplacementValues({}))) {
    const energy::Version version = read_version(text_of(mutant), design);
    energy::Replayer wrong(version.architecture);
    std::size_t kills = 0;
    for (std::size_t at = 0; at < stimuli.size(); ++at) {
      kills += tells_apart(expected[at], wrong.run(stimuli[at]), threshold) ? 1U : 0U;
    }
    const auto [answer, values, obstacle, unused_moments] = energy::solver::find_difference(
        original, version.architecture, threshold, stimuli.front(), {50'000'000, never});
    ASSERT_EQ(answer, kills > 0 ? Answer::yes : Answer::no)
        << obstacle << seed << mutant.repairs[0].text;
    if (kills > 0) {
      const energy::Stimulus found{stimuli.front().moments, values};
      EXPECT_THAT(stimuli, testing::Contains(found));
      EXPECT_TRUE(tells_apart(right.run(found), wrong.run(found), threshold));
    }
    ++counts[kills == 0 ? "no" : "some"];
    counts["few"] += kills > 0 && kills < stimuli.size() / 4 ? 1 : 0;
  }
}

TEST(Solver, AgreesWithEnumeration) {
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    compare_with_enumeration(seed, counts);
  }
  EXPECT_GT(counts["no"], 0);
  EXPECT_GT(counts["some"], 0);
}

TEST(SlowSolver, AgreesWithEnumerationOnManyArchitectures) {
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 4; seed < 120; ++seed) {
    compare_with_enumeration(seed, counts);
  }
  EXPECT_GT(counts["no"], 200);
  EXPECT_GT(counts["some"], 200);
  EXPECT_GT(counts["few"], 30);
  fmt::print("{} equivalent, {} not, {} killed by few inputs\n", counts["no"], counts["some"],
             counts["few"]);
}

/// A trace has the inputs and the energy, and so is a test.
void expect_replay_of_export(const std::string& model, const std::string& seed) {
  const TempFile exported("export.xml", "");
  ASSERT_EQ(sosie({"convert", model, "-o", exported.path()}).status, 0);
  const Reply trace = sosie({"simulate", exported.path(), "--csv", "--seed", seed});
  ASSERT_EQ(trace.status, 0) << trace.messages;
  const Reply reply = sosie(
      {"test", exported.beside("trace.csv", trace.out), "--against", model, "--threshold", "0"});
  EXPECT_EQ(reply.status, 0) << reply.out << reply.messages;
}

TEST(Replay, GivesTheSignalOfTheExportForArchitecturesAndTheirMutants) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const auto [model, side] = random_architecture(seed, /*with_faults=*/false);
    SCOPED_TRACE(side);
    const TempFile side_file("model.toml", side);
    const std::string path = side_file.beside("model.eaxml", model);
    expect_replay_of_export(path, "0");
    for (const char* op : {"ERO", "PRO", "ETO", "CRO", "CIO", "TRO"}) {
      const auto mutants = json_of({"mutate", path, "--list", "--operators", op})["mutants"];
      const std::string mutant = side_file.folder() + "/mutant.eaxml";
      if (!mutants.empty()) {
        const std::string id = mutants[seed % mutants.size()]["id"];
        ASSERT_EQ(sosie({"mutate", path, "--show", id, "-o", mutant}).status, 0);
        expect_replay_of_export(mutant, std::to_string(seed));
      }
    }
  }
}

TEST(Replay, GivesTheSignalOfTheExportForTheExample) {
  for (const char* seed : {"1", "2", "3"}) {
    expect_replay_of_export(project_path("examples/brake/brake.eaxml"), seed);
  }
}

}  // namespace
}  // namespace sosie::test
