#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace sosie {

/// The text of a file or of a command-line argument, with the name that messages give it.
struct Source {
  std::string name;
  std::string text;
};

/// A stretch of a source. It points into the `Sources` that holds the text.
struct Span {
  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] Span through(const Span& last) const { return {source, begin, last.end}; }
};

struct Position {
  int line = 1;
  int column = 1;              ///< in characters, not bytes
  std::size_t line_begin = 0;  ///< offset of the line's first byte
};

Position position_of(const Span& span);
/// The position just after the span, counted on from that of its beginning.
Position position_of_end(const Span& span, const Position& begin);

Span whole_of(const Source& source);

/// Whether it is XML, whose code stands between tags and has references such as `&lt;`.
bool is_markup(const Source& source);

/// Finds lines by their numbers and by offsets, for callers that ask too often to count from the
/// start each time.
class LineIndex {
 public:
  explicit LineIndex(const Source& source);

  [[nodiscard]] int count() const { return static_cast<int>(begins_.size()); }
  [[nodiscard]] int line_at(std::uint32_t offset) const;
  /// The line with this number, without its line break. Lines count from 1.
  [[nodiscard]] Span line(int number) const;

 private:
  const Source& source_;
  std::vector<std::uint32_t> begins_ = {0};
};

/// Owns source texts at stable addresses. It must outlive every model read from it.
class Sources {
 public:
  /// Reads a text file. Throws `InputError` if it is missing, too large or not text.
  const Source& load(const std::string& path);
  /// Reads a table, which may be larger than other files, and may be in Windows-1252 as Excel saves
  /// it.
  const Source& load_table(const std::string& path);
  const Source& add(std::string name, std::string text);

 private:
  std::deque<Source> sources_;
};

}  // namespace sosie
