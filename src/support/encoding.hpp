#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sosie {

/// As UTF-8. Empty if the bytes are not in that encoding.
std::optional<std::string> decoded(std::string bytes, const char* encoding);

inline bool is_utf8(std::string_view bytes) {
  return decoded(std::string(bytes), "UTF-8").has_value();
}

}  // namespace sosie
