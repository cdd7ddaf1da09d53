#pragma once

#include <string>
#include <vector>

namespace sosie::slicing {

/// A source file in any language, of which lines can be dropped. What it guesses of comments,
/// brackets and texts only chooses what to try, so a wrong guess leaves a slice larger and no less
/// true.
class Listing {
 public:
  struct Line {
    std::string text;  ///< with its line break
    std::size_t indent = 0;
    /// What lies outside comments and long texts.
    std::string code = {};
    /// The brackets that it opens, less those that it closes.
    int balance = 0;
    bool is_code = false;  ///< rather than empty, or a comment
    /// Whether it goes on with a text or a comment that began in the code above.
    bool is_continued = false;
    bool is_dropped = false;
  };

  Listing(std::string path, std::string_view bytes);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  /// The positions of the lines of code that are left.
  [[nodiscard]] std::vector<std::size_t> remaining() const;
  /// What is left. Comments and empty lines go with the code below them.
  [[nodiscard]] std::string text() const;
  /// For each line, whether `text` has it.
  [[nodiscard]] std::vector<bool> kept() const;

  /// From `first` up to, not including, `end`.
  void drop(std::size_t first, std::size_t end);

 private:
  [[nodiscard]] bool is_paragraph_dropped(std::size_t first) const;

  std::string path_;
  std::vector<Line> lines_;
};

}  // namespace sosie::slicing
