#pragma once

#include <ostream>

#include "commands/slice.hpp"
#include "report/table.hpp"

namespace sosie::report {

/// With `quiet`, the summary alone, and the answer to `--why`.
void print_text(std::ostream& out, const commands::SliceReport& report, bool quiet);
void print_json(std::ostream& out, const commands::SliceReport& report);
void print_page(std::ostream& out, const commands::SliceReport& report);

/// How much stays, in one line.
std::string summary_of(const commands::SliceReport& report);
/// What goes, and what else is to be known of the slice: a heading and names in each row.
std::vector<Row> overview_of(const commands::SliceReport& report, bool is_complete);
/// What the sample has shown, in sentences.
std::vector<std::string> findings_of(const commands::SliceReport::Sample& sample);
/// Whether the line stays, in one line.
std::string verdict_of(const commands::SliceReport::Explanation& why);
/// Line, text and remark; the last row is the criterion.
std::vector<Row> chain_of(const commands::SliceReport& report);
std::string_view name_of(Part::Kind kind);

}  // namespace sosie::report
