#pragma once

#include <functional>
#include <optional>

#include "formats/table/rows.hpp"

namespace sosie::table {

/// How well a row fits as the header, in ascending order.
enum class Fit : std::uint8_t { none, possible, likely, certain };

/// Rates a row as the header of one kind of table. `below` has up to two rows that follow it.
using HeaderTest = std::function<Fit(const Row& header, const std::vector<Row>& below)>;

struct Header {
  Row row;
  RowReader rest;  ///< the rows below it
};

/// Finds the separator, and the header below any titles. Throws `InputError` if the file is empty,
/// or if a quote that is not closed hides the header.
std::optional<Header> find_header(const Source& source, const HeaderTest& test);

/// Returns the header with an empty heading in front, for a first column that names the rows.
Row with_row_names(Row header);

}  // namespace sosie::table
