#include "commands/parameter_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/spectra/csv.hpp"
#include "support/files.hpp"
#include "support/lexer.hpp"
#include "support/text.hpp"

namespace sosie::commands {
namespace {

using spectra::Cell;
using spectra::Row;

bool declares_constant(const Source& model, const std::string& name) {
  const std::vector<Token> tokens = tokens_in(whole_of(model));
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at].text() == name &&
        (tokens[at - 1].text() == "const" || (at > 1 && tokens[at - 2].text() == "const"))) {
      return true;
    }
  }
  return false;
}

/// A comment, or a title: words with spaces between them, alone in their row.
bool is_remark(std::string_view line) {
  const std::string_view text = trim(line.substr(0, line.find_last_not_of(",;\t\r") + 1));
  const bool is_title = text.find(' ') != text.npos && text.find_first_of(",;\t|") == text.npos;
  return line.starts_with("# ") || line == "#" || is_title;
}

/// From Excel's `sep=`, or else from the header. In a table of one column, a comma is a decimal
/// one.
char separator_of(const Source& table) {
  const LineIndex lines(table);
  for (int number = 1; number <= lines.count(); ++number) {
    const std::string_view line = lines.line(number).text();
    if (line.starts_with("sep=") && line.size() > 4) {
      return line[4];
    }
    if (line.find_first_not_of(",;\t\r ") != line.npos && !is_remark(line)) {
      const std::size_t found = line.find_first_of(",;\t|");
      return found == line.npos ? '\t' : line[found];
    }
  }
  return ',';
}

class TestTable {
 public:
  TestTable(const Source& table, const Source& model, const Settings& common)
      : separator_(separator_of(table)), reader_(table, separator_), common_(common) {
    if (!next(header_)) {
      throw InputError::about_file(table.name, "the file is empty: it holds no test");
    }
    std::set<std::string> seen;
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      const auto& [text, span] = header_.cells[column];
      const std::set<std::string> titles = {"name", "test", "id", "test name", "test_name", "#"};
      const std::set<std::string> remarks = {"comment", "comments", "description", "note",
                                             "notes",   "remark",   "remarks"};
      if (remarks.contains(lower_case(text)) && !declares_constant(model, text)) {
        remark_columns_.insert(column);
      } else if ((titles.contains(lower_case(text)) && !declares_constant(model, text)) ||
                 (text.empty() && column == 0)) {
        // An unnamed first column only counts the rows, so a later one wins.
        name_columns_.insert(column);
      } else if (parse_real(text) || text.find('=') != text.npos) {
        throw InputError(span, fmt::format("`{}` names no constant or attribute", text),
                         "the first row holds their names, and each other row a test");
      } else if (!text.empty() && !seen.insert(text).second) {
        throw InputError(span, fmt::format("there is already a column `{}`", text));
      } else if (std::ranges::find(common, text, &Setting::name) != common.end()) {
        throw InputError(span, fmt::format("`{}` is also given with --set", text));
      }
    }
  }

  std::vector<ParameterTest> read(const std::string& prefix) {
    std::vector<ParameterTest> tests;
    for (Row row; next(row);) {
      tests.push_back(test_of(row));
      if (const std::string name = lower_case(tests.back().name);
          name == "total" || name == "sum") {
        throw InputError(row.span, "this looks like a row of sums, and not like a test",
                         "remove it, or give it another name");
      }
      if (tests.back().name.empty()) {
        tests.back().name = fmt::format("{}{}", prefix, tests.size());
      }
    }
    if (tests.empty()) {
      throw InputError(header_.span, "no test follows this header");
    }
    return tests;
  }

 private:
  bool next(Row& row) {
    while (reader_.next(row)) {
      const std::string_view line = trim(row.span.text());
      // Below the header, a lone name is a test that changes nothing.
      const bool is_passed_over =
          &row == &header_ ? is_remark(line) || line.starts_with("sep=") : line.starts_with("# ");
      if (!is_passed_over) {
        return true;
      }
    }
    return false;
  }

  /// As a model would write it, and not a spreadsheet.
  [[nodiscard]] std::string value_of(const Cell& cell) const {
    const std::string& text = cell.text;
    if (lower_case(text) == "true" || lower_case(text) == "false") {
      return lower_case(text);
    }
    std::string number = replace_all(text, ',', ".");
    if (!parse_real(number)) {
      return text;
    }
    // Where semicolons part the cells, it is the point that may mark thousands.
    const std::size_t mark = text.find(separator_ == ';' ? '.' : ',');
    if (mark != text.npos && mark + 4 == text.size() &&
        parse_real(text.substr(0, mark)).value_or(0) != 0) {
      throw InputError(
          cell.span,
          fmt::format("the {} in `{}` may mark decimals or thousands",
                      separator_ == ';' ? "point" : "comma", text),
          fmt::format("write {} or {}0", text.substr(0, mark) + text.substr(mark + 1), number));
    }
    const std::size_t point = number.find('.');
    const bool is_whole = point != number.npos && point > 0 &&
                          number.find_first_not_of('0', point + 1) == number.npos;
    return is_whole ? number.substr(0, point) : number;
  }

  [[nodiscard]] ParameterTest test_of(const Row& row) const {
    ParameterTest test{.name = "", .row = row.span};
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const Cell& cell = row.cells[column];
      const Cell heading = header_.at(column);
      if (cell.text.empty() || remark_columns_.contains(column)) {
        continue;
      }
      if (name_columns_.contains(column)) {
        test.name = printable(cell.text);
      } else if (heading.text.empty()) {
        throw InputError(cell.span, "this value has no column",
                         "a decimal comma must be in quotes");
      } else {
        test.settings.push_back({heading.text, value_of(cell)});
        test.cells.push_back({heading.span, cell.span});
      }
    }
    test.settings.insert(test.settings.end(), common_.begin(), common_.end());
    return test;
  }

  char separator_;
  spectra::CsvReader reader_;
  const Settings& common_;
  Row header_;
  std::set<std::size_t> name_columns_;
  std::set<std::size_t> remark_columns_;
};

}  // namespace

