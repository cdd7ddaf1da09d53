#pragma once

#include <string>
#include <vector>

/// Keeps SUMO from writing files, and sees which it reads.
namespace sosie::sumo {

/// From here on, the kernel refuses this process and its children any change to the file system,
/// and TCP. It does nothing on a kernel without Landlock.
void forbid_writing();

/// The name under which SUMO opens one of this process's open files.
std::string path_of_descriptor(int file);

/// Names the one output that SUMO may write: the file behind `path_of_descriptor(file)`.
void keep_output(int file);

/// The regular files that SUMO has opened for reading, in that order, with absolute paths.
std::vector<std::string> files_read();

}  // namespace sosie::sumo
