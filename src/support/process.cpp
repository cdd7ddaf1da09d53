#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "support/cleanup.hpp"

namespace sosie {
namespace {

using Length = std::array<char, sizeof(std::uint32_t)>;

bool receive(int socket, char* first, std::size_t size,
             const std::function<bool(double)>& gives_up) {
  constexpr int nap_milliseconds = 100;
  // Naps are counted, since the clock would go on while the user has suspended the program.
  for (int naps = 0; size > 0;) {
    pollfd watched{socket, POLLIN, 0};
    if (gives_up && poll(&watched, 1, nap_milliseconds) <= 0) {
      if (gives_up(++naps * nap_milliseconds / 1000.0)) {
        return false;
      }
      continue;
    }
    const ssize_t count = recv(socket, first, size, 0);
    if (count == 0 || (count < 0 && errno != EINTR)) {
      return false;
    }
    first += std::max<ssize_t>(count, 0);
    size -= static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    naps = 0;
  }
  return true;
}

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

/// In a process group of its own, which is listed for the cleanup. Gives an error number, or 0.
int spawn_group(pid_t& process, std::vector<std::string> words,
                const posix_spawn_file_actions_t& actions) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  const cleanup::Lock lock = cleanup::postpone();
  const int error =
      posix_spawnp(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error == 0) {
    cleanup::add_process_group(process);
  }
  return error;
}

/// Waits for the end of a process from `spawn_group`, and gives its status. Once its time is up,
/// its group is killed.
int reap_group(pid_t process, int grace_milliseconds) {
  const auto is_running = [&] {
    siginfo_t end{};
    return waitid(P_PID, static_cast<id_t>(process), &end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           end.si_pid == 0;
  };
  for (int waited = 0; is_running(); ++waited) {
    if (waited == grace_milliseconds) {
      kill(-process, SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  cleanup::forget_process_group(process);
  int status = 0;
  waitpid(process, &status, 0);
  return status;
}

constexpr int usual_grace_milliseconds = 2000;

}  // namespace

bool send_frame(int socket, const std::string& message) {
  const auto length = std::bit_cast<Length>(static_cast<std::uint32_t>(message.size()));
  const std::string frame = std::string(length.begin(), length.end()) + message;
  for (std::size_t sent = 0; sent < frame.size();) {
    const ssize_t count = send(socket, &frame[sent], frame.size() - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) {
      return false;
    }
    sent += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return true;
}

std::optional<std::string> receive_frame(int socket, const std::function<bool(double)>& gives_up) {
  Length length{};
  if (!receive(socket, length.data(), length.size(), gives_up)) {
    return std::nullopt;
  }
  std::string message(std::bit_cast<std::uint32_t>(length), '\0');
  if (!receive(socket, message.data(), message.size(), gives_up)) {
    return std::nullopt;
  }
  return message;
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
  const int file = memfd_create("input", MFD_CLOEXEC);
  std::array<int, 2> ends = {-1, -1};
  const bool is_ready = file >= 0 &&
                        pwrite(file, input.data(), input.size(), 0) == std::ssize(input) &&
                        pipe2(ends.data(), O_CLOEXEC) == 0;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, file, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t process = 0;
  const bool has_started = is_ready && spawn_group(process, std::move(words), actions) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(file);
  close(ends[1]);
  const std::optional<std::string> output =
      has_started ? read_to_end(ends[0], patience) : std::nullopt;
  close(ends[0]);
  const int status = has_started ? reap_group(process, output ? usual_grace_milliseconds : 0) : 0;
  return status == 0 ? output : std::nullopt;
}

HelperProcess::HelperProcess(const std::string& program, int its_socket) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + program);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], its_socket);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const int error = spawn_group(process_, {program}, actions);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category(), "cannot start " + program);
  }
  socket_ = ends[0];
}

int HelperProcess::stop() {
  if (socket_ >= 0) {
    close(std::exchange(socket_, -1));
    status_ = reap_group(process_, usual_grace_milliseconds);
  }
  return status_;
}

}  // namespace sosie
