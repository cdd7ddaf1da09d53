#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "support/descriptor.hpp"

/// The one place where processes are started. Each leads a process group of its own, so Ctrl-C does
/// not reach it, and one signal ends it with its children. All that can fail here throws
/// `std::system_error`. Most callers want `ProcessGroup`, which also sees to the end of a process.
namespace sosie::spawn {

/// The two ends of a pipe or of a pair of sockets. No program inherits them unless it is given one.
struct Channel {
  Descriptor ours;
  Descriptor theirs;
};

Channel pipe_to_child();
Channel pipe_from_child();
Channel socket_pair();

/// Stands for `/dev/null` in a `Redirection`.
constexpr int null_device = -1;

/// The new process has our descriptor `ours` under the number `theirs`.
struct Redirection {
  int theirs = 0;
  int ours = null_device;
};

struct Command {
  /// The first is a path, or a name to look up on the PATH.
  std::vector<std::string> words;
  std::vector<Redirection> redirections = {};
  /// The working directory; empty for the current one.
  std::string folder = {};
  /// Settings of the form `NAME=VALUE`, which add to our environment or override it.
  std::vector<std::string> variables = {};
};

/// Starts a program, and returns its process id, which is also that of its group.
pid_t program(const Command& command);

/// Starts a copy of this process, which calls `work` and exits.
pid_t copy(const std::function<void()>& work);

/// Waits for the end of a child, frees its process id, and returns its status as `waitpid` does.
int reap(pid_t process) noexcept;

}  // namespace sosie::spawn
