#include "report/mutate_report.hpp"
#include "support/text.hpp"

namespace sosie::report {

void print_text(std::ostream& out, const subjects::GenerateReport& report, std::size_t top) {
  if (report.campaign && report.campaign->failure) {
    return;
  }
  out << "wrote " << counted(std::ssize(report.tests), "test") << '\n';
  if (top > 0) {
    Grid grid = report.table;
    for (const subjects::GenerateReport::WrittenTest& test : report.tests) {
      Row& row = grid.rows.emplace_back(1, test.path);
      row.insert(row.end(), test.cells.begin(), test.cells.end());
    }
    print_grid(out, grid);
  }
  if (report.campaign) {
    print_text(out << '\n', *report.campaign, top);
  }
}

}  // namespace sosie::report
