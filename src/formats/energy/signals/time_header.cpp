// Finds the header of a table of signals, and its column of times. A row can be the header if it
// holds no values and one of its columns can be a time. It is a better candidate if values follow
// it, and better still if it also names something measured.

#include "formats/energy/signals/time_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/energy/signals/time_of_day.hpp"
#include "formats/energy/units.hpp"
#include "formats/table/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::energy {
namespace {

bool holds_value(const table::Cell& cell) {
  return table::is_number(table::amount_of(cell.text).number) ||
         TimeOfDay::of(cell.text).has_value();
}

/// Whether the row holds units, and no number. It then completes the headings.
bool take_units(const table::Row& row, std::vector<Heading>& headings) {
  if (std::ranges::any_of(row.cells, holds_value)) {
    return false;
  }
  std::vector<Heading> completed = headings;
  // A row with only cells such as `hh:mm:ss` and `-` is a row of units too.
  bool has_unit = std::ranges::all_of(row.cells, [](const table::Cell& cell) {
    return table::is_missing(cell.text) || lower_case(cell.text).find("mm:ss") != std::string::npos;
  });
  for (std::size_t column = 0; column < completed.size(); ++column) {
    const Heading unit = Heading::of(row.at(column));
    if (completed[column].unit.empty() && !table::is_missing(unit.text)) {
      completed[column].unit = unit.unit.empty() ? unit.text : unit.unit;
    }
    has_unit |= unit.name.empty() && unit.quantity() != Heading::Quantity::other;
  }
  headings = has_unit ? completed : headings;
  return has_unit;
}

/// Ranks the columns that may hold the times, and gives the best. A number in the row below counts
/// most, then a time of day there, then a plain name, and then a unit.
std::vector<std::size_t> likeliest_times(const std::vector<Heading>& headings,
                                         const table::Row& below) {
  const auto merit = [&](std::size_t column) {
    const Heading& heading = headings[column];
    const std::string text = below.at(column).text;
    // `T` alone is also a temperature.
    const bool is_plain = lower_case(heading.name) == "time" || heading.name == "t" ||
                          (heading.name == "T" && !heading.unit.empty());
    return std::tuple(is_duration(text), TimeOfDay::of(text).has_value(), is_plain,
                      !heading.unit.empty());
  };
  std::vector<std::size_t> best;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const bool is_time = headings[column].quantity() == Heading::Quantity::time ||
                         TimeOfDay::of(below.at(column).text).has_value();
    if (!is_time || (!best.empty() && merit(column) < merit(best.front()))) {
      continue;
    }
    if (!best.empty() && merit(column) > merit(best.front())) {
      best.clear();
    }
    // The same time in another unit does not make the choice ambiguous.
    if (best.empty() || headings[column].name != headings[best.front()].name ||
        headings[column].unit == headings[best.front()].unit) {
      best.push_back(column);
    }
  }
  return best;
}

bool is_measured(const Heading& heading) {
  return heading.quantity() != Heading::Quantity::time &&
         heading.quantity() != Heading::Quantity::other;
}

}  // namespace

bool is_duration(std::string_view text) {
  const auto [number, unit] = table::amount_of(text);
  return table::is_number(number) && (unit.empty() || seconds_in(unit));
}

TimeHeader time_header_of(const table::Row& header, const std::vector<table::Row>& below,
                          const std::optional<std::string>& time_heading) {
  TimeHeader made;
  std::ranges::transform(header.cells, std::back_inserter(made.headings), Heading::of);
  made.has_row_of_units = take_units(below.front(), made.headings);
  made.first_row = made.has_row_of_units ? below.back() : below.front();
  if (time_heading) {
    made.time_columns = columns_headed(made.headings, *time_heading);
  } else {
    made.time_columns = likeliest_times(made.headings, made.first_row);
  }
  return made;
}

table::Header find_time_header(const Source& source,
                               const std::optional<std::string>& time_heading) {
  const auto fit = [&](const table::Row& row, const std::vector<table::Row>& below) {
    const auto is_value = [](const table::Cell& cell) {
      return table::is_number(cell.text) || TimeOfDay::of(cell.text).has_value();
    };
    if (row.cells.size() < 2 || below.empty() || std::ranges::any_of(row.cells, is_value)) {
      return table::Fit::none;
    }
    const TimeHeader header = time_header_of(row, below, time_heading);
    if (header.time_columns.empty()) {
      return table::Fit::none;
    }
    if (std::ranges::none_of(header.first_row.cells, holds_value)) {
      return table::Fit::possible;
    }
    return std::ranges::any_of(header.headings, is_measured) ? table::Fit::certain
                                                             : table::Fit::likely;
  };
  std::optional<table::Header> header = table::find_header(source, fit);
  if (!header) {
    throw InputError({&source, 0, 0},
                     fmt::format("no header names a column {}, with rows below it",
                                 time_heading ? "`" + *time_heading + "`" : "of times"),
                     "head the columns as in `time [ms],energy [mJ]`; in a recording, "
                     "--time-column names that of the times");
  }
  return std::move(*header);
}

}  // namespace sosie::energy
