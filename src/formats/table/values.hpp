#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Parsers for single cells, as programs and spreadsheets in any locale write them.
namespace sosie::table {

/// Whether the text is empty or marks a missing value, as `NA`, `NaN`, `null` and `#N/A` do.
bool is_missing(std::string_view text);

/// Whether the text is an error such as `#REF!`, which a failed formula leaves in its cell.
bool is_spreadsheet_error(std::string_view text);

/// Returns the number with a decimal point and no thousands separators, or nothing if the text is
/// no number with this decimal mark.
std::optional<std::string> plain_number(std::string_view text, char decimal_mark);

/// What a text means with either decimal mark. `1,250` has two values, and `1.250,5` one.
struct Readings {
  std::optional<double> with_point = {};
  std::optional<double> with_comma = {};

  [[nodiscard]] bool is_number() const { return with_point || with_comma; }
  [[nodiscard]] bool is_ambiguous() const {
    return with_point && with_comma && *with_point != *with_comma;
  }
};

Readings readings_of(std::string_view text);

bool is_number(std::string_view text);

/// The number and the unit of a text such as `19.75 mJ`. The unit is empty if nothing follows the
/// number.
struct Amount {
  std::string_view number;
  std::string_view unit;
};

Amount amount_of(std::string_view text);

}  // namespace sosie::table
