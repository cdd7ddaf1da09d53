#include "formats/spectra/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

constexpr const char* left_out_as_sum = "this row sums up others, so it is left out";

bool is_summary(const Row& row) {
  static const std::set<std::string> names = {"total",   "totals",   "grand total", "sum",
                                              "average", "mean",     "overall",     "summe",
                                              "gesamt",  "all teams"};
  const auto first = std::ranges::find_if(row.cells, [](auto& cell) { return !cell.text.empty(); });
  return names.contains(lower_case(trim(first->text.substr(0, first->text.find_first_of(":(")))));
}

}  // namespace

Table::Table(const Source& source, std::vector<std::string>& warnings)
    : header_(find_header(source)) {
  CsvReader reader = header_.rest;
  // Lines of one cell are notes if they are set off below the table, and else teams that lack
  // something.
  std::vector<std::pair<std::size_t, Span>> notes;
  for (Row row; reader.next(row);) {
    const bool is_comment = row.cells[0].text.starts_with(row.cells.size() == 1 ? "#" : "# ");
    is_team_.push_back(!is_comment && !repeats_header(row) && !is_summary(row));
    if (!is_team_.back()) {
      if (is_summary(row)) {
        warnings.push_back(located(row.span, left_out_as_sum));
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
  leave_out_sums(warnings);
  if (std::ranges::count(is_team_, true) == 0) {
    throw InputError(header().span, "there is no team below this header",
                     "each team is a row; if they are columns here, transpose the table");
  }
}

/// A last row without a name whose counts are the sums of those above.
void Table::leave_out_sums(std::vector<std::string>& warnings) {
  std::vector<double> sums(header().cells.size());
  Row last;
  for_each_team([&](const Row& row) {
    for (std::size_t column = 0; column < last.cells.size(); ++column) {
      sums[column] += parse_real(last.cells[column].text).value_or(0);
    }
    last = row;
  });
  if (std::ranges::count(is_team_, true) < 3 || !last.cells[0].text.empty()) {
    return;
  }
  int summed = 0;
  for (std::size_t column = 0; column < last.cells.size(); ++column) {
    summed += sums[column] > 1 && parse_real(last.cells[column].text) == sums[column] ? 1 : 0;
  }
  if (summed >= 2) {
    *std::find(is_team_.rbegin(), is_team_.rend(), true) = false;
    warnings.push_back(located(last.span, left_out_as_sum));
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
