#pragma once

#include <functional>

#include "formats/energy/signals/heading.hpp"
#include "formats/table/table.hpp"
#include "support/diagnostic.hpp"

namespace sosie::energy {

/// A table with a column of times. A unit may stand in a heading, in the row below the header, in a
/// column of its own, or after a number.
class SignalTable {
 public:
  /// `time_heading` names the column of times. Throws `InputError` if there is no such header, or a
  /// row does not fit it.
  SignalTable(const Source& source, std::vector<Diagnostic>& warnings,
              const std::optional<std::string>& time_heading = {});

  /// A heading without a unit has taken the first unit that its rows give.
  [[nodiscard]] const std::vector<Heading>& headings() const { return headings_; }
  [[nodiscard]] const Span& header_span() const { return table_.header().span; }
  [[nodiscard]] std::size_t time_column() const { return time_column_; }
  [[nodiscard]] bool has_times_of_day() const { return has_times_of_day_; }
  [[nodiscard]] bool holds_units(std::size_t column) const;

  /// Visits the rows that have a time.
  void for_each_row(const std::function<void(const table::Row&)>& visit) const;
  [[nodiscard]] table::Row row_at(std::uint32_t offset) const { return table_.row_at(offset); }
  /// Throws `InputError` if the cell holds no number.
  [[nodiscard]] double number_in(const table::Cell& cell) const { return table_.number_in(cell); }
  /// The number in a cell, converted to its heading's unit. Throws `InputError` if there is none.
  [[nodiscard]] double amount_in(const table::Row& row, std::size_t column) const;

 private:
  void for_each_filled_row(const std::function<void(const table::Row&)>& visit) const;
  [[nodiscard]] bool has_time(const table::Row& row) const;
  void check_rows(std::vector<Diagnostic>& warnings) const;
  [[nodiscard]] Heading::Quantity quantity_named_in(std::size_t column,
                                                    const table::Row& first) const;
  void find_unit_columns(const table::Row& first);
  void adopt_units();
  /// The unit that a row gives for a column. Its text is empty if there is none.
  [[nodiscard]] table::Cell unit_in(const table::Row& row, std::size_t column) const;

  table::Table table_;
  std::vector<Heading> headings_;
  bool has_row_of_units_ = false;
  std::size_t time_column_ = 0;
  bool has_times_of_day_ = false;
  /// For each column, the one that holds its units.
  std::vector<std::optional<std::size_t>> unit_columns_;
  std::vector<bool> has_adopted_unit_;
};

}  // namespace sosie::energy
