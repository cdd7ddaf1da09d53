// Splits lists of members in two passes. The first collects evidence from all rows, and the second
// splits each cell by it. The evidence is that members recur in different combinations and
// positions, whereas the words of one name always come together and in the same order. A cell that
// the evidence does not settle is refused.

#include "formats/spectra/listed_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "formats/spectra/lists.hpp"
#include "formats/table/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

constexpr std::string_view inner_separators = " +&/";

bool is_whole_number(const std::string& name) {
  return parse_integer(name).has_value();
}

/// Whether the word is an identifier such as `robot3` or `A-B`, which is unlikely to be part of a
/// longer name.
bool is_code(const std::string& word) {
  return word.find_first_of("0123456789-") != word.npos && !is_whole_number(word);
}

/// Splits `A and B` at the `and`, and drops the `and` from the `and C` after a comma. Any other
/// part is returned whole.
std::vector<std::string> sides_of(const std::string& part) {
  std::vector<std::string> sides = split(replace_all(" " + part, " and ", "\n"), '\n');
  std::erase(sides, "");
  return sides;
}

[[noreturn]] void refuse_spaces(const Cell& cell) {
  throw InputError(cell.span, "it is unclear which of these spaces are part of a name",
                   "put commas or semicolons between the members; if each cell is one name, give "
                   "--column HEADING=member");
}

}  // namespace

ListedNames::ListedNames(const Teams& teams, const Columns& columns)
    : teams_(teams), columns_(columns) {
  if (columns.are_saved() || columns.lists.empty()) {
    return;
  }
  for (const std::size_t column : columns.marks) {
    parts_.insert(lower_case(teams.header().cells[column].text));
  }
  teams.for_each_team([&](const Row& row) {
    for (const ListColumn& list : columns.lists) {
      learn_from(row.at(list.column), list);
    }
  });
  if (first_unshown_ && !is_separation_shown_) {
    const std::string heading = teams.header().at(first_unshown_->column).text;
    throw InputError(first_unshown_->span,
                     fmt::format("`{}` may be one name or several", first_unshown_->text),
                     fmt::format("give {} for one, or {} for several",
                                 option_for(heading, "member"), option_for(heading, "members")));
  }
}

std::vector<std::string> ListedNames::parts_of(const Cell& cell, const ListColumn& list) const {
  if (columns_.are_saved()) {
    return split_list(cell, list.separators);
  }
  // `N/A` is a missing value, and must not be split at its slash.
  if (table::is_missing(cell.text)) {
    return {};
  }
  std::vector<std::string> parts = split_list(cell, list.separators);
  std::erase_if(parts, table::is_missing);
  return parts;
}

void ListedNames::learn_from(const Cell& cell, const ListColumn& list) {
  std::vector<std::string> parts = parts_of(cell, list);
  std::ranges::transform(parts, parts.begin(), lower_case);
  bool has_and = false;
  for (const std::string& part : parts) {
    const std::vector<std::string> sides = sides_of(part);
    has_and = sides.size() > 1;
    has_word_ = has_word_ || !is_whole_number(part);
    parts_.insert(sides.size() == 1 ? sides.front() : part);
    if (has_and) {
      with_and_.insert(part);
    }
    if (has_and && &part != &parts.back()) {
      followed_.insert(part);
    }
    for (const std::string& side : has_and ? sides : split(part, '-')) {
      // Occurring in two different parts is enough to show that a side is a name.
      if (std::set<std::string>& wholes = wholes_[side]; wholes.size() < 2) {
        wholes.insert(part);
      }
    }
  }
  if (parts.size() > 1) {
    has_several_ = true;
    all_end_with_and_ = all_end_with_and_ && (has_and || parts.back().starts_with("and "));
  }
  if (!list.is_given && !list.separators.empty() && list.separators != firm_separators) {
    learn_separation(cell, parts);
  }
}

/// Looks for evidence that the parts are separate members. The words of a name such as `Fire
/// Brigade` always have the same positions in a cell, whereas those of members vary.
void ListedNames::learn_separation(const Cell& cell, const std::vector<std::string>& parts) {
  const bool has_sign = cell.text.find_first_of(loose_separators) != std::string::npos;
  const auto codes = std::ranges::count_if(parts, [&](const std::string& part) {
    return is_code(part) || is_whole_number(part) || (part.size() == 1 && !has_sign);
  });
  is_separation_shown_ = is_separation_shown_ || codes > 1 ||
                         cell.text.find('+') != std::string::npos ||
                         std::ranges::any_of(parts, is_whole_number);
  for (std::size_t at = 0; at < parts.size() && !is_separation_shown_; ++at) {
    const std::size_t place = parts.size() == 1 ? SIZE_MAX : at;
    is_separation_shown_ = places_.try_emplace(parts[at], place).first->second != place;
  }
  if (parts.size() > 1 && !first_unshown_) {
    first_unshown_ = cell;
  }
}

