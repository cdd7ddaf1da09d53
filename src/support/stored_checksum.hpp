#pragma once

#include <string>
#include <vector>

namespace sosie {

/// The checksum that was stored for a generated file.
struct StoredChecksum {
  /// A stable hash, or its first `length` digits.
  std::string digits;
  /// What it is the hash of if the file is unedited. A format may allow several such texts.
  std::vector<std::string> texts;
  std::size_t length = std::string::npos;
};

}  // namespace sosie
