// The worker that runs SUMO for Sosie. Its libraries take a fifth of a second to load, so it loads
// them once, and does each job in a fresh copy of itself.

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

#include "subjects/traffic/worker/confinement.hpp"
#include "subjects/traffic/worker/tree.hpp"
#include "support/helper_process.hpp"

int main() {
  using namespace sosie;
  struct stat status{};
  if (fstat(traffic::worker_socket, &status) != 0 || !S_ISSOCK(status.st_mode)) {
    std::cerr << "This program is started by `sosie`, to run SUMO.\n";
    return 2;
  }
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // A crash would leave a core dump among the user's scenarios.
  const rlimit no_dumps{0, 0};
  setrlimit(RLIMIT_CORE, &no_dumps);
  // Some devices open an output for each vehicle.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  sumo::forbid_writing();
  while (const std::optional<std::string> frame = receive_frame(traffic::worker_socket)) {
    const std::optional<traffic::Job> job = traffic::decoded_as<traffic::Job>(*frame);
    if (!job || job->version != traffic::Job::current_version) {
      std::cerr << "sosie-sumo is of another version than sosie\n";
      return 2;
    }
    sumo::Reporter reporter(job->patience);
    reporter.in_child([&] { sumo::carry_out(*job, reporter); });
    reporter.send(traffic::Reply::Kind::done);
  }
  _exit(0);
}
