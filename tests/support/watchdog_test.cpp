#include "support/watchdog.hpp"

#include <unistd.h>

#include <array>

#include "harness.hpp"
#include "support/spawn.hpp"

namespace sosie::test {
namespace {

/// Starts a script in a group that the watchdog is not told of, so that only its variable marks it.
/// The script does `again` until a file appears, which it does after the watchdog has ended.
bool outlives_watchdog(const std::string& again) {
  const TempFile script("again.sh",
                        "[ -e stop ] && { printf s; exit; }\n"
                        "[ $# = 0 ] && printf r\n" +
                            again);
  spawn::Channel output = spawn::pipe_from_child();
  std::array<char, 1> letter{};
  pid_t first = 0;
  {
    const Watchdog watchdog;
    first = spawn::program({.words = {"sh", script.path()},
                            .redirections = {{STDOUT_FILENO, output.theirs.number()}},
                            .folder = script.folder(),
                            .variables = {watchdog.variable()}});
    output.theirs = {};
    EXPECT_EQ(read(output.ours.number(), letter.data(), 1), 1);
  }
  std::ignore = script.beside("stop", "");
  const bool has_answered = read(output.ours.number(), letter.data(), 1) != 0;
  spawn::reap(first);
  return has_answered;
}

TEST(Watchdog, KillsAProcessThatIsInExec) {
  for (int round = 0; round < 30; ++round) {
    ASSERT_FALSE(outlives_watchdog("exec sh again.sh later\n")) << round;
  }
}

TEST(Watchdog, KillsTheChildOfAProcessThatEndsDuringTheSearch) {
  for (int round = 0; round < 5; ++round) {
    ASSERT_FALSE(outlives_watchdog("sh again.sh later &\n")) << round;
  }
}

}  // namespace
}  // namespace sosie::test
