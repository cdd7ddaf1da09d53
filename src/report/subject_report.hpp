#pragma once

#include <ostream>
#include "subjects/report.hpp"

namespace sosie::report {

/// Prints what a subject has to say in a report of its own.
class TextPrinter final : public subjects::TextWriter {
 public:
  explicit TextPrinter(std::ostream& out) : out_(out) {}

  void line(const std::string& text) override;
  void grid(const subjects::Grid& grid) override;
  void rows(const std::vector<subjects::Row>& rows, const std::vector<bool>& is_text) override;
  void csv_row(const subjects::Row& row) override;
  void json(const subjects::Json& whole) override;

 private:
  std::ostream& out_;
};

/// The report must have a page.
void print_page(std::ostream& out, const subjects::Report& report);
/// `command` is the name of the command that has made the cases.
void print_junit(std::ostream& out, std::string_view command, const subjects::TestCases& all);

}  // namespace sosie::report
