#include "report/convert_report.hpp"

#include "report/json_values.hpp"

namespace sosie::report {

void print_text(std::ostream& out, const commands::ConvertReport& report, bool is_brief) {
  if (!is_brief) {
    out << report.output << ": " << report.summary << '\n';
  }
}

void print_json(std::ostream& out, const commands::ConvertReport& report) {
  const Json whole = {{"format", format_version},
                      {"output", report.output},
                      {"warnings", render_each(report.warnings)}};
  out << dump(whole, 2) << '\n';
}

}  // namespace sosie::report
