#pragma once

#include "formats/energy/signals/heading.hpp"
#include "formats/table/header.hpp"

namespace sosie::energy {

/// The header of a table of signals, with what the rows just below it add.
struct TimeHeader {
  std::vector<Heading> headings;
  bool has_row_of_units = false;
  table::Row first_row = {};
  /// The columns that are most likely to hold the times. If there are several, they are tied.
  std::vector<std::size_t> time_columns = {};
};

/// `below` has the next two rows. `time_heading` names the column of times.
TimeHeader time_header_of(const table::Row& header, const std::vector<table::Row>& below,
                          const std::optional<std::string>& time_heading);

/// Finds the header of a table with a column of times. Throws `InputError` if there is none.
table::Header find_time_header(const Source& source,
                               const std::optional<std::string>& time_heading);

/// Whether it is a number, perhaps with a unit of time.
bool is_duration(std::string_view text);

}  // namespace sosie::energy
