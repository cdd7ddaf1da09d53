// Keeps SUMO from writing files, by symbol interposition and Linux's Landlock.
//
// A scenario can name an output in an option, a detector, or a parameter of a device or a light.
// SUMO opens them all as C++ streams, which call `fopen64`, and Xerces reads through `fopen`. The
// dynamic linker prefers a program's own definitions of those, so here every output becomes
// /dev/null, and the scenario still runs. Landlock refuses whatever would go around them.

#include "subjects/traffic/worker/confinement.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace sosie::sumo {
namespace {

constexpr const char* nowhere = "/dev/null";

int kept_output = -1;

/// This is a local static, since libraries may open files before this file's globals are
/// initialised.
std::vector<std::string>& paths_opened() {
  static std::vector<std::string> paths;
  return paths;
}

std::FILE* open_confined(const char* path, const char* mode) {
  static const auto open_file =
      reinterpret_cast<std::FILE* (*)(const char*, const char*)>(dlsym(RTLD_NEXT, "fopen64"));
  if (std::strpbrk(mode, "wa+") != nullptr) {
    return path == path_of_descriptor(kept_output) ? fdopen(dup(kept_output), "w")
                                                   : open_file(nowhere, "w");
  }
  // `keep_output` is called just before the scenario is loaded, so earlier reads are not the
  // scenario's.
  if (kept_output >= 0) {
    paths_opened().emplace_back(path);
  }
  return open_file(path, mode);
}

}  // namespace

void forbid_writing() {
  // Debian 12's headers end at version 2 of the interface.
  constexpr std::uint64_t truncation = 1U << 14U;
  constexpr std::uint64_t binding_and_connecting = 3;
  constexpr std::uint64_t changes = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                    LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                    LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                                    LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                                    LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM;
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  const struct {
    std::uint64_t on_files;
    std::uint64_t on_network;
  } handled = {changes | (version >= 3 ? truncation : 0),
               version >= 4 ? binding_and_connecting : 0};
  const auto rules =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0));
  if (rules < 0) {
    return;
  }
  const landlock_path_beneath_attr exception{LANDLOCK_ACCESS_FS_WRITE_FILE, open(nowhere, O_PATH)};
  if (syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &exception, 0) == 0) {
    // Without this, only root may confine itself.
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    syscall(SYS_landlock_restrict_self, rules, 0);
  }
  close(exception.parent_fd);
  close(rules);
}

std::string path_of_descriptor(int file) {
  return "/proc/self/fd/" + std::to_string(file);
}

void keep_output(int file) {
  kept_output = file;
}

std::vector<std::string> files_read() {
  std::vector<std::string> paths;
  for (const std::string& opened : paths_opened()) {
    std::error_code error;
    const std::string path = std::filesystem::canonical(opened, error);
    // Files in /proc and /sys change by themselves, and are not inputs of the scenario.
    if (!error && std::filesystem::is_regular_file(path, error) && !path.starts_with("/proc/") &&
        !path.starts_with("/sys/")) {
      paths.push_back(path);
    }
  }
  return paths;
}

}  // namespace sosie::sumo

extern "C" std::FILE* fopen(const char* path, const char* mode) {
  return sosie::sumo::open_confined(path, mode);
}

extern "C" std::FILE* fopen64(const char* path, const char* mode) {
  return sosie::sumo::open_confined(path, mode);
}

/// SUMO would send an output that is named `HOST:PORT` to that address. This replaces SUMO's own
/// function, so that such a name is taken as a file name too.
class FileHelpers {
 public:
  static bool isSocket(const std::string& name);
};

bool FileHelpers::isSocket(const std::string& /*name*/) {
  return false;
}
