#pragma once

#include <string>
#include <vector>

namespace sosie::slicing {

/// A source file in any language, of which lines can be dropped. Its guesses about comments,
/// brackets and strings only choose which deletions are tried, so a wrong guess makes a slice
/// larger but not wrong.
class Listing {
 public:
  struct Line {
    std::string text;  ///< with its line break
    std::size_t indent = 0;
    /// The part of the line outside comments and triple-quoted strings.
    std::string code = {};
    /// The brackets that it opens, less those that it closes.
    int balance = 0;
    bool is_code = false;  ///< rather than empty, or a comment
    /// Whether it continues a string or a comment that began in the code above.
    bool is_continued = false;
    bool is_dropped = false;
  };

  Listing(std::string path, std::string_view bytes);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  /// The positions of the lines of code that are left.
  [[nodiscard]] std::vector<std::size_t> remaining() const;
  /// The text that is left. Comments and empty lines are dropped with the code below them.
  [[nodiscard]] std::string text() const;
  /// For each line, whether `text` has it.
  [[nodiscard]] std::vector<bool> kept() const;

  /// Drops the lines from `first` up to, not including, `end`.
  void drop(std::size_t first, std::size_t end);

 private:
  [[nodiscard]] bool is_paragraph_dropped(std::size_t first) const;

  std::string path_;
  std::vector<Line> lines_;
};

}  // namespace sosie::slicing
