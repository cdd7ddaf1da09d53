#pragma once

#include "subjects/report.hpp"
#include "subjects/system/purposes.hpp"
#include "subjects/system/verify.hpp"

namespace sosie::subjects {

/// `is_brief` gives the first line alone.
void write_text(TextWriter& out, const SystemReport& report, bool is_brief);
void write_text(TextWriter& out, const AnswerReport& report, bool is_brief);
void write_text(TextWriter& out, const PurposeReport& report, bool is_brief);

void write_json(TextWriter& out, const SystemReport& report);
void write_json(TextWriter& out, const AnswerReport& report);
void write_json(TextWriter& out, const PurposeReport& report);

void write_page(PageWriter& page, const SystemReport& report);
void write_page(PageWriter& page, const AnswerReport& report);
void write_page(PageWriter& page, const PurposeReport& report);

/// What was found, in a few lines. The first is the summary.
std::vector<std::string> lines_of(const SystemReport& report);
std::string summary_of(const PurposeReport& report);
std::string summary_of(const PurposeReport::Result& result);
/// What follows the witness.
std::vector<std::string> remarks_on(const AnswerReport& report);

}  // namespace sosie::subjects
