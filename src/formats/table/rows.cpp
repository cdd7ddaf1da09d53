// Splits delimited text into rows and cells. Quoting follows RFC 4180: a quoted cell may contain
// separators and line breaks, and a doubled quote stands for one. The reader also accepts any line
// ending, comments that begin with `#`, and R's escaped quotes.

#include "formats/table/rows.hpp"

#include <cctype>
#include <utility>

#include "formats/table/values.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::table {
namespace {

/// Trims a cell, and replaces no-break and thin spaces with plain ones. Spreadsheets put those into
/// numbers, and pasting brings them into names.
std::string tidied(std::string text) {
  if (text.find('\xC2') != text.npos || text.find('\xE2') != text.npos) {
    for (const std::string_view space : {"\u00A0", "\u202F", "\u2009"}) {
      text = replace_all(text, space, " ");
    }
  }
  if (const std::string_view trimmed = trim(text); trimmed.size() < text.size()) {
    return std::string(trimmed);
  }
  return text;
}

}  // namespace

bool RowReader::next(Row& row) {
  row.follows_gap = false;
  while (at_ < source_->text.size()) {
    const std::uint32_t begin = at_;
    row.cells.clear();
    row.cells.push_back(read_cell(0));
    while (take_separator()) {
      row.cells.push_back(read_cell(row.cells.size()));
    }
    row.span = {source_, begin, at_};
    row.width = row.cells.size();
    row.ends_in_quote = row.cells.back().is_quoted;
    at_ += is_at('\r') ? 1U : 0U;
    at_ += is_at('\n') ? 1U : 0U;
    while (!row.cells.empty() && row.cells.back().text.empty()) {
      row.cells.pop_back();
    }
    if (!row.cells.empty()) {
      row.is_comment = is_comment(row);
      return true;
    }
    row.follows_gap = true;
  }
  return false;
}

bool RowReader::next_but_comments(Row& row) {
  while (next(row)) {
    // Below the header, `#a` before further cells is a name, so its row must not be skipped.
    const bool is_name =
        row.cells.size() > 1 && separator_ != blanks && !row.cells.front().text.starts_with("# ");
    row.is_comment = row.is_comment && !is_name;
    if (!row.is_comment) {
      return true;
    }
  }
  return false;
}

/// A leading `#` need not begin a comment: `#` may head a column, `#1` number a row, and `#N/A` be
/// a value.
bool RowReader::is_comment(const Row& row) const {
  const std::string& first = row.cells.front().text;
  if (!first.starts_with('#')) {
    return false;
  }
  if (first.size() == 1) {
    return row.cells.size() == 1 || separator_ == blanks;
  }
  const bool is_value = std::isdigit(static_cast<unsigned char>(first[1])) != 0 ||
                        is_missing(first) || is_spreadsheet_error(first);
  return row.cells.size() == 1 || (!is_value && (first[1] == ' ' || !row.cells[0].is_quoted));
}

bool RowReader::take_separator() {
  if (!is_at_separator()) {
    return false;
  }
  ++at_;
  while (separator_ == blanks && is_at_blank()) {
    ++at_;
  }
  return separator_ != blanks || !is_at_line_end();
}

Cell RowReader::read_cell(std::size_t column) {
  while (is_at_blank()) {
    ++at_;
  }
  const std::uint32_t begin = at_;
  const bool is_quoted = is_at('"');
  std::string text = is_quoted ? read_quoted() : "";
  const std::uint32_t closed = at_;
  const bool spans_lines = text.find_first_of("\r\n") != text.npos;
  while (!is_at_separator() && !is_at_line_end()) {
    ++at_;
  }
  text.append(source_->text, closed, at_ - closed);
  if (spans_lines && !trim(Span{source_, closed, at_}.text()).empty()) {
    throw InputError({source_, begin, begin + 1}, "this quote is not closed where its cell ends");
  }
  return {tidied(std::move(text)), {source_, begin, at_}, column, is_quoted};
}

/// R's `write.table` escapes a quote with a backslash. But a spreadsheet's text may itself end in a
/// backslash, so a quote at the end of a cell is not escaped.
bool RowReader::is_at_escaped_quote() const {
  if (!is_at('\\') || source_->text[at_ + 1] != '"') {
    return false;
  }
  const char after = source_->text[at_ + 2];
  const bool ends_cell = after == '\t' || after == '\r' || after == '\n' || after == '\0';
  return (separator_ == blanks || separator_ == '\t') && !ends_cell;
}

std::string RowReader::read_quoted() {
  const Span opening{source_, at_, at_ + 1};
  std::string text;
  for (++at_; !is_at('\0'); ++at_) {
    if (is_at_escaped_quote()) {
      ++at_;
    } else if (is_at('"') && source_->text[++at_] != '"') {
      return text;
    }
    text += source_->text[at_];
  }
  throw InputError(opening, "this quote is never closed");
}

}  // namespace sosie::table
