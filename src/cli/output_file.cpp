#include "cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

namespace files = std::filesystem;

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code ignored;
  return files::equivalent(one, other, ignored) ||
         files::absolute(one, ignored).lexically_normal() ==
             files::absolute(other, ignored).lexically_normal();
}

void require_writable(const std::string& path) {
  std::error_code ignored;
  if (path.empty() || path.starts_with('-')) {
    throw InputError(fmt::format("a file to write needs a name, and `{}` is none", path));
  }
  if (files::is_directory(path, ignored)) {
    throw InputError::about_file(path, "this is a directory, not a file");
  }
  const files::path folder = files::absolute(path, ignored).parent_path() / "";
  if (access(files::exists(path, ignored) ? path.c_str() : folder.c_str(), W_OK) != 0) {
    throw InputError::about_file(
        path, "cannot write the file: " + std::generic_category().message(errno));
  }
}

void require_same_kind(const std::string& path, const std::vector<std::string>& endings) {
  std::error_code ignored;
  const std::string ending = lower_case(files::path(path).extension().string());
  if (files::is_regular_file(path, ignored) && files::file_size(path, ignored) > 0 &&
      !ending.empty() && std::ranges::find(endings, ending) == endings.end()) {
    throw InputError::about_file(
        path,
        fmt::format("this is no {} file, so it is not replaced; choose another name", endings[0]));
  }
}

}  // namespace

void require_writable(const std::vector<Output>& outputs,
                      const std::vector<std::optional<std::string>>& inputs) {
  std::vector<std::optional<std::string>> taken = inputs;
  for (const auto& [output, endings] : outputs) {
    if (!output) {
      continue;
    }
    require_writable(*output);
    for (const std::optional<std::string>& other : taken) {
      if (other && is_same_file(*output, *other)) {
        throw InputError::about_file(
            *output, "this command already reads or writes this file; choose another name");
      }
    }
    require_same_kind(*output, endings);
    taken.push_back(output);
  }
}

void write_file(const std::optional<std::string>& path,
                const std::function<void(std::ostream&)>& print) {
  if (!path) {
    return;
  }
  std::ofstream file(*path, std::ios::binary);
  print(file);
  file.close();
  if (!file) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", *path, std::generic_category().message(errno)));
  }
}

}  // namespace sosie::cli
