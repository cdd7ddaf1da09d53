#pragma once

#include "subjects/machine/verdicts.hpp"
#include "subjects/machine/walk.hpp"
#include "subjects/report.hpp"

namespace sosie::subjects {

/// `is_brief` leaves out the tests that pass.
void write_text(TextWriter& out, const VerdictReport& report, bool is_brief);
void write_csv(TextWriter& out, const VerdictReport& report);
void write_json(TextWriter& out, const VerdictReport& report);
void write_page(PageWriter& page, const VerdictReport& report);
TestCases test_cases_of(const VerdictReport& report);

/// Tells on several lines the trace, what was expected, and what came.
std::string account_of(const VerdictReport::Result& result);

/// `is_brief` leaves out all but the table.
void write_text(TextWriter& out, const WalkReport& report, bool is_brief);
void write_csv(TextWriter& out, const WalkReport& report);
void write_json(TextWriter& out, const WalkReport& report);
void write_page(PageWriter& page, const WalkReport& report);

}  // namespace sosie::subjects
