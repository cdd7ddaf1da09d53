#include "formats/spectra/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

bool is_summary(const Row& row) {
  static const std::set<std::string> names = {"total",   "totals", "grand total", "sum",
                                              "average", "mean",   "overall"};
  const auto first = std::ranges::find_if(row.cells, [](auto& cell) { return !cell.text.empty(); });
  return names.contains(lower_case(replace_all(first->text, ':', "")));
}

}  // namespace

Table::Table(const Source& source, std::vector<std::string>& warnings)
    : header_(find_header(source)) {
  CsvReader reader = header_.rest;
  // Lines of one cell are notes if they are set off below the table, and else teams that lack
  // something.
  std::vector<std::pair<std::size_t, Span>> notes;
  for (Row row; reader.next(row);) {
    const bool is_comment = row.cells.size() == 1 && row.cells[0].text.starts_with('#');
    is_team_.push_back(!is_comment && !repeats_header(row) && !is_summary(row));
    if (!is_team_.back()) {
      if (is_summary(row)) {
        warnings.push_back(located(row.span, "this row sums up others, so it is left out"));
      }
    } else if (row.cells.size() > header().cells.size()) {
      throw InputError(row.cells.back().span,
                       fmt::format("this row has {} cells, but the header has {}", row.cells.size(),
                                   header().cells.size()),
                       "a decimal comma or a list that holds the separator must be in quotes");
    } else if (row.cells.size() > 1) {
      notes.clear();
    } else if (row.follows_gap || !notes.empty()) {
      notes.emplace_back(is_team_.size() - 1, row.span);
    }
  }
  for (const auto& [number, span] : notes) {
    is_team_[number] = false;
  }
  if (!notes.empty()) {
    warnings.push_back(located(notes[0].second, "the table is taken to end before this line"));
  }
  if (std::ranges::count(is_team_, true) == 0) {
    throw InputError(header().span, "there is no team below this header",
                     "each team is a row; if they are columns here, transpose the table");
  }
}

bool Table::repeats_header(const Row& row) const {
  return std::ranges::equal(row.cells, header().cells, {}, &Cell::text, &Cell::text);
}

void Table::for_each_team(const std::function<void(const Row&)>& visit) const {
  CsvReader reader = header_.rest;
  Row row;
  for (const bool is_team : is_team_) {
    reader.next(row);
    if (is_team) {
      visit(row);
    }
  }
}

}  // namespace sosie::spectra
