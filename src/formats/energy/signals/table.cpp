// Reads a table of signals over time. It checks that every row up to a footer has a time, and finds
// where each column states its unit. A number with a unit of its own is converted to that of its
// column.

#include "formats/energy/signals/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/energy/signals/time_header.hpp"
#include "formats/energy/signals/time_of_day.hpp"
#include "formats/table/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

using Quantity = Heading::Quantity;
using table::Cell;
using table::Row;

/// Whether a row without a time is a footer such as `total`, and not a row whose time is mistyped.
bool is_footer(const Row& row, std::size_t time_column) {
  return row.at(time_column).text.find_first_of("0123456789") != 0 || row.cells.size() == 1;
}

}  // namespace

SignalTable::SignalTable(const Source& source, std::vector<Diagnostic>& warnings,
                         const std::optional<std::string>& time_heading)
    : table_(find_time_header(source, time_heading)) {
  const std::vector<Row> below = table_.first_rows(2);
  const TimeHeader header =
      below.empty() ? TimeHeader{} : time_header_of(table_.header(), below, time_heading);
  if (header.time_columns.empty()) {
    throw InputError(header_span(), "no times stand below this header");
  }
  headings_ = header.headings;
  has_row_of_units_ = header.has_row_of_units;
  time_column_ = header.time_columns.front();
  if (header.time_columns.size() > 1) {
    throw InputError(
        headings_[header.time_columns[1]].span,
        fmt::format("both this and `{}` may be the time", headings_[time_column_].text),
        "rename one; in a recording, --time-column chooses");
  }
  headings_[time_column_].known_quantity = Quantity::time;
  has_times_of_day_ = TimeOfDay::of(header.first_row.at(time_column_).text).has_value();
  if (has_times_of_day_) {
    headings_[time_column_].unit = "s";
  }
  check_rows(warnings);
  find_unit_columns(header.first_row);
  adopt_units();
}

void SignalTable::for_each_filled_row(const std::function<void(const Row&)>& visit) const {
  bool is_of_units = has_row_of_units_;
  table_.for_each_row([&](const Row& row) {
    // No time begins with `#`, so that is a row that has been commented out.
    const bool is_comment = time_column_ == 0 && row.cells.front().text.starts_with('#') &&
                            !table::is_missing(row.cells.front().text);
    if (!std::exchange(is_of_units, false) && !is_comment) {
      visit(row);
    }
  });
}

bool SignalTable::has_time(const Row& row) const {
  const std::string text = row.at(time_column_).text;
  return has_times_of_day_ ? TimeOfDay::of(text).has_value() : is_duration(text);
}

void SignalTable::check_rows(std::vector<Diagnostic>& warnings) const {
  const auto refuse_time = [&](const Cell& cell) {
    const bool is_like_clock = has_times_of_day_ || cell.text.find(':') != std::string::npos;
    if (is_like_clock) {
      throw InputError(cell.span, fmt::format("`{}` is no time of day like the others", cell.text),
                       "write all as in 14:03:22.5, or all as numbers");
    }
    static_cast<void>(number_in(cell));
  };
  std::optional<Cell> first_without_time;
  bool has_rows = false;
  for_each_filled_row([&](const Row& row) {
    const bool is_timed = has_time(row);
    if (!is_timed && !first_without_time) {
      first_without_time = row.at(time_column_);
    }
    if (first_without_time && (is_timed || !has_rows || !is_footer(row, time_column_))) {
      refuse_time(*first_without_time);
    }
    if (is_timed) {
      table_.require_fit(row);
      has_rows = true;
    }
  });
  if (first_without_time) {
    warnings.push_back(located(first_without_time->span,
                               "from here on the rows have no time, and are passed over"));
  }
}

/// The quantity whose units a column holds, if it is a column of units. The heading `unit` may also
/// mean the device under test, so the cells decide.
Quantity SignalTable::quantity_named_in(std::size_t column, const Row& first) const {
  Quantity quantity = quantity_of_unit(first.at(column).text);
  if (!headings_[column].names_units()) {
    const bool follows_its_value =
        column > 0 && headings_[column - 1].quantity() == quantity && quantity != Quantity::time;
    return headings_[column].text.empty() || follows_its_value ? quantity : Quantity::other;
  }
  if (quantity == Quantity::other) {
    for_each_row([&](const Row& row) {
      quantity = quantity == Quantity::other ? quantity_of_unit(row.at(column).text) : quantity;
    });
  }
  return quantity;
}

/// A column of units applies to the column before it, or else to all columns of its quantity.
void SignalTable::find_unit_columns(const Row& first) {
  unit_columns_.resize(headings_.size());
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    const Quantity quantity = quantity_named_in(column, first);
    if ((quantity == Quantity::other && !headings_[column].names_units()) ||
        table::is_number(first.at(column).text)) {
      continue;
    }
    headings_[column].known_quantity = Quantity::other;
    std::vector<std::size_t> served;
    for (std::size_t other = 0; other < headings_.size(); ++other) {
      if (quantity != Quantity::other && headings_[other].quantity() == quantity) {
        served.push_back(other);
      }
    }
    const bool completes_heading = column > 0 && served.empty() && column - 1 != time_column_ &&
                                   headings_[column - 1].unit.empty();
    if (completes_heading || std::ranges::count(served, column - 1) > 0) {
      served = {column - 1};
    }
    for (const std::size_t other : served) {
      unit_columns_[other] = column;
    }
  }
}

bool SignalTable::holds_units(std::size_t column) const {
  return std::ranges::count(unit_columns_, column) > 0;
}

Cell SignalTable::unit_in(const Row& row, std::size_t column) const {
  Cell cell = row.at(column);
  const auto [number, unit] = table::amount_of(cell.text);
  if (!unit.empty() && table::is_number(number)) {
    cell.text = std::string(unit);
    return cell;
  }
  return unit_columns_[column] ? row.at(*unit_columns_[column]) : Cell{"", cell.span};
}

void SignalTable::adopt_units() {
  has_adopted_unit_.resize(headings_.size());
  if (std::ranges::none_of(headings_, [](const Heading& one) { return one.unit.empty(); })) {
    return;
  }
  for_each_row([&](const Row& row) {
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      if (Heading& heading = headings_[column];
          heading.unit.empty() && !table::is_missing(row.at(column).text)) {
        heading.unit = unit_in(row, column).text;
        has_adopted_unit_[column] = !heading.unit.empty();
      }
    }
  });
}

void SignalTable::for_each_row(const std::function<void(const Row&)>& visit) const {
  for_each_filled_row([&](const Row& row) {
    if (has_time(row)) {
      visit(row);
    }
  });
}

double SignalTable::amount_in(const Row& row, std::size_t column) const {
  Cell cell = row.at(column);
  if (const std::string_view number = table::amount_of(cell.text).number;
      number.size() < cell.text.size() && table::is_number(number)) {
    cell.text.resize(number.size());
  }
  const double number = number_in(cell);
  const Cell unit = unit_in(row, column);
  const Heading& heading = headings_[column];
  if (unit.text.empty() && has_adopted_unit_[column] && number != 0) {
    throw InputError(cell.span, "this number has no unit, and others in its column have one");
  }
  if (unit.text.empty() || unit.text == heading.unit) {
    return number;
  }
  const Heading own{heading.text, unit.span, heading.name, unit.text, heading.quantity()};
  if (!own.scale() || !heading.scale()) {
    throw InputError(unit.span, fmt::format("`{}` is no unit for `{}`", unit.text, heading.text));
  }
  return number * (*own.scale() / *heading.scale());
}

}  // namespace sosie::energy
