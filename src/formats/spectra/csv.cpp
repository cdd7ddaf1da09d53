#include "formats/spectra/csv.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::spectra {
namespace {

/// Spreadsheets put no-break spaces into numbers, and pasting brings them into names.
std::string tidied(std::string text) {
  if (text.find_first_of("\xC2\xE2") != text.npos) {
    text = replace_all(replace_all(text, "\u00A0", " "), "\u202F", " ");
  }
  return std::string(trim(text));
}

}  // namespace

bool CsvReader::next(Row& row) {
  row.follows_gap = false;
  while (at_ < source_->text.size()) {
    const std::uint32_t begin = at_;
    row.cells.assign(1, read_cell());
    while (is_at(separator_)) {
      ++at_;
      row.cells.push_back(read_cell());
    }
    row.span = {source_, begin, at_};
    at_ += is_at('\r') ? 1U : 0U;
    at_ += is_at('\n') ? 1U : 0U;
    while (!row.cells.empty() && row.cells.back().text.empty()) {
      row.cells.pop_back();
    }
    if (!row.cells.empty()) {
      return true;
    }
    row.follows_gap = true;
  }
  return false;
}

Cell CsvReader::read_cell() {
  while (is_at(' ')) {
    ++at_;
  }
  const std::uint32_t begin = at_;
  std::string text = is_at('"') ? read_quoted() : "";
  const std::uint32_t closed = at_;
  const bool spans_lines = text.find_first_of("\r\n") != text.npos;
  // A source holds no zero byte, so that marks its end.
  for (; !is_at(separator_) && !is_at('\r') && !is_at('\n') && !is_at('\0'); ++at_) {
    text += source_->text[at_];
  }
  if (spans_lines && !trim(Span{source_, closed, at_}.text()).empty()) {
    throw InputError({source_, begin, begin + 1}, "this quote is not closed where its cell ends");
  }
  return {tidied(std::move(text)), {source_, begin, at_}};
}

std::string CsvReader::read_quoted() {
  const Span opening{source_, at_, at_ + 1};
  std::string text;
  for (++at_; !is_at('\0'); ++at_) {
    if (is_at('"') && source_->text[++at_] != '"') {
      return text;
    }
    text += source_->text[at_];
  }
  throw InputError(opening, "this quote is never closed");
}

}  // namespace sosie::spectra
