#include "support/process.hpp"

#include <poll.h>
#include <unistd.h>

#include <system_error>

#include "harness.hpp"
#include "support/child.hpp"
#include "support/interrupted.hpp"

namespace sosie::test {
namespace {

/// Whether all processes that have the other end of the pipe are gone, or go within a minute.
bool is_hung_up(const Descriptor& pipe) {
  pollfd watched{pipe.number(), 0, 0};
  return poll(&watched, 1, 60'000) == 1 && (watched.revents & POLLHUP) != 0;
}

TEST(ProcessGroup, TellsHowItsProgramEnded) {
  const auto end_of = [](const std::string& script, std::chrono::milliseconds grace) {
    return describe_end(ProcessGroup({.words = {"sh", "-c", script}}).stop(grace));
  };
  EXPECT_EQ(end_of("exit 3", std::chrono::minutes(1)), "ended with status 3");
  EXPECT_EQ(end_of("kill -TERM $$", std::chrono::minutes(1)), "was killed by SIGTERM");
  EXPECT_EQ(end_of("sleep 100", std::chrono::milliseconds(5)), "was killed by SIGKILL");
}

TEST(ProcessGroup, EndsWhatItsProgramHasLeftRunning) {
  spawn::Channel pipe = spawn::pipe_from_child();
  ProcessGroup process({.words = {"sh", "-c", "sleep 100 &"},
                        .redirections = {{STDOUT_FILENO, pipe.theirs.number()}}});
  pipe.theirs.close();
  EXPECT_EQ(process.stop(std::chrono::minutes(1)), 0);
  EXPECT_TRUE(is_hung_up(pipe.ours));
}

TEST(ProcessGroup, ThrowsIfThereIsNoSuchProgram) {
  EXPECT_THROW(ProcessGroup({.words = {"/no/such/program"}}), std::system_error);
}

TEST(ProcessGroup, GetsItsFolderAndVariables) {
  Child child({.words = {"sh", "-c", "echo $(pwd -P) $HOME"},
               .folder = "/",
               .variables = {"HOME=elsewhere"}},
              never_set);
  EXPECT_EQ(child.read_line(Child::deadline_in(60)), "/ elsewhere");
}

TEST(ProcessGroup, FiltersATextOrGivesNothing) {
  const std::string more_than_a_pipe_holds(200'000, 'a');
  EXPECT_TRUE(filtered_through({"tr", "a", "b"}, more_than_a_pipe_holds, 60) ==
              std::string(200'000, 'b'));
  EXPECT_EQ(filtered_through({"sh", "-c", "echo half; exit 1"}, "", 60), std::nullopt);
  EXPECT_EQ(filtered_through({"sleep", "100"}, "", 0.01), std::nullopt);
  EXPECT_EQ(filtered_through({"/no/such/program"}, "", 60), std::nullopt);
}

}  // namespace
}  // namespace sosie::test
