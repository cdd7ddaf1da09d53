#include "support/cleanup.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <set>

#include "support/watchdog.hpp"

namespace sosie::cleanup {
namespace {

struct Registry {
  std::recursive_mutex mutex;
  std::set<std::string> paths;
  std::set<pid_t> groups;
  std::unique_ptr<Watchdog> watchdog;
};

void end_processes();

/// The registry is never destroyed, since a signal may come while the process exits.
Registry& registry() {
  static Registry* const only = [] {
    static_cast<void>(std::atexit(end_processes));
    return new Registry;
  }();
  return *only;
}

void end_processes() {
  const Lock lock = postpone();
  for (const pid_t group : registry().groups) {
    kill(-group, SIGKILL);
  }
  registry().watchdog.reset();
}

/// Another thread, or a program that is just being killed, may still add a file to a folder.
void remove_from_disk(const std::string& path) {
  constexpr int most_attempts = 100;
  std::error_code failure;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    std::filesystem::remove_all(path, failure);
    if (failure != std::errc::directory_not_empty &&
        failure != std::errc::no_such_file_or_directory) {
      return;
    }
  }
}

}  // namespace

Lock postpone() {
  return Lock(registry().mutex);
}

void add_path(const std::string& path) {
  const Lock lock = postpone();
  registry().paths.insert(path);
}

void remove_path(const std::string& path) {
  remove_from_disk(path);
  const Lock lock = postpone();
  registry().paths.erase(path);
}

void add_process_group(pid_t group) {
  const Lock lock = postpone();
  registry().groups.insert(group);
  if (registry().watchdog) {
    registry().watchdog->watch(group);
  }
}

void forget_process_group(pid_t group) {
  const Lock lock = postpone();
  registry().groups.erase(group);
  if (registry().watchdog) {
    registry().watchdog->forget(group);
  }
}

std::string job_variable() {
  const Lock lock = postpone();
  std::unique_ptr<Watchdog>& watchdog = registry().watchdog;
  if (!watchdog || !watchdog->watches_this_process()) {
    watchdog = std::make_unique<Watchdog>();
  }
  return watchdog->variable();
}

void run() {
  registry().mutex.lock();
  end_processes();
  std::ranges::for_each(registry().paths, remove_from_disk);
}

}  // namespace sosie::cleanup
