#pragma once

#include <string_view>

#include "support/files.hpp"

/// Files that are written for the user. One replaces only an empty file, or an earlier output of
/// its format that nobody has changed since. A checksum tells that.
namespace sosie {

struct OutputFormat {
  /// What messages call such a file, as in "this file is no report of Sosie".
  std::string_view name = "earlier output";
  /// What each output of the format holds, and no other file. Empty if there is no such text.
  std::string_view mark = {};
  /// The checksum stands between these, on the line after the one where the mark begins. If the
  /// format has no room for that, they are empty, and it stands in a hidden file beside the output.
  std::string_view before_checksum = {};
  std::string_view after_checksum = {};
};

/// Throws `InputError` if it is plain even before the work that this file will not be replaced.
void require_replaceable(const std::string& path, const OutputFormat& format);

/// Writes as `write_file` does, but throws `InputError` if the file that is there is the user's.
void write_output(const std::optional<std::string>& path, const OutputFormat& format,
                  const std::function<void(std::ostream&)>& print);

/// Writes files that belong together and have no mark, and likewise refuses to replace the user's.
/// All are written, or none.
void write_outputs(const std::vector<FileText>& texts);

/// Whether this is a folder that holds the file, or a link to it. No command reads subfolders.
bool lies_in_folder(const std::string& path, const std::string& folder);

}  // namespace sosie
