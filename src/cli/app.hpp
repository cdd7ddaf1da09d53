#pragma once

#include <atomic>
#include <ostream>
#include <string>
#include <vector>

namespace sosie::ranks {
class RankPool;
class Transport;
}  // namespace sosie::ranks

namespace sosie::cli {

namespace exit_status {

constexpr int success = 0;
constexpr int goal_not_met = 1;
constexpr int wrong_input = 2;
constexpr int run_failed = 3;
constexpr int interrupted = 130;

}  // namespace exit_status

/// Where the program's output goes, and how it is told to stop.
struct Console {
  std::ostream& out;
  std::ostream& messages;
  const std::atomic<bool>& interrupt;
  bool is_terminal = false;  ///< whether `messages` goes to a terminal
  ranks::RankPool* rank_pool = nullptr;
};

/// The whole program, given the words after its name. Returns its exit status.
int run(const std::vector<std::string>& words, const Console& console);

/// The same, as one of several ranks. Only the first prints, and the others end with `success`.
int run_as_rank(const std::vector<std::string>& words, Console console,
                ranks::Transport& transport);

}  // namespace sosie::cli
