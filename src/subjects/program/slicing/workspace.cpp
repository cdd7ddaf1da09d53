#include "subjects/program/slicing/workspace.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "subjects/program/slicing/output.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::slicing {
namespace {

namespace files = std::filesystem;

constexpr std::size_t most_entries = 20'000;
constexpr std::uintmax_t most_bytes = std::uintmax_t{256} << 20;

class InventoryBuilder {
 public:
  InventoryBuilder(const Launch& launch, std::string model_file)
      : inventory{launch.folder}, model_file_(std::move(model_file)) {}

  void add_named(const Name& name) {
    std::error_code ignored;
    if (!files::exists(inventory.root / name.text, ignored)) {
      throw InputError(name.span, fmt::format("there is no `{}` beside this file", name.text));
    }
    for (files::path folder = files::path(name.text).parent_path(); !folder.empty();
         folder = folder.parent_path()) {
      inventory.folders.insert(folder);
    }
    add(name.text == "." ? "" : name.text);
  }

  /// Links are followed, up to the depth at which the system gives up.
  void add(const files::path& path) {
    const files::path whole = inventory.root / path;
    std::error_code ignored;
    if (files::is_regular_file(whole, ignored) && access(whole.c_str(), R_OK) == 0) {
      bytes_ += inventory.files.insert(path).second ? files::file_size(whole) : 0;
    } else if (files::is_directory(whole, ignored)) {
      inventory.folders.insert(path);
      for (const files::directory_entry& entry : files::directory_iterator(whole, ignored)) {
        if (!is_left_out(entry.path())) {
          add(path / entry.path().filename());
        }
      }
    }
    if (bytes_ > most_bytes || inventory.files.size() + inventory.folders.size() > most_entries) {
      throw InputError::about_file(
          inventory.root / model_file_,
          fmt::format(
              "slicing copies this folder, and it has more than the limit of {} files or {} MiB",
              with_commas(most_entries), most_bytes >> 20))
          .with_note(R"(list what the program needs beside its sources, as in files = ["data"])");
    }
  }

  Inventory inventory;

 private:
  /// A build folder of CMake, and an environment of Python, work only where they were made.
  static bool is_left_out(const files::path& path) {
    static const std::set<std::string> names = {".git", ".hg", ".svn", "__pycache__", draft_folder};
    std::error_code ignored;
    return names.contains(path.filename()) || holds_slice(path) ||
           files::exists(path / "CMakeCache.txt", ignored) ||
           files::exists(path / "pyvenv.cfg", ignored);
  }

  std::string model_file_;
  std::uintmax_t bytes_ = 0;
};

/// `target` must exist. It is not made again, since the cleanup may just have removed it.
void make_folders(const Inventory& inventory, const files::path& target) {
  // A folder comes before those within it.
  for (const std::string& folder : inventory.folders) {
    files::create_directory(target / folder);
  }
}

void place_file(const Inventory& inventory, const Texts& texts, const std::string& file,
                const files::path& target) {
  const files::path original = inventory.root / file;
  const files::path copy = target / file;

  files::remove(copy);
  if (const auto text = texts.find(file); text != texts.end()) {
    write_file(copy, [&](std::ostream& out) { out << text->second; });
  } else {
    files::copy_file(original, copy);
    files::last_write_time(copy, files::last_write_time(original));
  }
  files::permissions(copy, (files::status(original).permissions() & files::perms::all) |
                               files::perms::owner_write);
}

}  // namespace

Inventory inventory_of(const Launch& launch, const std::string& model_file) {
  InventoryBuilder inventory_builder(launch, model_file);
  inventory_builder.add(launch.files ? model_file : "");
  for (const std::vector<Name>& names : {launch.sources, launch.files.value_or(launch.sources)}) {
    for (const Name& name : names) {
      inventory_builder.add_named(name);
    }
  }
  return std::move(inventory_builder.inventory);
}

void write_copy(const Inventory& inventory, const Texts& texts, const files::path& target) {
  make_folders(inventory, target);
  for (const std::string& file : inventory.files) {
    place_file(inventory, texts, file, target);
  }
}

// The copy lies one level down, so that a build which writes to `..` stays in the scratch folder.
Workspace::Workspace(const Inventory& inventory)
    : inventory_(inventory), folder_(files::path(scratch_.path()) / "copy") {}

bool Workspace::is_untouched(const std::string& file) const {
  const auto copied = times_.find(file);
  std::error_code ignored;
  return copied != times_.end() &&
         copied->second == files::last_write_time(folder_ / file, ignored);
}

void Workspace::sweep(const files::path& within) {
  const std::vector<files::directory_entry> entries(files::directory_iterator(within), {});
  for (const files::directory_entry& entry : entries) {
    const std::string path = entry.path().lexically_relative(folder_);
    if (!entry.is_symlink() && entry.is_directory() &&
        (path == "." || inventory_.folders.contains(path))) {
      sweep(entry.path());
    } else if (!inventory_.files.contains(path) || !is_untouched(path)) {
      files::remove_all(entry.path());
    }
  }
}

void Workspace::lay_out(const Texts& texts) {
  sweep(scratch_.path());
  files::create_directory(folder_);
  make_folders(inventory_, folder_);
  for (const std::string& file : inventory_.files) {
    if (texts.contains(file)) {
      place_file(inventory_, texts, file, folder_);
    } else if (!is_untouched(file)) {
      place_file(inventory_, texts, file, folder_);
      times_[file] = files::last_write_time(folder_ / file);
    }
  }
}

std::vector<std::string> Workspace::rewritten_files() const {
  std::vector<std::string> rewritten;
  for (const auto& [file, time] : times_) {
    if (!is_untouched(file)) {
      rewritten.push_back(file);
    }
  }
  return rewritten;
}

}  // namespace sosie::slicing
