#pragma once

#include <string>
#include <vector>

#include "support/diagnostic.hpp"

namespace sosie::commands {

struct ConvertReport {
  std::string output;
  std::string text;
  std::string summary;
  std::vector<Diagnostic> warnings;
};

/// Whether `convert` writes the skeleton of a side file under this name.
bool is_skeleton_file(const std::string& output);

/// The ending of `output` tells what to make.
ConvertReport run_convert(const std::string& path, const std::string& output);

}  // namespace sosie::commands
