// The CPU time that the leader spends on one call to another rank, by the size of the reply.

#include <fmt/core.h>

#include <ctime>

#include "runs/parallel.hpp"
#include "runs/ranks/follower.hpp"
#include "runs/ranks/launch.hpp"
#include "runs/ranks/rank_pool.hpp"

namespace {

using namespace sosie;

void lead(ranks::Transport& transport) {
  constexpr std::size_t calls = 20'000;
  constexpr int calls_at_once = 64;
  ranks::RankPool rank_pool(transport);
  rank_pool.begin("", 1);
  fmt::print("| Bytes of a reply | The leader's CPU microseconds for a call |\n|--:|--:|\n");
  for (const int bytes : {100, 10'000, 100'000}) {
    const std::clock_t start = std::clock();
    in_parallel(calls, calls_at_once, [&](std::size_t /*call*/) {
      rank_pool.call(
          1, std::to_string(bytes), [](const std::string& /*reply*/) {}, [] { return false; });
    });
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    fmt::print("| {} | {:.0f} |\n", bytes, 1e6 * seconds / calls);
  }
}

}  // namespace

int main() {
  const std::unique_ptr<ranks::Transport> transport = ranks::join_launched_job();
  if (!transport) {
    fmt::print(stderr, "start it with mpirun -n 2\n");
    return 2;
  }
  if (transport->rank() == 0) {
    lead(*transport);
    return 0;
  }
  ranks::follow(*transport, [](const std::string& /*greeting*/) {
    return ranks::Offer{
        [](const std::string& bytes, const ranks::Say& say, const std::atomic<bool>& /*stop*/) {
          say(std::string(std::stoul(bytes), ' '));
        }};
  });
}
