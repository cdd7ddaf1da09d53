#include "subjects/program/slicing/output.hpp"

#include "support/cleanup.hpp"
#include "support/files.hpp"
#include "support/stable_hash.hpp"

namespace sosie::slicing {
namespace {

namespace files = std::filesystem;

constexpr const char* mark_file = ".sosie-slice";

/// Leaves out the draft folder, which a killed call may have left.
std::vector<files::path> contents_of(const files::path& folder) {
  std::vector<files::path> contents(files::directory_iterator(folder), {});
  std::erase(contents, folder / draft_folder);
  return contents;
}

std::string mark_for(const files::path& folder) {
  std::map<std::string, std::string> digests;
  for (const files::directory_entry& entry : files::recursive_directory_iterator(folder)) {
    const files::path& path = entry.path();
    const files::file_status kind = entry.symlink_status();
    const files::path name = path.lexically_relative(folder);
    // Python writes its cache whenever the slice runs.
    if (!files::is_directory(kind) && path.parent_path().filename() != "__pycache__" &&
        *name.begin() != draft_folder) {
      digests[name] = files::is_regular_file(kind) ? stable_hash_of(bytes_of(path)) : "";
    }
  }
  digests.erase(mark_file);
  StableHash whole;
  for (const auto& [path, digest] : digests) {
    whole.add(path).add(digest);
  }
  return "format 1\n" + whole.text() + "\n";
}

void write_draft(const Inventory& inventory, const Texts& texts, const files::path& draft) {
  files::remove_all(draft);
  try {
    cleanup::Lock lock = cleanup::postpone();
    cleanup::add_path(draft);
    files::create_directories(draft);
    lock.unlock();
    write_copy(inventory, texts, draft);
    const std::string mark = mark_for(draft);
    write_file(draft / mark_file, [&](std::ostream& out) { out << mark; });
  } catch (const std::exception&) {
    cleanup::remove_path(draft);
    throw;
  }
}

}  // namespace

bool holds_slice(const files::path& folder) {
  std::error_code ignored;
  return files::is_regular_file(folder / mark_file, ignored);
}

void require_place_for_slice(const std::string& folder) {
  require_folder(folder);
  std::error_code ignored;
  if (!files::exists(folder, ignored) || contents_of(folder).empty()) {
    return;
  }
  if (!holds_slice(folder)) {
    throw InputError::about_file(
        folder, "this folder holds something else than an earlier slice; choose another name");
  }
  if (bytes_of(files::path(folder) / mark_file) != mark_for(folder)) {
    throw InputError::about_file(folder,
                                 "files of this slice have been changed or added, so it is not "
                                 "replaced; remove it, or choose another name");
  }
}

void write_slice(const Inventory& inventory, const Texts& texts, const std::string& folder) {
  // The folder may have changed while the program was being sliced.
  require_place_for_slice(folder);
  const files::path draft = files::path(folder) / draft_folder;
  write_draft(inventory, texts, draft);
  const cleanup::Lock lock = cleanup::postpone();
  for (const files::path& old : contents_of(folder)) {
    files::remove_all(old);
  }
  for (const files::path& path : contents_of(draft)) {
    files::rename(path, folder / path.filename());
  }
  cleanup::remove_path(draft);
}

}  // namespace sosie::slicing
