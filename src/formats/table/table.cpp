// A first pass over the rows finds what no single cell shows: whether the first column holds row
// names, and which decimal mark the table uses. A number such as `1,250` is then read with the mark
// of the unambiguous cells in its column, or else of those in the whole table. If there are none,
// only the mark that is usual for the separator is accepted.

#include "formats/table/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "formats/table/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::table {
namespace {

/// Detects a first column of row names, whose heading R and pandas leave out. Rows that are all one
/// cell too wide could also end in a separator, or have a decimal comma without quotes. So the
/// names must be as R writes them: quoted like the headings, or consecutive numbers.
class RowNames {
 public:
  RowNames(const Row& header, char separator)
      : width_(header.width),
        are_quoted_(std::ranges::all_of(header.cells, &Cell::is_quoted)),
        count_up_(separator == '\t' || separator == blanks) {}

  void add(const Row& row) {
    are_wider_ = are_wider_ && row.width == width_ + 1;
    if (!are_wider_) {
      return;
    }
    const Cell& name = row.cells.front();
    const std::int64_t number = parse_integer(name.text).value_or(-1);
    first_ = rows_ == 0 ? number : first_;
    count_up_ = count_up_ && (first_ == 0 || first_ == 1) && number == first_ + rows_;
    are_quoted_ = are_quoted_ && name.is_quoted && names_.insert(name.text).second;
    fill_last_ = fill_last_ || row.cells.size() == row.width || row.ends_in_quote;
    ++rows_;
  }

  [[nodiscard]] bool are_there() const {
    return are_wider_ && fill_last_ && (are_quoted_ || count_up_);
  }
  [[nodiscard]] bool leave_last_empty() const { return are_wider_ && !fill_last_; }

 private:
  std::size_t width_;
  bool are_quoted_;
  bool count_up_;
  bool are_wider_ = true;
  bool fill_last_ = false;
  std::int64_t rows_ = 0;
  std::int64_t first_ = 0;
  std::unordered_set<std::string> names_;
};

}  // namespace

Table::Table(Header header) : header_(std::move(header)) {
  RowNames names(header_.row, separator());
  for_each_row([&](const Row& row) {
    if (row.width > 1) {
      names.add(row);
    }
    std::ranges::for_each(row.cells, [&](const Cell& cell) { learn_from(cell); });
  });
  if (names.are_there()) {
    header_.row = with_row_names(header_.row);
  }
  has_spare_column_ = names.leave_last_empty();
}

bool Table::next_row(RowReader& reader, Row& row) const {
  while (reader.next_but_comments(row)) {
    if (trim(row.span.text()) != trim(header().span.text())) {
      return true;
    }
  }
  return false;
}

void Table::for_each_row(const std::function<void(const Row&)>& visit) const {
  RowReader reader = header_.rest;
  for (Row row; next_row(reader, row);) {
    visit(row);
  }
}

Row Table::row_at(std::uint32_t offset) const {
  Row row;
  RowReader(*header().span.source, separator(), offset).next(row);
  return row;
}

std::vector<Row> Table::first_rows(std::size_t count) const {
  std::vector<Row> rows;
  RowReader reader = header_.rest;
  for (Row row; rows.size() < count && next_row(reader, row);) {
    rows.push_back(row);
  }
  return rows;
}

void Table::require_fit(const Row& row) const {
  const std::size_t width = header().cells.size();
  if (separator() == blanks && row.width != header().width) {
    throw InputError(row.span,
                     fmt::format("this row has {}, but the header has {}",
                                 counted(std::ssize(row.cells), "cell"), width),
                     "where spaces part the cells, put a text with spaces in quotes, and write NA "
                     "for an empty cell");
  }
  if (row.cells.size() > width) {
    throw InputError(
        row.cells.back().span,
        fmt::format("this value has no column: the row has {} cells, and the header {}",
                    row.cells.size(), width),
        "put a decimal comma or a list that holds the separator in quotes, and give "
        "each column a heading");
  }
}

void Table::learn_from(const Cell& cell) {
  // A cell with just one point adds nothing once its column is known to use the decimal point.
  const bool knows_point =
      cell.column < column_marks_.size() && column_marks_[cell.column].contains('.');
  const std::size_t point = cell.text.find('.');
  if (cell.text.find(',') == std::string::npos &&
      (point == std::string::npos || (knows_point && point == cell.text.rfind('.')))) {
    return;
  }
  const Readings readings = readings_of(amount_of(cell.text).number);
  if (readings.with_point.has_value() != readings.with_comma.has_value()) {
    const char mark = readings.with_point ? '.' : ',';
    column_marks_.resize(std::max(column_marks_.size(), cell.column + 1));
    column_marks_[cell.column].insert(mark);
    decimal_marks_.insert(mark);
  }
}

char Table::decimal_mark_of(const Cell& cell) const {
  const Readings readings = readings_of(cell.text);
  if (!readings.is_ambiguous()) {
    return readings.with_point ? '.' : ',';
  }
  const bool column_tells =
      cell.column < column_marks_.size() && !column_marks_[cell.column].empty();
  const std::set<char>& marks = column_tells ? column_marks_[cell.column] : decimal_marks_;
  if (marks.size() == 1) {
    return *marks.begin();
  }
  // Spreadsheets save semicolons where the comma is the decimal mark.
  const char usual_mark = separator() == ';' ? ',' : '.';
  const char mark = cell.text.find('.') != std::string::npos ? '.' : ',';
  if (marks.empty() && mark == usual_mark) {
    return mark;
  }
  throw InputError(cell.span,
                   fmt::format("the {} in `{}` may mark decimals or thousands",
                               mark == '.' ? "point" : "comma", cell.text),
                   fmt::format("write {}0 or {}", cell.text, replace_all(cell.text, mark, "")));
}

std::optional<std::string> Table::plain_number_in(const Cell& cell) const {
  return plain_number(cell.text, decimal_mark_of(cell));
}

double Table::number_in(const Cell& cell) const {
  const Readings readings = readings_of(cell.text);
  const bool has_point =
      readings.is_ambiguous() ? decimal_mark_of(cell) == '.' : readings.with_point.has_value();
  if (const std::optional<double> value = has_point ? readings.with_point : readings.with_comma) {
    return *value;
  }
  throw InputError(cell.span, cell.text.empty() ? "a number is missing here"
                                                : fmt::format("`{}` is no number", cell.text));
}

}  // namespace sosie::table
