// A process group is named by the id of its leader, and that id stays reserved until the leader is
// reaped. So the leader is reaped last, after its group has been killed and taken off the list of
// the cleanup. No signal can then reach a stranger that has got the same id.

#include "support/process.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "support/cleanup.hpp"

namespace sosie {
namespace {

std::optional<std::string> read_to_end(int pipe, double patience) {
  std::string text;
  std::array<char, 1 << 14> block{};
  pollfd watched{pipe, POLLIN, 0};
  while (poll(&watched, 1, static_cast<int>(1000 * patience)) > 0) {
    const ssize_t count = read(pipe, block.data(), block.size());
    if (count <= 0) {
      return count == 0 ? std::optional(text) : std::nullopt;
    }
    text.append(block.data(), static_cast<std::size_t>(count));
  }
  return std::nullopt;
}

bool is_running(pid_t process) {
  siginfo_t end{};
  return waitid(P_PID, static_cast<id_t>(process), &end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         end.si_pid == 0;
}

}  // namespace

ProcessGroup::ProcessGroup(const spawn::Command& command) {
  const cleanup::Lock lock = cleanup::postpone();
  id_ = spawn::program(command);
  cleanup::add_process_group(id_);
}

std::optional<int> ProcessGroup::status() {
  siginfo_t end{};
  if (!status_ && waitid(P_PID, static_cast<id_t>(id_), &end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
      end.si_pid != 0) {
    const int code = end.si_status;
    status_ = end.si_code == CLD_EXITED ? W_EXITCODE(code, 0) : W_EXITCODE(0, code);
  }
  return status_;
}

int ProcessGroup::stop(std::chrono::milliseconds grace) {
  constexpr std::chrono::milliseconds pause{1};
  if (id_ != 0) {
    // Pauses are counted, since the clock would go on while the user has suspended Sosie.
    for (; grace >= pause && is_running(id_); grace -= pause) {
      std::this_thread::sleep_for(pause);
    }
    kill(-id_, SIGKILL);
    cleanup::forget_process_group(id_);
    status_ = spawn::reap(std::exchange(id_, 0));
  }
  return status_.value_or(0);
}

std::string path_of_own(const std::string& name) {
  namespace files = std::filesystem;
  std::error_code ignored;
  const files::path folder = files::read_symlink("/proc/self/exe", ignored).parent_path();
  const files::path installed = folder.parent_path() / "libexec" / "sosie" / name;
  return files::exists(folder / name, ignored) || !files::exists(installed, ignored) ? folder / name
                                                                                     : installed;
}

std::string describe_end(int status) {
  if (WIFSIGNALED(status)) {
    const char* name = sigabbrev_np(WTERMSIG(status));
    return name != nullptr ? fmt::format("was killed by SIG{}", name) : "was killed by a signal";
  }
  return fmt::format("ended with status {}", WEXITSTATUS(status));
}

std::optional<std::string> filtered_through(std::vector<std::string> words,
                                            const std::string& input, double patience) {
  // Its input is a file in memory, so that neither side waits for the other to read.
  const Descriptor file(memfd_create("input", MFD_CLOEXEC));
  if (pwrite(file.number(), input.data(), input.size(), 0) != std::ssize(input)) {
    return std::nullopt;
  }
  try {
    spawn::Channel pipe = spawn::pipe_from_child();
    ProcessGroup process({.words = std::move(words),
                          .redirections = {{STDIN_FILENO, file.number()},
                                           {STDOUT_FILENO, pipe.theirs.number()},
                                           {STDERR_FILENO, spawn::null_device}}});
    pipe.theirs.close();
    const std::optional<std::string> output = read_to_end(pipe.ours.number(), patience);
    return output && process.stop(ProcessGroup::usual_grace) == 0 ? output : std::nullopt;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace sosie
