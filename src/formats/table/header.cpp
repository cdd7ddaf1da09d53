// Detects the separator and the header row of a table. Each possible separator is tried on the
// first rows, and the caller's test rates each row as a header. The best rating wins, and then the
// row with more cells, since a wrong separator usually leaves a row in one piece.

#include "formats/table/header.hpp"

#include <tuple>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::table {
namespace {

constexpr int most_title_rows = 200;

struct Candidate {
  Header header;
  Fit fit = Fit::none;

  /// Ranks the candidates. Blanks lose to other separators, since they also split the words of any
  /// title.
  [[nodiscard]] auto merit() const {
    return std::tuple(fit, header.rest.separator() != blanks, !header.row.is_comment,
                      header.row.cells.size());
  }
};

void renumber(Row& row) {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    row.cells[column].column = column;
  }
}

/// Turns a row into headings. NumPy and gnuplot write the header as a comment, whose `#` is
/// dropped. Where blanks separate the cells, `time [ms]` is one heading.
Row as_headings(const Row& row, char separator) {
  Row header = row;
  header.cells.clear();
  for (Cell cell : row.cells) {
    if (row.is_comment && cell.column == 0) {
      cell.text = std::string(trim(cell.text.substr(1)));
    }
    const bool is_unit = cell.text.starts_with('[') || cell.text.starts_with('(');
    if (separator != blanks || cell.is_quoted || (!is_unit && !cell.text.empty())) {
      header.cells.push_back(std::move(cell));
    } else if (is_unit && !header.cells.empty()) {
      header.cells.back().text += " " + cell.text;
      header.cells.back().span.end = cell.span.end;
    }
  }
  header.width -= row.cells.size() - header.cells.size();
  renumber(header);
  return header;
}

Fit fit_of(const Row& header, RowReader rest, const HeaderTest& test) {
  std::vector<Row> below;
  Row row;
  // A comment is the header only if no other comes between it and the values.
  if (RowReader ahead = rest; header.is_comment && (!ahead.next(row) || row.is_comment)) {
    return Fit::none;
  }
  while (below.size() < 2 && rest.next_but_comments(row)) {
    below.push_back(row);
  }
  const bool is_one_short = !below.empty() && below[0].width == header.width + 1;
  const bool is_as_wide = !below.empty() && below[0].width == header.width;
  if (header.cells.empty() || (rest.separator() == blanks && !is_one_short && !is_as_wide)) {
    return Fit::none;
  }
  const Fit fit = test(header, below);
  return is_one_short ? std::max(fit, test(with_row_names(header), below)) : fit;
}

bool names_separator(const Row& row) {
  return row.span.begin == 0 && row.cells[0].text.starts_with("sep=");
}

/// Finds the best header for one separator. Among rows that fit equally well the first wins, unless
/// a wider one follows an empty row; then the first was a summary above the table.
void seek_header(RowReader reader, const HeaderTest& test, std::optional<Candidate>& best) {
  Row row;
  for (int rows = 0; rows < most_title_rows && reader.next(row); ++rows) {
    const bool may_tie = best && (row.follows_gap || best->header.row.is_comment);
    if (names_separator(row) || (best && best->fit == Fit::certain && !may_tie)) {
      continue;
    }
    Candidate found{{as_headings(row, reader.separator()), reader}};
    found.fit = fit_of(found.header.row, reader, test);
    if (found.fit != Fit::none &&
        (!best || found.fit > best->fit || (may_tie && found.merit() > best->merit()))) {
      best = std::move(found);
    }
  }
}

/// Returns the separators to try, or the one that Excel's first line `sep=;` names. The tab comes
/// first, so that a comma in a table of one column is a decimal comma.
std::string separators_for(const Source& source) {
  const std::string_view line = trim(std::string_view(source.text).substr(0, 5));
  if (line.size() == 5 && line.starts_with("sep=") && line[4] != '"') {
    return {line[4]};
  }
  return {'\t', ';', ',', '|', blanks};
}

}  // namespace

Row with_row_names(Row header) {
  header.cells.insert(header.cells.begin(),
                      {"", {header.span.source, header.span.begin, header.span.begin}});
  ++header.width;
  renumber(header);
  return header;
}

std::optional<Header> find_header(const Source& source, const HeaderTest& test) {
  if (trim(source.text).empty()) {
    throw InputError::about_file(source.name, "the file is empty");
  }
  std::optional<Candidate> best;
  std::exception_ptr open_quote;
  for (const char separator : separators_for(source)) {
    std::optional<Candidate> found;
    try {
      seek_header(RowReader(source, separator), test, found);
    } catch (const InputError&) {
      // With the wrong separator, a closing quote can look like an opening one.
      open_quote = separator == blanks ? open_quote : std::current_exception();
    }
    if (found && (!best || found->merit() > best->merit())) {
      best = std::move(found);
    }
  }
  if (open_quote && (!best || best->header.row.cells.size() == 1)) {
    std::rethrow_exception(open_quote);
  }
  return best ? std::optional(best->header) : std::nullopt;
}

}  // namespace sosie::table
