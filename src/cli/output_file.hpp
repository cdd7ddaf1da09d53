#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace sosie::cli {

struct Output {
  std::optional<std::string> path;
  /// The endings of files of its kind. One with another is not replaced.
  std::vector<std::string> endings;
};

/// Throws `InputError` if one of `outputs` cannot be written, or would replace one of `inputs`,
/// another output or a file of another kind. It comes before the work, so that no result is lost.
void require_writable(const std::vector<Output>& outputs,
                      const std::vector<std::optional<std::string>>& inputs);

/// Does nothing without a path. Throws if the file cannot be written in full.
void write_file(const std::optional<std::string>& path,
                const std::function<void(std::ostream&)>& print);

}  // namespace sosie::cli
