#include "formats/parameters/parameter_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/table/table.hpp"
#include "formats/table/values.hpp"
#include "formats/table/workbooks.hpp"
#include "support/files.hpp"
#include "support/lexer.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

using table::Cell;
using table::Row;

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

bool names_tests(const std::string& heading) {
  static const std::set<std::string> headings = {"name",      "test",      "id",
                                                 "test name", "test_name", "#"};
  return headings.contains(lower_case(heading));
}

std::set<std::string> words_in(const Source& model) {
  std::set<std::string> words;
  for (const Token& token : tokens_in(whole_of(model))) {
    if (consists_of(token.text(), "_") && !parse_real(token.text())) {
      words.emplace(token.text());
    }
  }
  return words;
}

/// A header names something of the model. Failing that, it is the first row that is no title.
table::Header header_of_tests(const Source& source, const std::set<std::string>& model_words) {
  const auto is_known = [&](const Cell& cell) {
    const std::string& text = cell.text;
    return names_tests(text) || (text.find(' ') == text.npos &&
                                 model_words.contains(text.substr(0, text.find_first_of(".[-<"))));
  };
  std::optional<table::Header> header =
      table::find_header(source, [&](const Row& row, const std::vector<Row>& /*below*/) {
        if (std::ranges::any_of(row.cells, is_known)) {
          return row.is_comment && !std::ranges::all_of(row.cells, is_known) ? table::Fit::none
                                                                             : table::Fit::certain;
        }
        const bool is_title =
            row.cells.size() == 1 && row.cells[0].text.find(' ') != std::string::npos;
        return is_title || row.is_comment ? table::Fit::none : table::Fit::possible;
      });
  if (!header) {
    throw InputError::about_file(source.name, "the file has no header, and so holds no test");
  }
  return std::move(*header);
}

class TestTable {
 public:
  TestTable(const Source& source, const Source& model, const Settings& common)
      : model_words_(words_in(model)),
        table_(header_of_tests(source, model_words_)),
        header_(table_.header()),
        common_(common) {
    std::set<std::string> seen;
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      const std::string& text = header_.cells[column].text;
      const Span& span = header_.cells[column].span;
      const std::set<std::string> remarks = {"comment", "comments", "description", "note",
                                             "notes",   "remark",   "remarks"};
      if (remarks.contains(lower_case(text)) && !declares_constant(model, text)) {
        remark_columns_.insert(column);
      } else if ((names_tests(text) && !declares_constant(model, text)) ||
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
    table_.for_each_row([&](const Row& row) {
      tests.push_back(test_of(row));
      if (const std::string name = lower_case(tests.back().name);
          name == "total" || name == "sum") {
        throw InputError(row.span, "this looks like a row of sums, and not like a test",
                         "remove it, or give it another name");
      }
      if (tests.back().name.empty()) {
        tests.back().name = fmt::format("{}{}", prefix, tests.size());
      }
    });
    if (tests.empty()) {
      throw InputError(header_.span, "no test follows this header");
    }
    return tests;
  }

 private:
  /// Spells the cell's value as a model would, where a spreadsheet has written `TRUE` or `3.0`.
  [[nodiscard]] std::string value_of(const Cell& cell) const {
    const std::string& text = cell.text;
    if (lower_case(text) == "true" || lower_case(text) == "false") {
      return lower_case(text);
    }
    const std::optional<std::string> number = table_.plain_number_in(cell);
    if (!number) {
      return text;
    }
    const std::size_t point = number->find('.');
    const bool is_whole = point != std::string::npos && point > 0 &&
                          number->find_first_not_of('0', point + 1) == std::string::npos;
    return is_whole ? number->substr(0, point) : *number;
  }

  /// `none` may be a value of the model's own, and `#N/A` or `NaN` is a formula that has failed.
  [[nodiscard]] bool keeps_value(const Cell& cell) const {
    const bool has_failed = cell.text.starts_with('#') || lower_case(cell.text).ends_with("nan");
    return table::is_missing(cell.text) && !has_failed && !model_words_.contains(cell.text);
  }

  [[nodiscard]] ParameterTest test_of(const Row& row) const {
    table_.require_fit(row);
    ParameterTest test{.name = "", .row = row.span};
    for (const Cell& cell : row.cells) {
      const Cell heading = header_.at(cell.column);
      if (name_columns_.contains(cell.column)) {
        test.name = cell.text.empty() ? test.name : printable(cell.text);
      } else if (keeps_value(cell) || remark_columns_.contains(cell.column)) {
        continue;
      } else if (heading.text.empty()) {
        throw InputError(cell.span, "this value has no column", "give its column a heading");
      } else {
        test.settings.push_back({heading.text, value_of(cell)});
        test.cells.push_back({heading.span, cell.span});
      }
    }
    test.settings.insert(test.settings.end(), common_.begin(), common_.end());
    return test;
  }

  std::set<std::string> model_words_;
  table::Table table_;
  const Row& header_;
  const Settings& common_;
  std::set<std::size_t> name_columns_;
  std::set<std::size_t> remark_columns_;
};

}  // namespace

InputError ParameterTest::placed(const InputError& error) const {
  if (row.source == nullptr) {
    return error;
  }
  const std::optional<WrongSetting>& wrong = error.wrong_setting();
  for (std::size_t at = 0; wrong && at < cells.size(); ++at) {
    if (settings[at].name == wrong->constant) {
      return placed_at(at, error);
    }
  }
  return error.with_note(
      fmt::format("with the values of {}:{}", row.source->name, position_of(row).line));
}

InputError ParameterTest::placed_at(std::size_t setting, const InputError& error) const {
  const WrongSetting wrong = error.wrong_setting().value_or(WrongSetting{WrongSetting::Part::name});
  return {wrong.part == WrongSetting::Part::value ? cells[setting].value : cells[setting].heading,
          wrong.cause.empty() ? error.cause() : wrong.cause, error.hint()};
}

std::vector<ParameterTest> read_parameter_tests(const std::vector<std::string>& paths,
                                                const Settings& common, const Source& model,
                                                Sources& sources) {
  if (paths.empty()) {
    return {{"default", common}};
  }
  const std::vector<std::string> files = table::tables_in(paths);
  const std::vector<std::string> names = short_names(files);
  std::vector<ParameterTest> tests;
  std::set<std::string> seen;
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (lower_case(files[at]).ends_with(".sumocfg")) {
      throw InputError::about_file(
          files[at], "this is a test for policies; those of a model are rows of a CSV file");
    }
    for (ParameterTest& test : TestTable(table::load(files[at], sources), model, common)
                                   .read(files.size() > 1 ? names[at] + ":" : "test")) {
      if (!seen.insert(test.name).second) {
        throw InputError(test.row, fmt::format("there is already a test `{}`", test.name));
      }
      tests.push_back(std::move(test));
    }
  }
  return tests;
}

}  // namespace sosie
