#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie::commands {

struct ConvertReport {
  std::string text;
  std::string summary;
  std::vector<std::string> warnings;
};

/// The ending of `output` tells what to make.
ConvertReport run_convert(const std::string& path, const std::string& output);

/// The file itself; or for an EAST-ADL model, its automata.
const Source& load_runnable(const std::string& path, Sources& sources,
                            std::vector<std::string>& warnings);

}  // namespace sosie::commands
