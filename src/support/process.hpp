#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "support/spawn.hpp"

namespace sosie {

/// A running program with its process group. The group is killed when this is destroyed, or by the
/// cleanup if Sosie ends first.
class ProcessGroup {
 public:
  /// Enough for a program of ours to end once it has no more input.
  static constexpr std::chrono::milliseconds usual_grace{2000};

  /// Throws `std::system_error` if it cannot be started.
  explicit ProcessGroup(const spawn::Command& command);
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup() { stop(); }

  /// The program's status in the form of `waitpid`, or nothing while it runs.
  std::optional<int> status();
  /// Gives the program so long to end by itself, kills what is left of its group, and returns the
  /// program's status. Further calls return the same.
  int stop(std::chrono::milliseconds grace = {});

 private:
  /// It is 0 once the program has been reaped.
  pid_t id_ = 0;
  std::optional<int> status_;
};

/// The path of a helper that comes with Sosie: beside it in a build, and in `libexec` once
/// installed.
std::string path_of_own(const std::string& name);

/// How a process ended, from its status: "was killed by SIGSEGV".
std::string describe_end(int status);

/// What a program on the PATH prints for this input. Empty if there is no such program, if it
/// fails, or if it is silent for longer than `patience`, in seconds.
std::optional<std::string> filtered_through(std::vector<std::string> words,
                                            const std::string& input, double patience);

}  // namespace sosie
