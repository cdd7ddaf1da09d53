#pragma once

#include "subjects/model/slice.hpp"
#include "subjects/report.hpp"

namespace sosie::subjects {

/// With `quiet`, it writes only the summary and the answer to `--why`.
void write_text(TextWriter& out, const SliceReport& report, bool quiet);
void write_json(TextWriter& out, const SliceReport& report);
void write_page(PageWriter& page, const SliceReport& report);

/// How much stays, in one line.
std::string summary_of(const SliceReport& report);
/// What goes, and what else is to be known of the slice: a heading and names in each row.
std::vector<Row> overview_of(const SliceReport& report, bool is_complete);
/// What the sample has shown, in sentences.
std::vector<std::string> findings_of(const SliceReport::Sample& sample);
/// Whether the line stays, in one line.
std::string verdict_of(const SliceReport::Explanation& why);
/// Line, text and remark; the last row is the criterion.
std::vector<Row> chain_of(const SliceReport& report);
std::string_view name_of(Part::Kind kind);

}  // namespace sosie::subjects
