#pragma once

#include <string>
#include <vector>

namespace sosie::subjects {

using Row = std::vector<std::string>;

/// A table for people to read, with its headings in the first row.
struct Grid {
  std::string title;
  /// For each column, whether it holds text, which stands to the left, and not numbers.
  std::vector<bool> is_text;
  std::vector<Row> rows;
};

}  // namespace sosie::subjects
