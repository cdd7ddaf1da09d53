#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace sosie {

bool is_same_file(const std::string& one, const std::string& other);

/// These files, each once, and for a folder its files with this ending, if there is one, in the
/// order of their names. Throws `InputError` if a path is missing, or a folder has none.
std::vector<std::string> files_in(const std::vector<std::string>& paths, const std::string& ending);

/// Throws `InputError` unless files can be written there, once it is made.
void require_folder(const std::string& folder);

/// As they are, in whichever encoding. Empty if the file cannot be read.
std::string bytes_of(const std::string& path);

/// Does nothing without a path. Throws if the file cannot be written in full.
void write_file(const std::optional<std::string>& path,
                const std::function<void(std::ostream&)>& print);

struct FileText {
  std::string path;
  std::string text;
};

/// For files that belong together. Throws if one cannot be written in full, and then replaces none
/// of those that `write_file` replaces by a pending file.
void write_files(const std::vector<FileText>& texts);

/// Short names that tell the files apart: their stems, or where those are alike, their paths.
std::vector<std::string> short_names(const std::vector<std::string>& paths);

}  // namespace sosie