InputError ParameterTest::placed(const InputError& error) const {
  if (row.source == nullptr) {
    return error;
  }
  const std::string cause = error.cause();
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const auto& [setting, value, is_swept] = settings[at];
    const std::string as_option = fmt::format("--set {}={}: ", setting, value);
    if (cause.starts_with(as_option)) {
      const bool is_of_name = cause.find("has no") != cause.npos;
      return {is_of_name ? cells[at].heading : cells[at].value, cause.substr(as_option.size()),
              error.hint()};
    }
    if (cause.starts_with(fmt::format("`{}` has type", setting))) {
      return {cells[at].value, cause, error.hint()};
    }
  }
  return error.with_note(
      fmt::format("with the values of {}:{}", row.source->name, position_of(row).line));
}

InputError ParameterTest::placed_at(std::size_t setting, const InputError& error) const {
  const bool is_of_value = error.cause().ends_with("`" + settings[setting].value + "`");
  return {is_of_value ? cells[setting].value : cells[setting].heading, error.cause(), error.hint()};
}

std::vector<ParameterTest> read_parameter_tests(const std::vector<std::string>& paths,
                                                const Settings& common, const Source& model,
                                                Sources& sources) {
  if (paths.empty()) {
    return {{"default", common}};
  }
  const std::vector<std::string> files = files_in(paths, ".csv");
  const std::vector<std::string> names = short_names(files);
  std::vector<ParameterTest> tests;
  std::set<std::string> seen;
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (lower_case(files[at]).ends_with(".sumocfg")) {
      throw InputError::about_file(
          files[at], "this is a test for policies; those of a model are rows of a CSV file");
    }
    for (ParameterTest& test : TestTable(sources.load_table(files[at]), model, common)
                                   .read(files.size() > 1 ? names[at] + ":" : "test")) {
      if (!seen.insert(test.name).second) {
        throw InputError(test.row, fmt::format("there is already a test `{}`", test.name));
      }
      tests.push_back(std::move(test));
    }
  }
  return tests;
}

}  // namespace sosie::commands
