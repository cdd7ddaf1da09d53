#pragma once

#include <fstream>
#include <optional>

#include "support/error.hpp"

namespace sosie::formats {

/// Reads a text file line by line, since it may be too large to keep in memory.
class LineReader {
 public:
  /// Throws `InputError` if it cannot be read.
  explicit LineReader(std::string path);

  /// Returns the next line that is not blank, trimmed. It is valid until the next call.
  std::optional<std::string_view> next();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::int64_t number() const { return number_; }
  /// Throws an `InputError` about a part of the last line or, if `part` is null, about the end of
  /// the file.
  [[noreturn]] void fail(std::string_view part, const std::string& cause,
                         const std::string& hint = "") const;

 private:
  bool read_more();

  std::string path_;
  std::ifstream file_;
  std::string buffer_;
  std::size_t at_ = 0;
  char line_break_ = '\n';
  std::string_view line_;
  std::int64_t number_ = 0;
};

}  // namespace sosie::formats
