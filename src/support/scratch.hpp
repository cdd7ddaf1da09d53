#pragma once

#include <string>

namespace sosie {

/// An empty folder under `TMPDIR`, which is removed with its content when this is destroyed.
class ScratchFolder {
 public:
  /// Throws `std::system_error` if it cannot be made.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// The path is absolute.
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace sosie
