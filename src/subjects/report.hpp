#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/parameters/settings.hpp"
#include "subjects/failed_run.hpp"
#include "subjects/grid.hpp"
#include "support/output.hpp"

namespace sosie::lts {
class Graph;
class Labels;
}  // namespace sosie::lts

namespace sosie::mutation {
struct Plot;
}  // namespace sosie::mutation

/// How a subject reports a result of its own. It says what the lines, tables and figures are, and
/// `report/` implements the writers that print them.
namespace sosie::subjects {

using Json = nlohmann::ordered_json;

/// Receives what goes to the standard output.
class TextWriter {
 public:
  virtual ~TextWriter() = default;

  /// The text is taken as it is, so pass what users have written through `printable`.
  virtual void line(const std::string& text) = 0;
  /// A table as a paragraph under its title. One that has only its headings is left out.
  virtual void grid(const Grid& grid) = 0;
  /// Rows in aligned columns, with nothing around them.
  virtual void rows(const std::vector<Row>& rows, const std::vector<bool>& is_text) = 0;
  virtual void csv_row(const Row& row) = 0;
  virtual void json(const Json& whole) = 0;
};

/// A piece of a line of code. Its style is empty, `dim`, `dim sampled`, `killed` or `survived`.
struct Stretch {
  std::string text;
  std::string_view style;
};

using Listing = std::vector<std::vector<Stretch>>;

/// Receives a page in HTML, from top to bottom. It escapes all text that it is given.
class PageWriter {
 public:
  virtual ~PageWriter() = default;

  /// This comes first, and gives the page its title.
  virtual void begin(const std::string& command, const std::string& subject) = 0;
  virtual void heading(const std::string& text) = 0;
  /// The main finding, in large letters.
  virtual void lead(const std::string& text) = 0;
  virtual void paragraph(const std::string& text) = 0;
  virtual void code(const std::string& text) = 0;
  /// Code with the numbers of its lines.
  virtual void listing(const Listing& lines) = 0;
  virtual void notes(const std::vector<std::string>& notes) = 0;
  virtual void table(const Row& head, const std::vector<bool>& is_text,
                     const std::vector<Row>& rows) = 0;
  /// A table under its title. One that has only its headings is left out.
  virtual void grid(const Grid& grid) = 0;
  /// Two signals under these names, and below them their difference.
  virtual void plot(const mutation::Plot& plot, const std::string& first, const std::string& second,
                    const std::string& caption) = 0;
  /// A drawing of the system, or a table of its transitions if it cannot be drawn.
  virtual void transition_system(const lts::Graph& graph, const lts::Labels& labels) = 0;
  /// What comes between these two stands side by side, as far as there is room.
  virtual void begin_row() = 0;
  virtual void end_row() = 0;
};

/// What is needed beside the model to make a page again. Swept settings are left to its table.
std::string describe_call(std::uint64_t seed, const Settings& settings);

/// What a JUnit report holds.
struct TestCases {
  struct Case {
    std::string group;
    std::string name;
    std::optional<int> line = {};
    /// `failure`, `error` or `skipped`; empty if it has passed.
    std::string_view end = {};
    std::string message = {};
    std::string detail = {};
  };

  std::string subject;
  std::vector<Case> cases = {};
  double seconds = 0;
};

/// A result of a subject's own. Each form is made only if the user asks for it, and a form that the
/// result does not have is empty.
struct Report {
  /// A file that is written once the result has been printed.
  struct Attachment {
    std::string path;
    OutputFormat format;
    std::string text;
  };

  std::function<void(TextWriter&, bool is_brief)> text = {};
  std::function<void(TextWriter&)> csv = {};
  std::function<void(TextWriter&)> json = {};
  std::function<void(PageWriter&)> page = {};
  std::function<TestCases()> test_cases = {};
  std::vector<Attachment> attachments = {};

  std::vector<Diagnostic> warnings = {};
  /// Crashes and hangs of a simulator, which are told after the result.
  std::vector<std::string> incidents = {};

  // These decide the exit status.
  std::optional<FailedRun> failure = {};
  bool has_lost_runs = false;
  bool interrupted = false;
  /// Whether all that was asked holds, such as every test passing.
  bool holds = true;
};

/// Makes the report on a result that has `warnings`. Its forms are the overloads of `write_text`,
/// `write_json`, `write_csv`, `write_page` and `test_cases_of`; the last three may be missing.
template <typename Result>
Report report_on(Result found) {
  const auto result = std::make_shared<const Result>(std::move(found));
  Report report{.warnings = result->warnings};
  report.text = [result](TextWriter& out, bool is_brief) { write_text(out, *result, is_brief); };
  report.json = [result](TextWriter& out) { write_json(out, *result); };
  if constexpr (requires(TextWriter& out) { write_csv(out, *result); }) {
    report.csv = [result](TextWriter& out) { write_csv(out, *result); };
  }
  if constexpr (requires(PageWriter& page) { write_page(page, *result); }) {
    report.page = [result](PageWriter& page) { write_page(page, *result); };
  }
  if constexpr (requires { test_cases_of(*result); }) {
    report.test_cases = [result] { return test_cases_of(*result); };
  }
  return report;
}

}  // namespace sosie::subjects
