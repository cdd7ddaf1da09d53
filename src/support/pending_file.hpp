#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <sstream>

namespace sosie {

using Print = std::function<void(std::ostream&)>;

/// The file that a symbolic link leads to, even one that is not there yet. Links of /proc stand for
/// files that are open, such as the standard output, and stay as they are.
std::filesystem::path behind_links(const std::string& name);

/// Whether the name stands for a pipe, a device, or a file that is open already. What is written to
/// it replaces nothing.
bool is_stream(const std::string& name);

/// The new content of a file, until it takes that file's place. It is kept in a hidden file beside
/// it, with the same owner and permissions, or else in memory. Its functions throw if the file
/// cannot be written in full.
class PendingFile {
 public:
  explicit PendingFile(const std::string& name);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Whether a file could be made that may take the target's place.
  [[nodiscard]] bool is_fit() const { return is_fit_; }
  [[nodiscard]] std::unique_ptr<std::istream> content() const;

  void fill(const Print& print);
  void take_place() const;

 private:
  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path path_;
  bool is_fit_ = false;
  std::ostringstream held_;
};

/// Puts files that belong together in their places. A signal does not end Sosie between two of
/// them.
void take_places(const std::deque<PendingFile>& pending_files);

}  // namespace sosie
