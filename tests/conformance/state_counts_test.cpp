// The reachable states of other people's chains, against the numbers that the PRISM benchmark suite
// publishes in its models.csv files. SOSIE_DATA names the folder that holds markov/models.

#include <cstdlib>
#include <set>

#include "engine/simulated_model.hpp"

namespace sosie::test {
namespace {

std::size_t reachable_states(const std::string& file, const Words& settings,
                             engine::Executor executor) {
  const char* data = std::getenv("SOSIE_DATA");
  SimulatedModel model(
      content_of(std::string(data == nullptr ? "." : data) + "/markov/models/" + file), {},
      settings);
  const auto generator = model.plain(executor).open_successors();
  std::set<std::vector<std::uint64_t>> seen;
  std::vector<PackedState> open;
  const auto reach = [&](const Successor& successor) {
    if (const auto [entry, is_new] = seen.emplace(successor.state.begin(), successor.state.end());
        is_new) {
      open.emplace_back(*entry);
    }
    return true;
  };
  reach({generator->initial_state(), 1, ""});
  while (!open.empty()) {
    const PackedState state = open.back();
    open.pop_back();
    EXPECT_NE(generator->expand(state, reach), Expansion::failed);
  }
  return seen.size();
}

struct PublishedSize {
  std::string file;
  Words settings;
  std::size_t states = 0;
};

TEST(StateCounts, AreThePublishedOnes) {
  const std::vector<PublishedSize> sizes = {
      {"brp.prism", {"N=64,MAX=5"}, 5192},
      {"brp.jani", {"N=16,MAX=2"}, 677},
      {"cluster.prism", {"N=16"}, 10132},
      {"cluster.jani", {"N=8,T=1,t=1"}, 2772},
      {"crowds.prism", {"TotalRuns=5,CrowdSize=5"}, 8653},
      {"egl.prism", {"N=5,L=2"}, 33790},
      {"embedded.prism", {"MAX_COUNT=2"}, 3478},
      {"fms.prism", {"n=3"}, 6520},
      {"kanban.prism", {"t=2"}, 4600},
      {"leader_sync.5-4.prism", {}, 4244},
      {"leader_sync.4-3.jani", {}, 274},
      {"mapk_cascade.prism", {"N=2"}, 2172},
      {"polling.5.prism", {}, 240},
      {"tandem.jani", {"c=31,T=1,t=1"}, 2016},
  };
  for (const auto& [file, settings, states] : sizes) {
    for (const engine::Executor executor :
         {engine::Executor::automatic, engine::Executor::compile}) {
      EXPECT_EQ(reachable_states(file, settings, executor), states) << file;
    }
  }
}

}  // namespace
}  // namespace sosie::test
