// No handler runs at SIGKILL, but the kernel closes the sockets of a process that dies, and the
// watchdog waits for that. PR_SET_PDEATHSIG would reach only a direct child, and would come as soon
// as the thread ends that has started it.

#include "support/watchdog.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <random>
#include <set>
#include <system_error>
#include <thread>

#include "support/files.hpp"
#include "support/spawn.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

namespace files = std::filesystem;

/// The search goes on for at most so long for the sake of processes that may not be the job's.
constexpr std::chrono::seconds patience{2};

/// Some fields of /proc/PID/stat. All are 0 if the process is gone.
struct ProcessStatus {
  std::int64_t start_time = 0;  ///< in clock ticks since the machine started
  std::int64_t memory_size = 0;
  std::int64_t code_address = 0;  ///< `exec` sets it after the environment
  std::int64_t environment_size = 0;
  bool is_gone = true;
};

ProcessStatus status_of(const files::path& process) {
  // The second field is a name in brackets, which may hold anything.
  const std::string text = bytes_of(process / "stat");
  const std::vector<std::string> fields = split(trim(text.substr(text.rfind(')') + 1)), ' ');
  // Fields are numbered as in proc(5).
  const auto field = [&](std::size_t number) {
    return number - 3 < fields.size() ? parse_integer(fields[number - 3]).value_or(0) : 0;
  };
  return {field(22), field(23), field(26), field(51) - field(50), text.empty()};
}

enum class Finding : std::uint8_t { has_variable, unrelated, ended, in_exec };

Finding examine(const files::path& process, const std::string& variable, std::int64_t own_start) {
  // Only a process that started after the watchdog can have inherited its variable.
  if (const ProcessStatus status = status_of(process);
      !status.is_gone && status.start_time < own_start) {
    return Finding::unrelated;
  }
  const std::string environment = bytes_of(process / "environ");
  if (environment.find(variable) != std::string::npos) {
    return Finding::has_variable;
  }
  const ProcessStatus status = status_of(process);
  if (status.memory_size == 0) {
    return Finding::ended;
  }
  // The environment reads as empty or cut short while `exec` replaces the process's memory.
  const bool is_incomplete = std::ssize(environment) < status.environment_size ||
                             (!environment.ends_with('\0') && status.code_address == 0);
  return is_incomplete ? Finding::in_exec : Finding::unrelated;
}

/// A process may start another before it is killed or ends, and one in `exec` must be read again.
/// This therefore repeats until every process that is new in the list is an unrelated one.
void kill_processes_with(const std::string& variable) {
  const std::int64_t own_start = status_of("/proc/self").start_time;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::set<std::int64_t> settled;
  for (bool repeats = true; repeats;) {
    std::set<Finding> findings;
    std::error_code ignored;
    for (const files::directory_entry& entry : files::directory_iterator("/proc", ignored)) {
      const std::optional<std::int64_t> process = parse_integer(entry.path().filename().string());
      if (!process || settled.contains(*process)) {
        continue;
      }
      const Finding finding = examine(entry.path(), variable, own_start);
      findings.insert(finding);
      if (finding == Finding::has_variable) {
        kill(static_cast<pid_t>(*process), SIGKILL);
      }
      if (finding != Finding::in_exec) {
        settled.insert(*process);
      }
    }
    if (findings.contains(Finding::in_exec)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    findings.erase(Finding::unrelated);
    repeats = findings.contains(Finding::has_variable) ||
              (!findings.empty() && std::chrono::steady_clock::now() < deadline);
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
