#include "formats/spectra/teams.hpp"

#include <algorithm>
#include <set>

#include "formats/spectra/values.hpp"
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

/// A row fits as the header if it names an outcome, and fits best if the cell below that looks like
/// one.
table::Fit fit_as_header(const Row& row, const std::vector<Row>& below, const GivenRoles& roles) {
  table::Fit fit = table::Fit::none;
  if (std::ranges::count_if(row.cells, [](const Cell& cell) { return !cell.text.empty(); }) < 2) {
    return fit;
  }
  for (const Cell& heading : row.cells) {
    const Role role = meaning_of(heading.text, roles).role;
    if (role <= Role::failures || role == Role::margin) {
      const bool has_outcome = !below.empty() && may_be_outcome(below[0].at(heading.column).text);
      fit = std::max(fit, has_outcome ? table::Fit::certain : table::Fit::possible);
    }
  }
  return fit;
}

table::Header header_of_teams(const Source& source, const GivenRoles& roles) {
  std::optional<table::Header> header =
      table::find_header(source, [&](const Row& row, const std::vector<Row>& below) {
        return fit_as_header(row, below, roles);
      });
  if (!header) {
    throw InputError({&source, 0, 0}, "no header row names both the teams and their outcome",
                     "head a column `probability`, or two `passes` and `runs`, or name one with "
                     "--column HEADING=probability; beside them give a 0/1 column for each entity, "
                     "or a column `members` that lists them");
  }
  return std::move(*header);
}

}  // namespace

Teams::Teams(const Source& source, const GivenRoles& roles, std::vector<Diagnostic>& warnings)
    : table_(header_of_teams(source, roles)) {
  // Lines of one cell are notes if an empty row separates them from the end of the table. Otherwise
  // they are incomplete teams.
  std::vector<std::pair<std::size_t, Span>> notes;
  table_.for_each_row([&](const Row& row) {
    is_team_.push_back(!is_summary(row));
    if (!is_team_.back()) {
      warnings.push_back(located(row.span, left_out_as_sum));
    } else if (row.cells.size() > 1) {
      table_.require_fit(row);
      notes.clear();
    } else if (row.follows_gap || !notes.empty()) {
      notes.emplace_back(is_team_.size() - 1, row.span);
    }
  });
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

/// Leaves out a last row without a name whose numbers are the sums of those above.
void Teams::leave_out_sums(std::vector<Diagnostic>& warnings) {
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

void Teams::for_each_team(const std::function<void(const Row&)>& visit) const {
  auto is_team = is_team_.begin();
  table_.for_each_row([&](const Row& row) {
    if (*is_team++) {
      visit(row);
    }
  });
}

}  // namespace sosie::spectra
