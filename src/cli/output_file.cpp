#include "cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie::cli {
namespace {

namespace files = std::filesystem;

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

void require_mark(const std::string& path, const std::string& mark) {
  std::error_code ignored;
  if (mark.empty() || !files::is_regular_file(path, ignored) ||
      files::file_size(path, ignored) == 0) {
    return;
  }
  constexpr std::streamsize start_bytes = 10'000;
  std::string start(start_bytes, ' ');
  std::ifstream(path).read(start.data(), start_bytes);
  if (start.find(mark) == std::string::npos) {
    throw InputError::about_file(
        path, "this file holds something else, so it is not replaced; choose another name");
  }
}

}  // namespace

void require_writable(const std::vector<Output>& outputs,
                      const std::vector<std::optional<std::string>>& inputs) {
  std::vector<std::optional<std::string>> taken = inputs;
  for (const auto& [output, endings, mark] : outputs) {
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
    require_mark(*output, mark);
    taken.push_back(output);
  }
}

}  // namespace sosie::cli
