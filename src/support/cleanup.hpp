#pragma once

#include <sys/types.h>

#include <mutex>
#include <string>

/// A list of what must not outlast this process: temporary files, and the programs that it has
/// started. Their owners normally remove them. The list is for an exit that runs no destructors.
namespace sosie::cleanup {

using Lock = std::unique_lock<std::recursive_mutex>;

/// While the lock is held, `run` waits. It is for short steps that must not be cut in two, such as
/// making a temporary file and listing it.
[[nodiscard]] Lock postpone();

/// Lists a file, or a folder with all that is in it.
void add_path(const std::string& path);
/// Removes the path from the disk, if it is still there, and from the list.
void remove_path(const std::string& path);

void add_process_group(pid_t group);
/// To be called before the group's leader is reaped, since its number may then go to another.
void forget_process_group(pid_t group);

/// A `NAME=VALUE` for the environment of a user's program. All processes that inherit it, and all
/// listed groups, are killed when this process ends, even by SIGKILL. Throws `std::system_error`.
std::string job_variable();

/// Kills and removes all that is listed. The caller must then end the process: any other thread
/// that comes here waits for ever, and so can neither add anything nor report what it misses.
void run();

}  // namespace sosie::cleanup
