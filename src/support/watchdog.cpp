// No handler runs at SIGKILL, but the kernel closes the sockets of a process that dies, and the
// watchdog waits for that. PR_SET_PDEATHSIG would reach only a direct child, and would come as soon
// as the thread ends that has started it.

#include "support/watchdog.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <set>
#include <system_error>

#include "support/files.hpp"
#include "support/spawn.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

namespace files = std::filesystem;

/// When a process started, in clock ticks since the machine did; -1 if the process is gone.
std::int64_t start_time_of(const files::path& process) {
  // It is the 22nd field. The second is a name in brackets, which may hold anything.
  constexpr std::size_t place_after_name = 19;
  const std::string status = bytes_of(process / "stat");
  const std::vector<std::string> fields = split(trim(status.substr(status.rfind(')') + 1)), ' ');
  return fields.size() > place_after_name ? parse_integer(fields[place_after_name]).value_or(-1)
                                          : -1;
}

/// Only a process that started after the watchdog can have inherited its variable.
std::set<pid_t> processes_with(const std::string& variable) {
  const std::int64_t own_start = start_time_of("/proc/self");
  std::set<pid_t> found;
  std::error_code ignored;
  for (const files::directory_entry& entry : files::directory_iterator("/proc", ignored)) {
    const std::optional<std::int64_t> process = parse_integer(entry.path().filename().string());
    if (process && start_time_of(entry.path()) >= own_start &&
        bytes_of(entry.path() / "environ").find(variable) != std::string::npos) {
      found.insert(static_cast<pid_t>(*process));
    }
  }
  return found;
}

/// A process may start another before it is killed, so this repeats until it finds no new one.
void kill_processes_with(const std::string& variable) {
  std::set<pid_t> killed;
  for (bool has_found = true; has_found;) {
    has_found = false;
    for (const pid_t process : processes_with(variable)) {
      kill(process, SIGKILL);
      has_found = killed.insert(process).second || has_found;
    }
  }
}

/// Returns the groups that are still watched when the socket closes. A positive message adds a
/// group, and a negative one removes it.
std::set<pid_t> receive_groups(int socket) {
  std::set<pid_t> groups;
  pid_t message = 0;
  while (recv(socket, &message, sizeof message, MSG_WAITALL) == ssize_t{sizeof message}) {
    if (message > 0) {
      groups.insert(message);
    } else {
      groups.erase(-message);
    }
  }
  return groups;
}

void act_as_watchdog(int socket, const std::string& variable) {
  // It must survive signals that are sent to Sosie by name or by group, and must not keep Sosie's
  // pipes open.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  prctl(PR_SET_NAME, "job-watchdog");
  dup2(socket, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);
  for (const pid_t group : receive_groups(STDIN_FILENO)) {
    kill(-group, SIGKILL);
  }
  kill_processes_with(variable);
}

/// Its name is unique, so that a program which starts Sosie passes on those of both jobs.
std::string new_job_variable() {
  std::random_device source;
  return fmt::format("SOSIE_JOB_{:08X}{:08X}=1", source(), source());
}

}  // namespace

Watchdog::Watchdog() : variable_(new_job_variable()), watched_(getpid()) {
  spawn::Channel channel = spawn::socket_pair();
  process_ = spawn::copy([&] { act_as_watchdog(channel.theirs.number(), variable_); });
  socket_ = std::move(channel.ours);
}

Watchdog::~Watchdog() {
  if (watches_this_process()) {
    shutdown(socket_.number(), SHUT_WR);
    spawn::reap(process_);
  }
}

bool Watchdog::watches_this_process() const {
  return getpid() == watched_;
}

void Watchdog::tell(pid_t message) const {
  send(socket_.number(), &message, sizeof message, MSG_NOSIGNAL);
}

}  // namespace sosie
