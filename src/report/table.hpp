#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>
#include "subjects/grid.hpp"

namespace sosie::report {

using subjects::Grid;
using subjects::Row;

/// Prints rows in aligned columns. It holds only so many rows back to find their widths, so a
/// table may be of any length.
class Table {
 public:
  /// `is_text` says which columns stand to the left.
  Table(std::ostream& out, std::vector<bool> is_text)
      : out_(out), is_text_(std::move(is_text)), widths_(is_text_.size()) {}

  void add(Row row);
  void flush();

 private:
  std::ostream& out_;
  std::vector<bool> is_text_;
  std::vector<std::size_t> widths_;
  std::vector<Row> held_;
};

/// Prints it as a paragraph, with at most so many rows below the headings, and nothing without any.
void print_grid(std::ostream& out, const Grid& grid, std::size_t most_rows = SIZE_MAX);
/// Text that a spreadsheet would take for a formula is marked as text.
void print_csv_row(std::ostream& out, const Row& row);

}  // namespace sosie::report
