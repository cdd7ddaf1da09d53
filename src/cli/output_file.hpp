#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sosie::cli {

struct Output {
  std::optional<std::string> path;
  /// The endings of files of its kind. One with another is not replaced.
  std::vector<std::string> endings;
  /// Where files of many kinds share an ending: what those of its own have near their start.
  std::string mark = {};
};

/// Throws `InputError` if one of `outputs` cannot be written, or would replace one of `inputs`,
/// another output or a file of another kind. It comes before the work, so that no result is lost.
void require_writable(const std::vector<Output>& outputs,
                      const std::vector<std::optional<std::string>>& inputs);

}  // namespace sosie::cli
