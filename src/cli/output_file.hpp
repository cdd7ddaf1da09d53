#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace sosie::cli {

/// Throws `InputError` if one of `outputs` cannot be written, or would replace one of `inputs` or
/// another output. It comes before the work, so that no result is lost at the end.
void require_writable(const std::vector<std::optional<std::string>>& outputs,
                      const std::vector<std::optional<std::string>>& inputs);

/// Does nothing without a path. Throws if the file cannot be written in full.
void write_file(const std::optional<std::string>& path,
                const std::function<void(std::ostream&)>& print);

}  // namespace sosie::cli
