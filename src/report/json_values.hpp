#pragma once

#include "subjects/json_values.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

namespace sosie::report {

using subjects::dump;
using subjects::failure_of;
using subjects::format_version;
using subjects::Json;
using subjects::number;
using subjects::or_null;
using subjects::timing_of;

/// A number or truth value as such, and anything else as a string.
inline Json typed(const std::string& text) {
  if (const std::optional<std::int64_t> integer = parse_integer(text)) {
    return *integer;
  }
  if (const std::optional<double> real = parse_real(text)) {
    return *real;
  }
  if (text == "inf" || text == "-inf") {
    return number(text == "inf" ? infinity : -infinity);
  }
  return text == "true" || text == "false" ? Json(text == "true") : Json(text);
}

}  // namespace sosie::report