/// Whether an `and` joins two names. `Police and Navy` is two if each also occurs in other parts.
/// `Search and Rescue` is one if neither does, or if it stands in the middle of a list.
bool ListedNames::joins_names(const std::string& part, const Cell& cell) const {
  const std::string key = lower_case(part);
  const std::vector<std::string> sides = sides_of(key);
  const auto known = std::ranges::count_if(sides, [&](const std::string& side) {
    const auto wholes = wholes_.find(side);
    return is_code(side) || (wholes != wholes_.end() && wholes->second.size() > 1);
  });
  const bool are_all_known = known == std::ssize(sides);
  if (followed_.contains(key)) {
    return are_all_known && std::ranges::any_of(sides, is_code);
  }
  if (are_all_known || (known > 0 && all_end_with_and_)) {
    return true;
  }
  if (known == 0 && (!all_end_with_and_ || with_and_.size() == 1)) {
    return false;
  }
  throw InputError(cell.span, fmt::format("`{}` may be one name or two", part),
                   fmt::format("put a comma between two; if each `and` is part of a name, give {}",
                               option_for(teams_.header().at(cell.column).text, "members")));
}

/// A cell that the table's usual separators do not split may use others.
std::vector<std::string> ListedNames::with_other_separators(const std::string& part,
                                                            const Cell& cell) const {
  std::vector<std::string> words = split_list({part, cell.span}, inner_separators);
  const auto known = std::ranges::count_if(
      words, [&](const std::string& word) { return parts_.contains(lower_case(word)); });
  if (known == std::ssize(words)) {
    return words;
  }
  if (known > 0 && !std::ranges::any_of(words, is_whole_number)) {
    refuse_spaces(cell);
  }
  return {part};
}

/// Refuses a list that seems to continue in the next column, as it does if it is not in quotes and
/// has the table's separator.
void ListedNames::require_no_spill(const Row& row, const ListColumn& list) const {
  // An overflowing list would push an outcome in the last column beyond the header, and such a row
  // is refused elsewhere.
  const std::size_t last = teams_.header().cells.size() - 1;
  if (std::ranges::any_of(columns_.single, [&](const auto& one) { return one.second == last; }) &&
      row.cells.size() == last + 1) {
    return;
  }
  // Members that are numbers also fit into columns of counts, so the overflow shows only in the
  // next unused column.
  const auto unused = std::ranges::upper_bound(columns_.unused, list.column);
  const Cell next =
      row.at(has_word_ || unused == columns_.unused.end() ? list.column + 1 : *unused);
  if (firm_separators.find(teams_.all_rows().separator()) == std::string_view::npos ||
      row.at(list.column).is_quoted || next.is_quoted || table::is_missing(next.text) ||
      !std::ranges::binary_search(columns_.unused, next.column)) {
    return;
  }
  const bool looks_like_name =
      next.text.find(' ') == std::string::npos && has_word_ != table::is_number(next.text);
  const bool is_adjacent = next.column == list.column + 1;
  if ((is_adjacent && parts_.contains(lower_case(next.text))) ||
      (!has_several_ && looks_like_name)) {
    const std::string heading = teams_.header().at(next.column).text;
    throw InputError(next.span,
                     fmt::format("the list under `{}` may have run over into `{}`",
                                 teams_.header().at(list.column).text, heading),
                     fmt::format("put lists in quotes; or give {} or {}",
                                 option_for(heading, "member"), option_for(heading, "ignore")));
  }
}

std::vector<std::string> ListedNames::in(const Row& row, const ListColumn& list) const {
  const Cell cell = row.at(list.column);
  std::vector<std::string> parts = parts_of(cell, list);
  if (columns_.are_saved()) {
    return parts;
  }
  if (list.separators == " " && std::ranges::any_of(parts, is_whole_number) &&
      !std::ranges::all_of(parts, is_whole_number)) {
    refuse_spaces(cell);
  }
  if (parts.size() == 1 && !list.separators.empty()) {
    require_no_spill(row, list);
  }
  std::vector<std::string> names;
  for (const std::string& part : parts) {
    if (part == "?" || table::is_spreadsheet_error(part) ||
        (part == "0" && has_word_ && list.separators.empty())) {
      throw InputError(cell.span, fmt::format("it is unclear whom `{}` means", part),
                       "write a name, or nothing for nobody");
    }
    std::vector<std::string> pieces = {part};
    const bool may_be_several = !list.separators.empty() && !list.is_given;
    if (may_be_several && part.find(" and ") != part.npos) {
      pieces = joins_names(part, cell) ? sides_of(part) : pieces;
    } else if (part.starts_with("and ")) {
      pieces = sides_of(part);
    } else if (may_be_several && parts.size() == 1 && list.separators != " " &&
               part.find_first_of(inner_separators) != part.npos) {
      pieces = with_other_separators(part, cell);
    }
    std::ranges::move(pieces, std::back_inserter(names));
  }
  return names;
}

}  // namespace sosie::spectra
