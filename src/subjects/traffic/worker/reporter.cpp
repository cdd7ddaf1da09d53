#include "subjects/traffic/worker/reporter.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <utility>

#include "subjects/traffic/worker/engine.hpp"
#include "support/helper_process.hpp"

namespace sosie::sumo {
namespace {

using Kind = traffic::Reply::Kind;

/// The offsets of the open files that a child shares with its parent and would move, such as the
/// routes that SUMO reads bit by bit, and the tripinfo output.
std::map<int, off_t> places_in_files() {
  std::map<int, off_t> places;
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::directory_iterator("/proc/self/fd")) {
    const int file = std::stoi(entry.path().filename());
    struct stat status{};
    if (file > traffic::worker_socket && fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
        ((fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY || file == trips_file())) {
      places[file] = lseek(file, 0, SEEK_CUR);
    }
  }
  return places;
}

/// Waits until the child has ended, or Sosie has. The child holds the other end of the pipe.
int wait_for(pid_t child, int pipe_end) {
  std::array<pollfd, 2> watched = {{{pipe_end, POLLIN, 0}, {traffic::worker_socket, POLLRDHUP, 0}}};
  while (poll(watched.data(), watched.size(), -1) <= 0) {
  }
  const bool is_abandoned = watched[1].revents != 0;
  if (is_abandoned) {
    kill(child, SIGKILL);
  }
  int status = 0;
  waitpid(child, &status, 0);
  // The first process of a worker inherits the orphans.
  while (wait(nullptr) > 0) {
  }
  if (is_abandoned) {
    _exit(0);
  }
  return status;
}

}  // namespace

void Reporter::set_alarm(bool is_on) const {
  // The alarm allows a second more, since ticks are reported only now and then.
  alarm(is_on && is_watched_ ? static_cast<unsigned>(std::ceil(patience_)) + 1 : 0);
}

void Reporter::send(Kind kind, std::string text, std::size_t version) {
  // Sending blocks while the user has suspended Sosie.
  set_alarm(false);
  const traffic::Reply reply{kind, std::exchange(ticks_, 0), version, std::move(text)};
  if (!send_frame(traffic::worker_socket, traffic::encoded(reply))) {
    _exit(0);
  }
  sent_at_ = std::chrono::steady_clock::now();
  set_alarm(true);
}

void Reporter::count_tick() {
  ++ticks_;
  if (std::chrono::steady_clock::now() - sent_at_ > std::chrono::milliseconds(250)) {
    send(Kind::alive);
  }
}

void Reporter::in_child(const std::function<void()>& work) {
  set_alarm(false);
  const std::map<int, off_t> places = places_in_files();
  const pid_t parent = getpid();
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) {
    send(Kind::incident, "could not be forked: " + std::generic_category().message(errno));
    _exit(1);
  }
  if (child == 0) {
    close(ends[0]);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    ticks_ = 0;
    is_watched_ = true;
    set_alarm(true);
    try {
      if (getppid() == parent) {
        work();
      }
    } catch (const std::exception& error) {
      send(Kind::error, describe(error));
    }
    _exit(0);
  }
  close(ends[1]);
  const int status = wait_for(child, ends[0]);
  close(ends[0]);
  for (const auto& [file, place] : places) {
    lseek(file, place, SEEK_SET);
  }
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
    send(Kind::incident, fmt::format("hung for {} s", patience_));
  } else if (status != 0) {
    send(Kind::incident, describe_end(status));
  }
  set_alarm(true);
}

}  // namespace sosie::sumo
