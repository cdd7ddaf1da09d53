#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace sosie {

bool is_same_file(const std::string& one, const std::string& other);

/// The files that these paths name, each once. A folder stands for its files in the order of their
/// names: those with this ending, or all if it is empty. Throws `InputError` if a path is missing,
/// or a folder has none.
std::vector<std::string> files_in(const std::vector<std::string>& paths, const std::string& ending);

/// Throws `InputError` unless files can be written in the folder, which need not exist yet.
void require_folder(const std::string& folder);

/// The bytes of a file, without decoding. They are empty if the file cannot be read.
std::string bytes_of(const std::string& path);

/// Does nothing without a path. Throws if the file cannot be written in full.
void write_file(const std::optional<std::string>& path,
                const std::function<void(std::ostream&)>& print);

struct FileText {
  std::string path;
  std::string text;
};

/// Writes files that belong together. Throws if one cannot be written in full. None is replaced
/// then, except that files which must be overwritten in place may already have been.
void write_files(const std::vector<FileText>& texts);

/// Short names that tell the files apart: their stems, or where those are alike, their paths.
std::vector<std::string> short_names(const std::vector<std::string>& paths);

}  // namespace sosie
