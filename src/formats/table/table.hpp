#pragma once

#include <set>

#include "formats/table/header.hpp"

/// Tables as text, the way that people, programs, instruments and spreadsheets save them. What the
/// columns mean is for the caller to say.
namespace sosie::table {

class Table {
 public:
  /// Throws `InputError` if a row does not fit the header.
  explicit Table(Header header);

  /// A column that names the rows has an empty heading.
  [[nodiscard]] const Row& header() const { return header_.row; }
  [[nodiscard]] char separator() const { return header_.rest.separator(); }
  /// Whether each row ends in one more separator than the header does.
  [[nodiscard]] bool has_spare_column() const { return has_spare_column_; }

  /// Visits the rows below the header, except for comments, empty rows and repeats of the header.
  void for_each_row(const std::function<void(const Row&)>& visit) const;
  /// Reads a visited row again, given the offset at which its span begins.
  [[nodiscard]] Row row_at(std::uint32_t offset) const;
  [[nodiscard]] std::vector<Row> first_rows(std::size_t count) const;
  /// Throws `InputError` if the row has a value without a column.
  void require_fit(const Row& row) const;

  /// Returns the cell's number with a decimal point and no thousands separators, or nothing if it
  /// holds no number. The other cells decide whether `1,250` is 1.25 or 1250. Throws `InputError`
  /// if they leave that open.
  [[nodiscard]] std::optional<std::string> plain_number_in(const Cell& cell) const;
  /// Returns the value of that number. It also throws if the cell holds no number.
  [[nodiscard]] double number_in(const Cell& cell) const;

 private:
  bool next_row(RowReader& reader, Row& row) const;
  void learn_from(const Cell& cell);
  [[nodiscard]] char decimal_mark_of(const Cell& cell) const;

  Header header_;
  bool has_spare_column_ = false;
  /// The decimal marks that unambiguous cells use, in each column and in the whole table.
  std::vector<std::set<char>> column_marks_;
  std::set<char> decimal_marks_;
};

}  // namespace sosie::table
