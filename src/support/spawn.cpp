#include "support/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string_view>
#include <system_error>

namespace sosie::spawn {
namespace {

[[noreturn]] void fail_to_start(int error, const std::string& what = "a process") {
  throw std::system_error(error, std::generic_category(), "cannot start " + what);
}

/// The list ends with a null pointer, as `exec` needs it.
std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& variables) {
  std::vector<std::string> environment = variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::string_view(*entry).find('=') + 1);
    if (std::ranges::none_of(variables,
                             [&](const std::string& own) { return own.starts_with(name); })) {
      environment.emplace_back(*entry);
    }
  }
  return environment;
}

void add_actions(const Command& command, posix_spawn_file_actions_t& actions) {
  for (const auto& [theirs, ours] : command.redirections) {
    if (ours == null_device) {
      const int mode = theirs == STDIN_FILENO ? O_RDONLY : O_WRONLY;
      posix_spawn_file_actions_addopen(&actions, theirs, "/dev/null", mode, 0);
    } else {
      posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    }
  }
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
}

}  // namespace

Channel pipe_from_child() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    fail_to_start(errno);
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Channel pipe_to_child() {
  Channel channel = pipe_from_child();
  std::swap(channel.ours, channel.theirs);
  return channel;
}

Channel socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to_start(errno);
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

pid_t program(const Command& command) {
  std::vector<std::string> words = command.words;
  std::vector<std::string> environment = environment_with(command.variables);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  add_actions(command, actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  const int error = posix_spawnp(&process, words.front().c_str(), &actions, &attributes,
                                 pointers_to(words).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    fail_to_start(error, words.front());
  }
  return process;
}

pid_t copy(const std::function<void()>& work) {
  const pid_t process = fork();
  if (process < 0) {
    fail_to_start(errno);
  }
  if (process == 0) {
    // An exception must not unwind into the caller's frames, which belong to the original.
    [&]() noexcept { work(); }();
    _exit(0);
  }
  setpgid(process, process);
  return process;
}

int reap(pid_t process) noexcept {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace sosie::spawn
