#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie::table {

struct Cell {
  std::string text;  ///< without quotes, and trimmed
  Span span;
  std::size_t column = 0;
  bool is_quoted = false;
};

struct Row {
  std::vector<Cell> cells;  ///< up to the last that is not empty
  Span span;
  std::size_t width = 0;     ///< counting the empty cells at its end
  bool follows_gap = false;  ///< whether an empty row came just before
  bool is_comment = false;
  bool ends_in_quote = false;

  /// Returns the cell in a column, or an empty cell at the row's end if the row is shorter.
  [[nodiscard]] Cell at(std::size_t column) const {
    return column < cells.size() ? cells[column]
                                 : Cell{"", {span.source, span.end, span.end}, column};
  }
};

/// This separator stands for any run of spaces and tabs.
constexpr char blanks = ' ';

/// Reads rows one at a time, since a table may have a hundred million cells. A copy goes on from
/// the same place.
class RowReader {
 public:
  /// `start` is the offset at which a row begins.
  RowReader(const Source& source, char separator, std::uint32_t start = 0)
      : source_(&source), separator_(separator), at_(start) {}

  [[nodiscard]] char separator() const { return separator_; }

  /// Reads the next row that is not empty, and returns false at the end. Throws `InputError` on a
  /// quote that is not closed.
  bool next(Row& row);
  /// Like `next`, but it skips comments too.
  bool next_but_comments(Row& row);

 private:
  Cell read_cell(std::size_t column);
  std::string read_quoted();
  bool take_separator();
  [[nodiscard]] bool is_comment(const Row& row) const;
  [[nodiscard]] bool is_at(char letter) const { return source_->text[at_] == letter; }
  [[nodiscard]] bool is_at_blank() const {
    return is_at(' ') || (separator_ == blanks && is_at('\t'));
  }
  /// A source holds no zero byte, so that marks its end.
  [[nodiscard]] bool is_at_line_end() const { return is_at('\r') || is_at('\n') || is_at('\0'); }
  [[nodiscard]] bool is_at_separator() const {
    return separator_ == blanks ? is_at_blank() : is_at(separator_);
  }
  [[nodiscard]] bool is_at_escaped_quote() const;

  const Source* source_;
  char separator_;
  std::uint32_t at_;
};

}  // namespace sosie::table
