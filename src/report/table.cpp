#include "report/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace sosie::report {
namespace {

constexpr std::size_t most_held_rows = 1000;

std::string csv_cell(const std::string& text) {
  const bool looks_like_formula =
      text.find_first_of("=+-@\t\r") == 0 && !parse_real(text) && text != "-inf";
  std::string safe = looks_like_formula ? "'" + text : text;
  // A spreadsheet in another locale would split at a semicolon or a tab, and start a cell there.
  if (safe.find_first_of(",;\t\"\r\n") == std::string::npos) {
    return safe;
  }
  return fmt::format("\"{}\"", replace_all(safe, '"', "\"\""));
}

}  // namespace

void Table::add(Row row) {
  for (std::size_t column = 0; column < row.size(); ++column) {
    row[column] = printable(std::move(row[column]));
    widths_[column] = std::max(widths_[column], row[column].size());
  }
  held_.push_back(std::move(row));
  if (held_.size() == most_held_rows) {
    flush();
  }
}

void Table::flush() {
  for (const Row& row : held_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += is_text_[column] ? fmt::format("{:<{}}  ", row[column], widths_[column])
                               : fmt::format("{:>{}}  ", row[column], widths_[column]);
    }
    out_ << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
  held_.clear();
}

void print_grid(std::ostream& out, const Grid& grid, std::size_t most_rows) {
  if (grid.rows.size() <= 1) {
    return;
  }
  out << '\n' << (grid.title.empty() ? "" : printable(grid.title) + "\n");
  const std::size_t count = grid.rows.size() - 1;
  Table table(out, grid.is_text);
  for (std::size_t row = 0; row <= std::min(count, most_rows); ++row) {
    table.add(grid.rows[row]);
  }
  table.flush();
  if (count > most_rows) {
    out << fmt::format("and {} more; see --top\n", count - most_rows);
  }
}

void print_csv_row(std::ostream& out, const Row& row) {
  Row cells(row.size());
  std::ranges::transform(row, cells.begin(), csv_cell);
  out << join(cells, ",") << '\n';
}

}  // namespace sosie::report
