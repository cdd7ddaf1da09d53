#include "report/subject_report.hpp"

#include "report/html/page.hpp"
#include "report/table.hpp"
#include "subjects/json_values.hpp"

namespace sosie::report {

void TextPrinter::line(const std::string& text) {
  out_ << text << '\n';
}

void TextPrinter::grid(const Grid& grid) {
  print_grid(out_, grid);
}

void TextPrinter::rows(const std::vector<Row>& rows, const std::vector<bool>& is_text) {
  Table table(out_, is_text);
  for (const Row& row : rows) {
    table.add(row);
  }
  table.flush();
}

void TextPrinter::csv_row(const Row& row) {
  print_csv_row(out_, row);
}

void TextPrinter::json(const subjects::Json& whole) {
  line(subjects::dump(whole, 2));
}

void print_page(std::ostream& out, const subjects::Report& report) {
  html::Page page(out);
  report.page(page);
  page.finish();
}

}  // namespace sosie::report
