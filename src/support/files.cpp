#include "support/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "support/error.hpp"
#include "support/pending_file.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

namespace files = std::filesystem;

std::set<std::string> listing_of(const std::string& folder, const std::string& ending) {
  std::set<std::string> found;
  std::error_code failure;
  for (const files::directory_entry& entry : files::directory_iterator(folder, failure)) {
    const files::path& path = entry.path();
    const bool is_hidden = path.filename().string().starts_with('.');
    if (!is_hidden && !entry.is_directory(failure) &&
        (ending.empty() || lower_case(path.extension().string()) == lower_case(ending))) {
      found.insert(path.string());
    }
  }
  if (found.empty()) {
    throw InputError::about_file(folder, failure ? "cannot read the folder: " + failure.message()
                                                 : fmt::format("this folder has no {}file",
                                                               ending.empty() ? "" : ending + " "));
  }
  return found;
}

}  // namespace

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code ignored;
  // Two files that are not there yet may also be one, by way of links.
  const auto place_of = [&](const std::string& name) {
    const files::path path = behind_links(name);
    const files::path place = files::weakly_canonical(path, ignored);
    return place.empty() ? path.lexically_normal() : place;
  };
  return files::equivalent(one, other, ignored) || place_of(one) == place_of(other);
}

std::vector<std::string> files_in(const std::vector<std::string>& paths,
                                  const std::string& ending) {
  std::vector<std::string> all;
  std::set<files::path> seen;
  std::error_code ignored;
  for (const std::string& path : paths) {
    if (!files::exists(path, ignored)) {
      throw InputError::about_file(path, "there is no such file or folder");
    }
    for (const std::string& file :
         files::is_directory(path, ignored) ? listing_of(path, ending) : std::set{path}) {
      if (seen.insert(files::absolute(file, ignored).lexically_normal()).second) {
        all.push_back(file);
      }
    }
  }
  return all;
}

void require_folder(const std::string& folder) {
  std::error_code ignored;
  files::path existing = files::absolute(folder, ignored);
  while (existing.has_relative_path() && !files::exists(existing, ignored)) {
    existing = existing.parent_path();
  }
  if (folder.empty() || !files::is_directory(existing, ignored)) {
    throw InputError::about_file(folder, "this is no folder");
  }
  if (access(existing.c_str(), W_OK) != 0) {
    throw InputError::about_file(folder,
                                 "cannot write here: " + std::generic_category().message(errno));
  }
}

std::string bytes_of(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

void write_file(const std::optional<std::string>& path, const Print& print) {
  if (path) {
    PendingFile pending_file(*path);
    pending_file.fill(print);
    pending_file.take_place();
  }
}

void write_files(const std::vector<FileText>& texts) {
  std::deque<PendingFile> pending_files;
  for (const FileText& file : texts) {
    pending_files.emplace_back(file.path).fill([&](std::ostream& out) { out << file.text; });
  }
  take_places(pending_files);
}

std::vector<std::string> short_names(const std::vector<std::string>& paths) {
  std::vector<std::string> names(paths.size());
  std::ranges::transform(paths, names.begin(),
                         [](const std::string& path) { return files::path(path).stem().string(); });
  return std::set(names.begin(), names.end()).size() == names.size() ? names : paths;
}

}  // namespace sosie
