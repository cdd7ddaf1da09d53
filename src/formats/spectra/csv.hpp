#pragma once

#include <string>
#include <vector>

#include "support/source.hpp"

namespace sosie::spectra {

struct Cell {
  std::string text;  ///< without quotes, and trimmed
  Span span;
};

struct Row {
  std::vector<Cell> cells;  ///< up to the last that is not empty
  Span span;
  bool follows_gap = false;  ///< whether an empty row came just before

  /// An empty cell at the row's end if the row is shorter.
  [[nodiscard]] Cell at(std::size_t column) const {
    return column < cells.size() ? cells[column] : Cell{"", {span.source, span.end, span.end}};
  }
};

/// Reads rows one at a time, since a table may have a hundred million cells. A copy goes on from
/// the same place.
class CsvReader {
 public:
  CsvReader(const Source& source, char separator) : source_(&source), separator_(separator) {}

  /// Passes over empty rows; false at the end. Throws `InputError` on a quote that is not closed.
  bool next(Row& row);

 private:
  Cell read_cell();
  std::string read_quoted();
  [[nodiscard]] bool is_at(char letter) const { return source_->text[at_] == letter; }

  const Source* source_;
  char separator_;
  std::uint32_t at_ = 0;
};

}  // namespace sosie::spectra
