#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace sosie {

/// A named value of a JSON report, as plain data.
struct JsonField {
  /// `std::monostate` stands for null, and a list of fields for an object.
  using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string,
                             std::vector<std::string>, std::vector<JsonField>>;

  std::string name;
  Value value;
};

using JsonFields = std::vector<JsonField>;

}  // namespace sosie
