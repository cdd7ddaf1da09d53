#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "model/launch.hpp"
#include "support/scratch.hpp"

namespace sosie::slicing {

/// The content of some files, by their paths within a folder.
using Texts = std::map<std::string, std::string>;

/// What a copy of a program consists of. Its paths are within `root`.
struct Inventory {
  std::filesystem::path root;
  std::set<std::string> folders = {};
  std::set<std::string> files = {};
};

/// `model_file` is the name of the program's TOML file. Throws `InputError` if a file is missing,
/// or they are too many.
Inventory inventory_of(const Launch& launch, const std::string& model_file);

/// Writes a copy into an empty folder. Files that are in `texts` get that content.
void write_copy(const Inventory& inventory, const Texts& texts,
                const std::filesystem::path& target);

/// A scratch copy of a program. It holds no link, so nothing that is written in it gets out.
class Workspace {
 public:
  /// The inventory may shrink between versions.
  explicit Workspace(const Inventory& inventory);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Makes the workspace a copy with these texts, without a trace of what was built or run in it
  /// before.
  void lay_out(const Texts& texts);
  /// The files of the inventory, other than the texts, that have been written since `lay_out`.
  [[nodiscard]] std::vector<std::string> rewritten_files() const;

 private:
  [[nodiscard]] bool is_untouched(const std::string& file) const;
  void sweep(const std::filesystem::path& within);

  const Inventory& inventory_;
  ScratchFolder scratch_;
  std::filesystem::path folder_;
  /// The modification time of each copied file.
  std::map<std::string, std::filesystem::file_time_type> times_;
};

}  // namespace sosie::slicing
