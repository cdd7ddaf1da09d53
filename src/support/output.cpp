#include "support/output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "support/error.hpp"
#include "support/pending_file.hpp"
#include "support/stable_hash.hpp"

namespace sosie {
namespace {

namespace files = std::filesystem;

constexpr std::size_t checksum_digits = 32;

enum class OverwriteStatus : std::uint8_t {
  replaceable,
  edited,
  /// It lacks the mark of the format.
  foreign,
  /// The format has no mark, and the file has no checksum beside it.
  unknown
};

/// Version control may change line breaks, so carriage returns do not count. A transition system
/// may be too large to hold twice, so it is read in blocks.
std::string checksum_of(std::istream& content) {
  constexpr std::size_t block_bytes = std::size_t{1} << 16;
  StableHash digest;
  std::string block(block_bytes, '\0');
  std::string pending;
  while (content.read(block.data(), std::ssize(block)) || content.gcount() > 0) {
    pending +=
        without_carriage_returns(block.substr(0, static_cast<std::size_t>(content.gcount())));
    if (pending.size() >= block_bytes) {
      digest.add(std::string_view(pending).substr(0, block_bytes));
      pending.erase(0, block_bytes);
    }
  }
  return digest.add(pending).text();
}

std::string checksum_of_text(const std::string& text) {
  std::istringstream content(text);
  return checksum_of(content);
}

std::string checksum_of_file(const std::string& path) {
  std::ifstream content(path, std::ios::binary);
  return checksum_of(content);
}

files::path checksum_file_of(const std::string& path) {
  const files::path target = behind_links(path);
  return target.parent_path() / ("." + target.filename().string() + ".sosie");
}

std::string checksum_record(const std::string& checksum) {
  return fmt::format("sosie-checksum 1 {}\n", checksum);
}

/// The checksum is that of the whole text without its own digits.
std::string with_checksum(std::string text, const OutputFormat& format) {
  const std::size_t line_end = text.find_first_of("\r\n", text.find(format.mark));
  if (line_end == std::string::npos) {
    throw std::logic_error(fmt::format("this {} lacks its mark", format.name));
  }
  const std::string line_break =
      text.compare(line_end, 2, "\r\n") == 0 ? "\r\n" : text.substr(line_end, 1);
  text.insert(line_end,
              fmt::format("{}{}{}", line_break, format.before_checksum, format.after_checksum));
  text.insert(line_end + line_break.size() + format.before_checksum.size(), checksum_of_text(text));
  return text;
}

OverwriteStatus overwrite_status_of(const std::string& path, const OutputFormat& format) {
  std::error_code ignored;
  if (is_stream(path) || !files::exists(path, ignored) || files::is_empty(path, ignored)) {
    return OverwriteStatus::replaceable;
  }
  std::string text = format.mark.empty() ? "" : without_carriage_returns(bytes_of(path));
  if (const std::size_t at = text.find(format.before_checksum);
      !format.before_checksum.empty() && at != std::string::npos) {
    const std::size_t begin = at + format.before_checksum.size();
    const std::string written = text.substr(begin, checksum_digits);
    text.erase(begin, checksum_digits);
    return written == checksum_of_text(text) ? OverwriteStatus::replaceable
                                             : OverwriteStatus::edited;
  }
  if (text.find(format.mark) == std::string::npos) {
    return OverwriteStatus::foreign;
  }
  if (const std::string record = without_carriage_returns(bytes_of(checksum_file_of(path)));
      format.before_checksum.empty() && !record.empty()) {
    return record == checksum_record(checksum_of_file(path)) ? OverwriteStatus::replaceable
                                                             : OverwriteStatus::edited;
  }
  // A copy lacks the hidden file, and so its mark does not show that it is unchanged.
  return format.before_checksum.empty() ? OverwriteStatus::unknown : OverwriteStatus::replaceable;
}

[[noreturn]] void refuse_to_replace(const std::string& path, const OutputFormat& format,
                                    OverwriteStatus overwrite_status) {
  std::string cause = fmt::format("this file is no {} of Sosie", format.name);
  if (overwrite_status == OverwriteStatus::edited) {
    cause = "this file has been changed since Sosie wrote it";
  } else if (overwrite_status == OverwriteStatus::unknown) {
    cause = "nothing shows that this file is an unchanged output of Sosie";
  }
  throw InputError::about_file(
      path, cause + ", so it is not replaced; remove it, or choose another name");
}

/// Adds the pending files of an output, and of its checksum if that stands beside it.
void add_pending_files(std::deque<PendingFile>& pending_files, const std::string& path,
                       const OutputFormat& format, const Print& print) {
  PendingFile& pending_file = pending_files.emplace_back(path);
  if (!format.before_checksum.empty()) {
    std::ostringstream text;
    print(text);
    pending_file.fill(
        [&](std::ostream& out) { out << with_checksum(std::move(text).str(), format); });
    require_replaceable(path, format);
    return;
  }
  pending_file.fill(print);
  if (is_stream(path)) {
    return;
  }
  const std::string checksum = checksum_of(*pending_file.content());
  // Nothing is lost where the file holds this very output, whoever has put it there.
  if (const OverwriteStatus overwrite_status = overwrite_status_of(path, format);
      overwrite_status != OverwriteStatus::replaceable && checksum_of_file(path) != checksum) {
    refuse_to_replace(path, format, overwrite_status);
  }
  const files::path beside = checksum_file_of(path);
  if (access(beside.parent_path().c_str(), W_OK) == 0) {
    pending_files.emplace_back(beside).fill(
        [&](std::ostream& out) { out << checksum_record(checksum); });
  }
}

}  // namespace

void require_replaceable(const std::string& path, const OutputFormat& format) {
  if (format.mark.empty()) {
    return;
  }
  // One of unknown status may yet turn out to hold the very same text.
  if (const OverwriteStatus overwrite_status = overwrite_status_of(path, format);
      overwrite_status == OverwriteStatus::edited || overwrite_status == OverwriteStatus::foreign) {
    refuse_to_replace(path, format, overwrite_status);
  }
}

void write_output(const std::optional<std::string>& path, const OutputFormat& format,
                  const Print& print) {
  if (path) {
    std::deque<PendingFile> pending_files;
    add_pending_files(pending_files, *path, format, print);
    take_places(pending_files);
  }
}

void write_outputs(const std::vector<FileText>& texts) {
  std::deque<PendingFile> pending_files;
  for (const FileText& file : texts) {
    add_pending_files(pending_files, file.path, {}, [&](std::ostream& out) { out << file.text; });
  }
  take_places(pending_files);
}

bool lies_in_folder(const std::string& path, const std::string& folder) {
  std::error_code ignored;
  return std::ranges::any_of(files::directory_iterator(folder, ignored),
                             [&](const files::directory_entry& entry) {
                               return files::equivalent(entry.path(), path, ignored);
                             });
}

}  // namespace sosie
